const SECONDS = { s: 1, m: 60, h: 3600 };

export function parseDuration(text) {
  const match = /^(\d+)([smh])$/.exec(text.trim());
  if (!match) throw new SyntaxError(`not a duration: ${text}`);
  return Number(match[1]) * SECONDS[match[2]];
}

export function slug(title) {
  return title.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');
}

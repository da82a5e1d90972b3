const SECTION = /^\[(\w+)\]$/;
const PAIR = /^(\w+)\s*=\s*(.*)$/;

export function parseSettings(text) {
  const settings = {};
  let section;
  for (const line of text.split('\n')) {
    if (line === '' || line.startsWith('#')) continue;
    const heading = SECTION.exec(line);
    if (heading) {
      section = settings[heading[1]] = {};
      continue;
    }
    const pair = PAIR.exec(line);
    if (!pair) throw new SyntaxError('expected a section or a pair');
    if (!section) throw new SyntaxError('a pair needs a section');
    section[pair[1]] = pair[2] === 'yes' ? true : pair[2];
  }
  return settings;
}

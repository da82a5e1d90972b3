// What the part of the address after `#` names.
const KINDS = ['target', 'map', 'search'] as const;

export interface PageAddress {
  /** A section is named by its id alone, and the top of the page by nothing. */
  kind: (typeof KINDS)[number] | 'section';
  name: string;
}

export function addressIn(hash: string): PageAddress {
  const fields = new URLSearchParams(hash.slice(1));
  const kind = KINDS.find((each) => fields.get(each));
  return kind ? { kind, name: fields.get(kind) ?? '' } : { kind: 'section', name: hash.slice(1) };
}

export function hashOf({ kind, name }: PageAddress): string {
  return kind === 'section' ? `#${name}` : `#${kind}=${encodeURIComponent(name)}`;
}

import { SaxesParser } from 'saxes';
import { textOf } from '../chunks.ts';
import { UnreadableReport } from '../report.ts';

const MAX_DEPTH = 100;

export interface XmlElement {
  name: string;
  attributes: Record<string, string | undefined>;
  /** The element's own text. */
  text: string;
  parent: XmlElement | undefined;
}

/** Calls `visit` as each element ends. saxes reads no DTD, so it fetches nothing and knows only XML's own entities. */
export function visitXml(chunks: Iterable<Buffer>, visit: (element: XmlElement) => void): void {
  const parser = new SaxesParser();
  let open: XmlElement | undefined;
  let depth = 0;
  let ended = false;
  const addText = (text: string): void => {
    if (open) open.text += text.trim();
  };
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > MAX_DEPTH) throw new UnreadableReport(`its elements are nested more than ${MAX_DEPTH} deep`);
    open = { name, attributes, text: '', parent: open };
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    if (open) visit(open);
    open = open?.parent;
    depth--;
  });
  parser.on('error', ({ message }) => {
    if (ended) throw new UnreadableReport('it is cut off: the XML ends before its last closing tag');
    throw new UnreadableReport(`its XML is damaged at line ${parser.line}: ${message.replace(/^[\d:]+ |\.$/g, '')}`);
  });
  let started = false;
  for (const text of textOf(chunks)) {
    parser.write(started ? text : text.trimStart());
    started = true;
  }
  ended = true;
  parser.close();
}

export function attributeOf({ name, attributes }: XmlElement, attribute: string): string {
  const value = attributes[attribute];
  if (value === undefined) throw new UnreadableReport(`a <${name}> has no ${attribute}`);
  return value;
}

export function numberOf(element: XmlElement, attribute: string): number {
  const value = Number(attributeOf(element, attribute).trim() || NaN);
  if (!Number.isInteger(value))
    throw new UnreadableReport(`the ${attribute} of a <${element.name}> is no whole number`);
  return value;
}

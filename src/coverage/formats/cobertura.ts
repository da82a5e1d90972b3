import { type FileRecord, RecordBuilder, UnreadableReport } from '../report.ts';
import { type XmlElement, attributeOf, numberOf, visitXml } from './xml.ts';

export function readCobertura(chunks: Iterable<Buffer>): FileRecord[] {
  const builder = new RecordBuilder('counted');
  const roots: string[] = [];
  visitXml(chunks, (element) => {
    if (element.name === 'source') roots.push(element.text);
    else if (element.name === 'class') builder.endFile({ path: attributeOf(element, 'filename'), roots });
    // The lines under <methods> are repeats, or in Istanbul's reports the functions' headings.
    else if (element.name === 'line' && element.parent?.parent?.name === 'class') addLine(builder, element);
  });
  return builder.records();
}

function addLine(builder: RecordBuilder, element: XmlElement): void {
  const line = numberOf(element, 'number');
  builder.addLine(line, numberOf(element, 'hits') > 0);
  const conditions = element.attributes['condition-coverage'] ?? '';
  const [, hit, found] = /\((\d+)\s*\/\s*(\d+)\)/.exec(conditions) ?? [];
  if (found !== undefined) builder.addCountedBranches(line, Number(found), Number(hit));
  else if (conditions.includes('('))
    throw new UnreadableReport(`the condition-coverage of line ${line} has no numbers`);
}

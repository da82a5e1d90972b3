import { type FileRecord, RecordBuilder, type ReportedName } from '../report.ts';
import { type XmlElement, attributeOf, numberOf, visitXml } from './xml.ts';

export function readJacoco(chunks: Iterable<Buffer>): FileRecord[] {
  const builder = new RecordBuilder('counted');
  visitXml(chunks, (element) => {
    if (element.name === 'line') addLine(builder, element);
    else if (element.name === 'sourcefile') builder.endFile(nameOf(element));
  });
  return builder.records();
}

/** `ci` counts covered instructions; `cb` and `mb`, covered and missed branches. Each may be left out. */
function addLine(builder: RecordBuilder, element: XmlElement): void {
  const count = (attribute: string): number => (attribute in element.attributes ? numberOf(element, attribute) : 0);
  const line = numberOf(element, 'nr');
  builder.addLine(line, count('ci') > 0);
  builder.addCountedBranches(line, count('cb') + count('mb'), count('cb'));
}

/** A report of several modules has a <group> around the packages of each. */
function nameOf(sourceFile: XmlElement): ReportedName {
  const folder = sourceFile.parent?.attributes.name;
  const file = attributeOf(sourceFile, 'name');
  return { path: folder ? `${folder}/${file}` : file, module: sourceFile.parent?.parent?.attributes.name };
}

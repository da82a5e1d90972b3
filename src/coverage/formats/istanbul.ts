import { hashOfName } from '../branch-keys.ts';
import { type FileRecord, RecordBuilder } from '../report.ts';
import { asCount, asLine, asList, asObject, parseJson } from './json.ts';

interface Place {
  start?: { line?: unknown };
  loc?: Place;
  locations?: Place[];
}

export function readIstanbul(chunks: Iterable<Buffer>): FileRecord[] {
  const builder = new RecordBuilder('istanbul');
  const document = asObject(parseJson(chunks), 'the report');
  // The results of `jest --json` carry the same map.
  for (const [key, value] of Object.entries(asObject(document.coverageMap ?? document, 'coverageMap'))) {
    const entry = asObject(value, `the entry of ${key}`);
    // Some versions write the object that wraps a file's data.
    const file = asObject(entry.data ?? entry, `the data of ${key}`);
    const path = typeof file.path === 'string' ? file.path : key;
    addStatements(builder, file, path);
    addBranches(builder, file, path);
    builder.endFile({ path });
  }
  return builder.records();
}

function addStatements(builder: RecordBuilder, file: Record<string, unknown>, path: string): void {
  const places = asObject(file.statementMap, `statementMap of ${path}`);
  const counts = asObject(file.s, `s of ${path}`);
  for (const id of Object.keys({ ...places, ...counts })) {
    const what = `statement ${id} of ${path}`;
    const { start } = asObject(places[id], `the place of ${what}`) as Place;
    builder.addLine(asLine(start?.line, what), asCount(counts[id], what) > 0);
  }
}

/** On the lines and under the names that Istanbul's own LCOV gives them. */
function addBranches(builder: RecordBuilder, file: Record<string, unknown>, path: string): void {
  const places = asObject(file.branchMap ?? {}, `branchMap of ${path}`);
  const counts = asObject(file.b ?? {}, `b of ${path}`);
  for (const id of Object.keys({ ...places, ...counts })) {
    const what = `branch ${id} of ${path}`;
    const place = asObject(places[id], `the place of ${what}`) as Place;
    // Where a source map led nowhere a branch has no line, and is not counted.
    const line = asLine((place.loc ?? place.locations?.[0])?.start?.line ?? 0, what);
    asList(counts[id], what).forEach((count, outcome) => {
      builder.addBranch(line, hashOfName(`${id},${outcome}`), asCount(count, what) > 0);
    });
  }
}

import { hashOfName } from '../branch-keys.ts';
import { type FileRecord, RecordBuilder } from '../report.ts';
import { asList, asObject, parseJson } from './json.ts';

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
  for (const [id, count] of Object.entries(asObject(file.s, `s of ${path}`))) {
    builder.addLine(firstLineOf(places[id] as Place | undefined), Number(count) > 0);
  }
}

/** On the lines and under the names that Istanbul's own LCOV gives them. */
function addBranches(builder: RecordBuilder, file: Record<string, unknown>, path: string): void {
  const places = asObject(file.branchMap ?? {}, `branchMap of ${path}`);
  for (const [id, counts] of Object.entries(asObject(file.b ?? {}, `b of ${path}`))) {
    const place = places[id] as Place | undefined;
    const line = firstLineOf(place?.loc ?? place?.locations?.[0]);
    asList(counts, `branch ${id} of ${path}`).forEach((count, outcome) => {
      builder.addBranch(line, hashOfName(`${id},${outcome}`), Number(count) > 0);
    });
  }
}

/** 0, which is not counted, where a source map led nowhere. */
function firstLineOf(place: Place | undefined): number {
  const line = place?.start?.line;
  return Number.isSafeInteger(line) ? (line as number) : 0;
}

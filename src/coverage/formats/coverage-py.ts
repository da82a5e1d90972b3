import { hashOfName } from '../branch-keys.ts';
import { type FileRecord, RecordBuilder } from '../report.ts';
import { asLine, asList, asObject, parseJson } from './json.ts';

export function readCoveragePy(chunks: Iterable<Buffer>): FileRecord[] {
  const builder = new RecordBuilder('coverage.py');
  const { files } = asObject(parseJson(chunks), 'the report');
  for (const [path, value] of Object.entries(asObject(files, 'files'))) {
    const file = asObject(value, `the entry of ${path}`);
    addLines(builder, file, path);
    addBranches(builder, asList(file.executed_branches ?? [], `executed_branches of ${path}`), true, path);
    addBranches(builder, asList(file.missing_branches ?? [], `missing_branches of ${path}`), false, path);
    builder.endFile({ path });
  }
  return builder.records();
}

function addLines(builder: RecordBuilder, file: Record<string, unknown>, path: string): void {
  const linesOf = (key: string): number[] => asList(file[key], `${key} of ${path}`).map((line) => asLine(line, path));
  // An excluded line is still listed as executed if it ran.
  const excluded = new Set(file.excluded_lines === undefined ? [] : linesOf('excluded_lines'));
  for (const line of linesOf('executed_lines')) if (!excluded.has(line)) builder.addLine(line, true);
  for (const line of linesOf('missing_lines')) builder.addLine(line, false);
}

/** A branch is a jump from one line to another. */
function addBranches(builder: RecordBuilder, jumps: unknown[], isHit: boolean, path: string): void {
  for (const jump of jumps) {
    const [from, to] = asList(jump, `a branch of ${path}`);
    builder.addBranch(asLine(from, path), hashOfName(`to ${asLine(to, path)}`), isHit);
  }
}

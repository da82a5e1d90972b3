import { counted } from '../system/wording.ts';
import type { AuditDocument, AuditedTest, RetirementCandidate } from '../verify/audit/document.ts';
import { indented } from './layout.ts';
import { alignRows } from './table.ts';
import { type Palette, printable } from './terminal.ts';

/** Longer lists are cut, so that the candidates stay on the screen. */
const MOST_LISTED = 10;

export function renderAudit(document: AuditDocument, palette: Palette, all: boolean): string {
  const { candidates, retained, suppressed, limits, tests_seen, tests_unchecked } = document;
  const section = (title: string, lines: string[]): string[] => {
    const shown = all ? lines : lines.slice(0, MOST_LISTED);
    const rest = shown.length < lines.length ? [`and ${lines.length - shown.length} more: heal audit --all`] : [];
    return lines.length === 0 ? [] : [[palette.bold(title), ...indented([...shown, ...rest])].join('\n')];
  };
  const stays = (test: AuditedTest): string => `${placeOf(test)}  ${palette.dim(printable(test.reason))}`;
  const counts = `${counted(candidates.length, 'candidate')}, ${retained.length} retained, ${suppressed.length} suppressed, ${tests_unchecked} unchecked`;
  const advice =
    candidates.length > 0
      ? '\nGive each an assertion, delete it, or say why it stays in a comment: heal:keep reason="…"'
      : '';
  return [
    ...candidates.map((candidate) => renderCandidate(candidate, palette)),
    ...section('Retained', retained.map(stays)),
    ...section('Suppressed', suppressed.map(stays)),
    ...section(
      'Not read',
      limits.map(({ file, reason }) => printable(`${file}  ${reason}`)),
    ),
    ...(limits.length > 0 ? ['What is not read fails --check. Correct it, or list it in git.exclude_paths.'] : []),
    `${counted(tests_seen, 'test')}: ${counts}${advice}`,
  ].join('\n\n');
}

function placeOf({ file, line, test }: AuditedTest): string {
  return printable(`${file}:${line}  ${test}`);
}

function renderCandidate(candidate: RetirementCandidate, palette: Palette): string {
  const fields = Object.entries(candidate.card).filter(([name]) => name !== 'test');
  const rows = [[candidate.rule, candidate.reason], ...fields].map((row) => row.map(printable));
  return [palette.bold(placeOf(candidate)), ...indented(alignRows(rows, [{ paint: palette.dim }]))].join('\n');
}

import { counted } from '../system/wording.ts';
import type { FileVerdict, GateDocument, TestVerdict } from '../verify/gate/verdict.ts';
import { alignRows } from './table.ts';
import { type Palette, printable } from './terminal.ts';

export function renderGate({ files }: GateDocument, palette: Palette): string {
  const tests = files.flatMap((file) => file.tests);
  const count = (wanted: TestVerdict['verdict']): number => tests.filter(({ verdict }) => verdict === wanted).length;
  const summary = `${counted(tests.length, 'test')}: ${count('keep')} kept, ${count('reject')} rejected, ${count('unchecked')} unchecked`;
  return [...files.map((file) => renderFile(file, palette)), summary].join('\n\n');
}

function renderFile({ file, verdict, reason, tests }: FileVerdict, palette: Palette): string {
  const heading = `${palette.bold(printable(file))}  ${verdict}${reason ? `. ${printable(reason)}` : ''}`;
  const rows = tests.map((test) => [
    String(test.line),
    test.rule ?? (test.stars ? '★'.repeat(test.stars) : test.verdict),
    printable(test.name),
  ]);
  const paint = (cell: string): string =>
    cell.startsWith('★') ? palette.green(cell) : cell === 'unchecked' ? palette.yellow(cell) : palette.red(cell);
  const lines = alignRows(rows, [{ alignRight: true, paint: palette.dim }, { paint }]).flatMap((line, at) => {
    const test = tests[at] as TestVerdict;
    return test.stars > 1 || (reason && test.verdict === 'unchecked')
      ? [`  ${line}`]
      : [`  ${line}`, `      ${palette.dim(printable(test.reason))}`];
  });
  return [heading, ...lines].join('\n');
}

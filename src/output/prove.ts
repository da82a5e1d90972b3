import { groupBy } from '../system/collections.ts';
import { counted } from '../system/wording.ts';
import type { ProveDocument, ProvedTest } from '../verify/proof/written/report.ts';
import { type Palette, printable } from './terminal.ts';

const INDENT = '      ';

export function renderProof({ tests }: ProveDocument, palette: Palette): string {
  if (tests.length === 0)
    return 'No landed test was found: no test in the tree or its history has heal’s comment above it.';
  const files = [...groupBy(tests, ({ file }) => file)].map(([file, own]) =>
    [palette.bold(printable(file)), ...own.flatMap((test) => linesOf(test, palette))].join('\n'),
  );
  const counts = [...groupBy(tests, labelOf)].map(([label, own]) => `${own.length} ${label}`);
  const mend = tests.some(({ verdict }) => verdict === 'missing')
    ? ['Restore a missing test, or retire it with the line `Retires-test: <its name>` in a commit message.']
    : [];
  return [...files, `${counted(tests.length, 'test')}: ${counts.join(', ')}`, ...mend].join('\n\n');
}

function labelOf({ verdict, reason }: ProvedTest): string {
  return reason ?? (verdict === 'keep' ? 'proved' : verdict);
}

function linesOf(test: ProvedTest, palette: Palette): string[] {
  const { name, line, verdict, reason, detail, card, base } = test;
  const isProved = verdict === 'keep' && reason === undefined;
  const paint = isProved ? palette.green : /keep|skipped|retired/.test(verdict) ? palette.yellow : palette.red;
  const evidence = [
    detail,
    isProved && `Passed ${test.passes} of ${test.runs} runs, and fails when ${card?.fails_when}`,
    base && `At base: ${base.result}${base.reason === undefined ? '' : `. ${base.reason}`}`,
  ];
  return [
    `  ${paint(labelOf(test))}  ${printable(name)}${line === undefined ? '' : palette.dim(` (line ${line})`)}`,
    ...evidence.flatMap((text) => (text ? INDENT + printable(text) : [])),
  ];
}

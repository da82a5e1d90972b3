import type { FunctionDetail } from '../targets/detail.ts';
import type { SourceLine } from '../targets/source.ts';
import type { TargetJson } from '../targets/target.ts';
import { indented } from './layout.ts';
import { alignRows } from './table.ts';
import { forecastLines, headline } from './target-list.ts';
import { type Palette, printable, printableBlock } from './terminal.ts';

const WITHOUT_TARGET: Record<FunctionDetail['coverage'], string> = {
  current: 'Tests run all of its own lines and branches',
  stale: 'It has no known gap, but its file changed after the report',
  unplaced: 'Its file changed after the report, so its gaps are not known',
  unmeasured: 'No report covers its file, so its gaps are not known',
};

const COMMITS_SHOWN = 15;

export function renderDetail(detail: FunctionDetail, target: TargetJson | undefined, palette: Palette): string[] {
  const hasGaps = detail.source.some(({ gap }) => gap);
  const verdict = hasGaps && detail.coverage === 'current' ? [] : [WITHOUT_TARGET[detail.coverage]];
  const notes = target
    ? [...target.why.map(({ text }) => text), `Its tests belong in ${target.test_file}`, ...forecastLines(target)]
    : verdict;
  return [
    target ? headline(target, palette) : palette.bold(printable(detail.target)),
    ...notes.map((text) => `  ${printable(text)}`),
    '',
    ...renderSource(detail.source, palette),
    ...(hasGaps ? [palette.dim(`  ${legendOf(detail.source)}`)] : []),
    ...renderHistory(detail.history, palette),
  ];
}

function legendOf(source: SourceLine[]): string {
  const unnoticed = source.some(({ gap }) => gap === 'unnoticed') ? '   ? a fault here goes unnoticed' : '';
  return `✗ no test runs this line   ~ a branch here is never taken${unnoticed}`;
}

function renderSource(source: SourceLine[], palette: Palette): string[] {
  const width = String(source.at(-1)?.line).length;
  return source.map(({ line, text, gap }) => {
    const number = String(line).padStart(width);
    const code = printableBlock(text);
    if (gap === null) return `    ${palette.dim(`${number} │`)} ${code}`.trimEnd();
    return gap === 'line'
      ? palette.red(`  ✗ ${number} │ ${code}`)
      : palette.yellow(`  ${gap === 'branch' ? '~' : '?'} ${number} │ ${code}`);
  });
}

function renderHistory(history: FunctionDetail['history'], palette: Palette): string[] {
  if (history.length === 0) return [];
  const rows = history
    .slice(0, COMMITS_SHOWN)
    .map(({ commit, date, subject, fix }) => [commit.slice(0, 7), date, fix ? 'fix' : '', printable(subject)]);
  const older = history.length > rows.length ? [palette.dim(`and ${history.length - rows.length} older`)] : [];
  const lines = alignRows(rows, [{ paint: palette.dim }, { paint: palette.dim }, { paint: palette.red }]);
  return ['', palette.bold('History'), ...indented([...lines, ...older])];
}

import { type Backtest, LEAST_FIXES } from '../compare/backtest/backtest.ts';
import { PERIOD_DAYS } from '../compare/backtest/cuts.ts';
import { type Caught, RANKINGS, type RankingName } from '../compare/backtest/rankings.ts';
import { sumBy } from '../system/collections.ts';
import { counted } from '../system/wording.ts';
import { indented } from './layout.ts';
import { headedRows } from './table.ts';
import type { Palette } from './terminal.ts';

/**
 * What `heal backtest --json` prints.
 * @document backtest
 */
export interface BacktestDocument extends Backtest {
  version: 1;
}

const LABELS: Record<RankingName, string> = {
  risk: "heal's risk score",
  commits: 'Most commits in 90 days',
  fixes: 'Most fixes in a year',
  largest_first: 'Largest files first',
  smallest_first: 'Smallest files first',
};

const BUDGETS: [keyof Caught, string][] = [
  ['in_20pct_of_lines', 'top 20% of lines'],
  ['in_10pct_of_files', 'top 10% of files'],
];

/** With fewer, a share is uncertain by ten points or more. */
const FIXES_FOR_CONFIDENCE = 100;

export function renderBacktest(document: BacktestDocument, palette: Palette): string {
  const shallow = document.shallow
    ? ['This clone is shallow. `git fetch --unshallow` brings the rest of its history.']
    : [];
  if (document.no_figure) return [noFigure(document), ...shallow].join('\n');
  const { periods, rankings, cuts } = document;
  const fixes = sumBy(periods, (period) => (period.rankings ? period.fixes : 0));
  const rows = RANKINGS.map((name) => [LABELS[name], ...BUDGETS.map(([budget]) => percent(rankings[name]?.[budget]))]);
  const labels = ['Ranking', ...BUDGETS.map(([, label]) => label)];
  const [heading = '', risk = '', ...baselines] = headedRows(labels, rows, (at) => at > 0, palette.dim);
  const notes = [
    ...(periods.length > cuts
      ? [`${counted(periods.length - cuts, 'period')} with fewer than ${LEAST_FIXES} fixes left out.`]
      : []),
    ...(fixes < FIXES_FOR_CONFIDENCE ? ['With so few fixes, a difference under ten points may be chance.'] : []),
    'Old coverage is not known, so this checks the risk score alone, without coverage.',
    ...shallow,
  ];
  return [
    `The share of later fixes that each ranking predicted: ${fixes} fixes in ${counted(cuts, 'period')} of ${PERIOD_DAYS} days`,
    '',
    ...indented([heading, palette.bold(risk), ...baselines]),
    '',
    ...BUDGETS.map(([budget, label]) => verdict(document, budget, label)),
    ...notes.map(palette.dim),
  ].join('\n');
}

function noFigure({ no_figure, periods }: BacktestDocument): string {
  if (no_figure === 'too_little_history')
    return `No figure: too little history. A backtest needs more than ${PERIOD_DAYS} days.`;
  const most = Math.max(...periods.map(({ fixes }) => fixes));
  return [
    `No figure: too few fixes. A period of ${PERIOD_DAYS} days needs ${LEAST_FIXES} that changed an existing function, and the most here is ${most}.`,
    'A fix is known by its message, such as "fix: …", "Fix …", "BUG: …" or "Fixes #12".',
  ].join('\n');
}

function verdict({ rankings }: BacktestDocument, budget: keyof Caught, label: string): string {
  const points = (name: RankingName): number => Math.round(100 * (rankings[name]?.[budget] ?? 0));
  const best = RANKINGS.slice(1).reduce((one, other) => (points(other) > points(one) ? other : one));
  const lead = points('risk') - points(best);
  const standing =
    lead === 0 ? 'level with' : `${counted(Math.abs(lead), 'point')} ${lead > 0 ? 'ahead of' : 'behind'}`;
  return `In the ${label}, the score is ${standing} the best baseline (${LABELS[best].toLowerCase()}).`;
}

function percent(share = 0): string {
  return `${Math.round(100 * share)}%`;
}

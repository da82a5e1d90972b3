// Usage: node bench/backtest.mjs CHECKOUT…
// Runs `heal backtest` on each full clone, and prints the share of later fixes caught: in 20% of lines / in 10% of files.
import path from 'node:path';
import { mean } from 'simple-statistics';
import { heal } from './timing.mjs';

const BUDGETS = ['in_20pct_of_lines', 'in_10pct_of_files'];
const RANKINGS = ['risk', 'commits', 'fixes', 'largest_first', 'smallest_first'];

const checkouts = process.argv.slice(2);
if (checkouts.length === 0) throw new Error('Name one or more checkouts.');

const row = (cells) => console.log(`| ${cells.join(' | ')} |`);
const shares = (shareOf) =>
  RANKINGS.map((name) => BUDGETS.map((budget) => (100 * shareOf(name, budget)).toFixed(1)).join(' / '));

row(['Repository', 'Commit', 'Fixes', ...RANKINGS, 'Seconds']);
const results = checkouts.flatMap((checkout) => {
  const { ms, stdout } = heal(['backtest', '--json', '--project', checkout]);
  const { rankings, periods, no_figure, head_sha } = JSON.parse(stdout);
  const fixes = periods.reduce((sum, period) => sum + (period.rankings ? period.fixes : 0), 0);
  const cells = no_figure ? [no_figure] : shares((name, budget) => rankings[name][budget]);
  row([path.basename(checkout), head_sha?.slice(0, 7), fixes, ...cells, (ms / 1000).toFixed(0)]);
  return no_figure ? [] : [rankings];
});
if (results.length > 0) {
  const meanOf = (name, budget) => mean(results.map((rankings) => rankings[name][budget]));
  row(['Mean', '', '', ...shares(meanOf), '']);
  const gain = meanOf('risk', BUDGETS[0]) / meanOf('commits', BUDGETS[0]);
  console.log(`\nIn 20% of lines, risk catches ${gain.toFixed(2)}× what plain commits do.`);
}

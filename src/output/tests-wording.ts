// The phrases that the terminal summary and the Markdown report of a drain share.
import type { CoverageChange, PossibleProductBug, TestReport, TestsDocument } from './tests-document.ts';
import { counted } from '../system/wording.ts';

export function headline({ targets, status, dry_run }: TestsDocument): string {
  if (status === 'nothing_to_do') return 'Nothing to do: no target was found';
  if (dry_run) return 'Dry run: nothing was generated';
  const landed = targets.flatMap(({ tests }) => tests).filter((test) => test.landed).length;
  if (landed === 0) return 'Nothing landed';
  const served = targets.filter(({ outcome }) => outcome === 'landed').length;
  const share = served === targets.length ? '' : `${served} of `;
  return `${counted(landed, 'test')} landed for ${share}${counted(targets.length, 'target')}`;
}

/** Such as "9 → 12 of 13 (92.3%)". A runner that finds more branches as more code runs gets both totals. */
export function coverageShift({ before, after }: CoverageChange, unit: 'lines' | 'branches'): string {
  const [hit, found] = [`${unit}_hit`, `${unit}_found`] as const;
  if (after[found] === 0) return '';
  const sameTotal = before[found] === after[found];
  const from = sameTotal ? `${before[hit]} → ` : `${before[hit]} of ${before[found]} → `;
  // Rounded down, so that only full coverage reads as 100%.
  const percent = Math.floor((after[hit] * 1000) / after[found]) / 10;
  return `${sameTotal && before[hit] === after[hit] ? '' : from}${after[hit]} of ${after[found]} (${percent}%)`;
}

export function costLines({ cost }: TestsDocument): string[] {
  if (!cost) return [];
  const { usd, input_tokens, output_tokens, calls, unreported_calls } = cost;
  const price = usd === null ? 'no price reported' : `$${usd.toFixed(usd < 0.1 ? 4 : 2)}`;
  const missing = unreported_calls > 0 ? `, without ${unreported_calls} that ended early` : '';
  return [`Cost: ${price}, ${input_tokens} tokens in and ${output_tokens} out, in ${counted(calls, 'call')}${missing}`];
}

export function driftDiffs({ needs_human }: TestsDocument): string[] {
  return [...new Set(needs_human.flatMap(({ diff }) => diff ?? []))];
}

const VERDICTS: Record<TestReport['verdict'], string> = {
  keep: 'kept',
  reject: 'cut',
  failing: 'still failing',
  possible_product_bug: 'possible product bug',
  needs_human: 'needs a human',
};

export function verdictPhrase({ verdict, reason, landed }: TestReport, wasSkipped = false): string {
  const notes = [
    reason,
    landed && verdict !== 'keep' && 'landed failing',
    !landed && verdict === 'keep' && 'not landed',
  ];
  return [wasSkipped && verdict === 'reject' ? 'left skipped' : VERDICTS[verdict], ...notes].filter(Boolean).join(', ');
}

export function isAboutSkips({ why }: TestsDocument['targets'][number]): boolean {
  return why.some(({ signal }) => signal === 'skipped');
}

/** A runner's message can fill a screen. The JSON has all of it. */
export function firstLine(text = ''): string {
  const line = text.trim().split('\n', 1)[0] ?? '';
  return line.length > 240 ? `${line.slice(0, 239)}…` : line;
}

export function revertedRepairs({ repairs }: TestsDocument['targets'][number]): string[] {
  return [...new Set(repairs.filter(({ verdict }) => verdict === 'reject').flatMap(({ reports }) => reports))];
}

export function productBug(bug: Omit<PossibleProductBug, 'report'>): PossibleProductBug {
  const [expected, actual] = [bug.expected, bug.actual].map((value) => firstLine(value.replace(/\s*\n\s*/g, ' ')));
  return { ...bug, report: `possible product bug: expected ${expected}, got ${actual} (${bug.file}:${bug.line})` };
}

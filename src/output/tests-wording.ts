// The phrases that the terminal summary and the Markdown report of a drain share.
import type { Mismatch } from '../drain/results.ts';
import { rangesOf } from '../system/collections.ts';
import { counted, share } from '../system/wording.ts';
import type {
  CoverageChange,
  PossibleProductBug,
  TargetReport,
  TestReport,
  TestsDocument,
  TestsPlan,
} from './tests-document.ts';

/** How many of the targets that were asked for got a test. */
export function headline({ targets, status, dry_run, asked }: TestsDocument): string {
  if (status === 'nothing_to_do') return 'Nothing to do: no target was found';
  if (dry_run) return 'Dry run: nothing was generated';
  if (targets.length === 0) return 'No target got a test';
  const others = targets.filter(({ outcome }) => outcome === 'landed').length - asked.got_a_test;
  const rest = others > 0 ? `; ${counted(others, 'stand-in')} from further down did` : '';
  return `${asked.got_a_test} of ${counted(asked.targets, 'target')} asked for got a test${rest}`;
}

export function landedPhrase({ targets }: TestsDocument): string {
  const landed = targets.flatMap(({ tests }) => tests).filter((test) => test.landed).length;
  return landed === 0 ? 'Nothing landed' : `${counted(landed, 'test')} landed`;
}

/** Why the drain ended early, if it did. */
export function stopLines({ blocked_by, time_budget, targets }: TestsDocument): string[] {
  const late = (['not_tried_in_time', 'not_finished_in_time'] as const).flatMap((code) => {
    const count = targets.filter(({ reason }) => reason === code).length;
    return count > 0
      ? `${counted(count, 'target')} ${code === 'not_tried_in_time' ? 'not tried' : 'not finished'}`
      : [];
  });
  return [
    ...(blocked_by === undefined ? [] : ['One cause blocks them all, so heal stopped there.']),
    ...(time_budget?.ran_out
      ? [
          `The time budget of ${counted(time_budget.seconds, 'second')} ran out${late.length > 0 ? `: ${late.join(', ')}` : ''}.`,
        ]
      : []),
  ];
}

/** Such as "rank 7, stand-in for src/a.ts:read". Empty for what has no rank and was asked for. */
export function rankPhrase({ rank, stand_in_for }: Pick<TargetReport, 'rank' | 'stand_in_for'>): string {
  return [rank !== null && `rank ${rank}`, stand_in_for && `stand-in for ${stand_in_for}`].filter(Boolean).join(', ');
}

export function passedOverLines({ passed_over }: TestsPlan): string[] {
  if (passed_over.length === 0) return [];
  const ranks = rangesOf(passed_over.flatMap(({ rank }) => rank ?? []).sort((a, b) => a - b));
  const listed = ranks.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(', ');
  return [`Further down, ${passed_over.length === 1 ? 'rank' : 'ranks'} ${listed} could not be tested either.`];
}

/** Such as "9 → 12 of 13 (92.3%)". A runner that finds more branches as more code runs gets both totals. */
export function coverageShift({ before, after }: CoverageChange, unit: 'lines' | 'branches'): string {
  const [hit, found] = [`${unit}_hit`, `${unit}_found`] as const;
  if (after[found] === 0) return '';
  const sameTotal = before[found] === after[found];
  const from = sameTotal ? `${before[hit]} → ` : `${before[hit]} of ${before[found]} → `;
  return `${sameTotal && before[hit] === after[hit] ? '' : from}${after[hit]} of ${after[found]} (${share(after[hit], after[found])})`;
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

export function productBug({ file, line, test, expected, actual }: Mismatch): PossibleProductBug {
  const [wanted, got] = [expected, actual].map((value) => firstLine(value.replace(/\s*\n\s*/g, ' ')));
  const report = `possible product bug: expected ${wanted}, got ${got} (${file}:${line})`;
  return { file, line, test, expected, actual, report };
}

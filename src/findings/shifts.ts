// What one commit made better or worse, as far as its syntax shows.
import type { Revision, Version } from '../indexer/revisions.ts';
import { findingId } from '../store/marks.ts';
import { sumBy } from '../system/collections.ts';
import { type Alarm, alarmsIn } from './alarms.ts';
import { marksById } from './marks.ts';
import { type Context, isEnabled } from './metric.ts';
import { complexity } from './metrics/complexity.ts';
import { hiddenSkips, skips } from './metrics/skips.ts';

export type Shift = { isWorse: boolean; file: string } & (
  | { metric: 'skip_ratio'; tests: number }
  /** A value is undefined on the side that has no such function. */
  | { metric: 'ccn'; symbol: string; was: number | undefined; is: number | undefined }
  | { metric: 'coverage_pct'; was: number; is: number }
);

export function shiftsIn(context: Context, revisions: Revision[]): Shift[] {
  return [...skipShifts(context, revisions), ...complexityShifts(context, revisions)];
}

function skipShifts(context: Context, revisions: Revision[]): Shift[] {
  if (!isEnabled(skips, context.config)) return [];
  const accepted = marksById(context, context.snapshot.acceptances);
  const count = (version: Version | undefined): number => (version ? hiddenSkips(version.file, context) : 0);
  const moves = revisions.map((revision) => {
    const { before, after } = revision;
    const step = count(after) - count(before);
    return { after, tests: Math.sign(step) * Math.max(0, Math.abs(step) - conditionalTestsMoved(revision)) };
  });
  // A skipped test that went from one file to another is neither.
  const net = sumBy(moves, ({ tests }) => tests);
  return moves.flatMap(({ after, tests }): Shift[] => {
    const file = after?.file.path;
    if (file === undefined || tests * net <= 0 || accepted.has(findingId({ metric: skips.name, file }))) return [];
    return [{ metric: 'skip_ratio', isWorse: net > 0, file, tests: Math.min(Math.abs(tests), Math.abs(net)) }];
  });
}

/** To add a test that runs under a condition is no loss, and to delete one is no gain. */
function conditionalTestsMoved({ before, after }: Revision): number {
  const [old, now] = [before?.file.tests, after?.file.tests];
  const total = (now?.total ?? 0) - (old?.total ?? 0);
  const conditional = (now?.conditional?.length ?? 0) - (old?.conditional?.length ?? 0);
  return total * conditional > 0 ? Math.min(Math.abs(total), Math.abs(conditional)) : 0;
}

const LEVELS = { high: 1, critical: 2 };

/** The functions whose finding became high or critical, or ceased to be. */
function complexityShifts(context: Context, revisions: Revision[]): Shift[] {
  const alarmsOf = (version: Version | undefined): Alarm[] =>
    version?.file.complexFunctions.length
      ? alarmsIn({ ...context, snapshot: { ...context.snapshot, files: [version.file] } }, [complexity])
      : [];
  const moves = revisions.flatMap(({ before, after }) => {
    const [old, now] = [alarmsOf(before), alarmsOf(after)];
    return [...new Set([...old, ...now].map(({ symbol = '' }) => symbol))].flatMap((symbol) => {
      const levelIn = (alarms: Alarm[]): number =>
        sumBy(alarms, (alarm) => (alarm.symbol === symbol ? LEVELS[alarm.severity] : 0));
      const [was, is] = [before, after].map((side) => side?.functions.find((fn) => fn.symbol === symbol)?.ccn);
      const step = levelIn(now) - levelIn(old);
      return step === 0 ? [] : [{ file: after?.file.path, symbol, was, is, step }];
    });
  });
  // One that left while its like came was moved or renamed.
  const settled = new Set<(typeof moves)[number]>();
  for (const left of moves.filter(({ step }) => step < 0)) {
    const isLike = ({ was, is, step }: typeof left): boolean =>
      step === -left.step && (is === left.was || (was === undefined && left.is === undefined));
    const came = moves.find((move) => !settled.has(move) && isLike(move));
    if (came) settled.add(left).add(came);
  }
  return moves
    .filter((move) => !settled.has(move))
    .sort((a, b) => Math.max(b.is ?? 0, b.was ?? 0) - Math.max(a.is ?? 0, a.was ?? 0))
    .flatMap(({ file, symbol, was, is, step }): Shift[] =>
      file === undefined ? [] : [{ metric: 'ccn', isWorse: step > 0, file, symbol, was, is }],
    );
}

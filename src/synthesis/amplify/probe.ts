import { approachesOf } from '../harness/distances.ts';
import type { Branch } from '../model/subject.ts';
import type { Value } from '../model/values.ts';
import type { Draft } from './draft.ts';
import type { Recording } from './recording.ts';

/** A draft that has been run, and what one of its steps did in the target's file. */
export interface Probe {
  draft: Draft;
  recording: Recording;
  /** The seed as it ran unedited: what it reached is allowed, and what it saw is old news. */
  origin: Pick<Recording, 'reached' | 'ms' | 'given'> & { draft: Draft; isCoerced: boolean };
  lines: number[];
  branches: number[];
  compared: { line: number; pair: [Value, Value]; isOrder: boolean }[];
  /** The texts that a comparison found equal. */
  matched: string[];
  sought: [text: string, pattern: string][];
  isCoerced: boolean;
}

/** Whether an error on its way is behaviour: a stub was made to fail, or the code threw on purpose. */
export function meansToFail({ draft, lines }: Probe, source: string): boolean {
  const code = source.split('\n');
  return (
    draft.edits.some(({ isFailure }) => isFailure) ||
    lines.some((line) => /^\s*(throw|raise) /.test(code[line - 1] ?? ''))
  );
}

/** `step` is the act's, unless the draft has been cut at an earlier one since. */
export function probeOf(
  draft: Draft,
  recording: Recording,
  branches: Branch[],
  origin?: Probe['origin'],
  step = draft.setUp.length,
): Probe {
  const traces = recording.traces.filter((trace) => trace.step === step);
  const evaluations = traces.flatMap((trace) => trace.evaluations);
  const isCoerced = traces.some(({ coerced }) => coerced);
  return {
    draft,
    recording,
    origin: origin ?? { draft, reached: recording.reached, ms: recording.ms, given: recording.given, isCoerced },
    lines: [...new Set(traces.flatMap(({ lines }) => lines))],
    branches: approachesOf(evaluations).approaches.flatMap(([branch, distance]) => (distance === 0 ? [branch] : [])),
    compared: evaluations.flatMap((evaluation) => {
      const line = branches[evaluation[0] * 3]?.line ?? 0;
      return approachesOf([evaluation]).compared.map((pair) => ({ line, pair, isOrder: evaluation[2] === 'order' }));
    }),
    matched: evaluations.flatMap(([, , , left, right]) => (typeof left === 'string' && left === right ? left : [])),
    sought: traces.flatMap(({ sought = [] }) => sought),
    isCoerced,
  };
}

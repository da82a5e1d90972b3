// What the kinds of edit share.
import { wordsOf } from '../../inputs/vocabulary.ts';
import type { Value } from '../../model/values.ts';
import type { Change } from '../draft.ts';
import type { Amplifier } from '../language.ts';
import type { Literal, Piece } from '../pieces.ts';
import type { Probe } from '../probe.ts';
import type { Guard, Wants } from '../wants.ts';

/** What an edit may draw on. */
export interface Context {
  language: Amplifier;
  probe: Probe;
  wants: Wants;
  /** Those that the draft comes to. */
  guards: Guard[];
  pieces: Piece[];
  /** What the other tests of its file pass, by the place where they do. */
  others: Map<string, Literal[]>;
  show(value: Value): string;
}

/** `isDryRun`, `dry_run` and `dry-run` are one name. */
export const stemOf = (name: string): string =>
  wordsOf(name)
    .replaceAll('-', ' ')
    .replace(/^(is|has|should|use|http|x) /, '');

/** How much the guards turn on a name: most for one that a gap's own condition reads. */
export function interestIn(name: string | undefined, guards: Guard[]): number {
  const weights = guards.map(({ names, isGap }) => {
    const at = name === undefined ? -1 : names.map(stemOf).indexOf(stemOf(name));
    return at < 0 ? 0 : (isGap ? 5 : 2) / (1 + at / 4);
  });
  return Math.max(0, ...weights);
}

export function changeTo(key: string | undefined, value: Value, { show }: Context): Change {
  if (value.kind === 'code') return { says: `with ${key}` };
  if (value.kind === 'string' && value.value === '')
    return { says: key ? `when ${key} is empty` : 'for an empty string', isEmptying: true };
  return { says: key ? `when ${key} is ${show(value)}` : `for ${show(value)}` };
}

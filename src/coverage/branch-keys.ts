// A branch is one number, its line followed by a hash of its name, so that branches are merged just as lines are.
import type { LineBranches } from './file-coverage.ts';
import type { Tally } from './tally.ts';

const NAMES_PER_LINE = 2 ** 28;

/** Beyond it, a key would no longer be a safe integer. */
export const LAST_BRANCH_LINE = 2 ** 25 - 1;

/** Takes one more character of a name into its hash, which starts at 0. */
export function extendHash(hash: number, character: number): number {
  return (Math.imul(hash, 37) + character) & (NAMES_PER_LINE - 1);
}

export function hashOfName(name: string): number {
  let hash = 0;
  for (let at = 0; at < name.length; at++) hash = extendHash(hash, name.charCodeAt(at));
  return hash;
}

export function branchKey(line: number, nameHash: number): number {
  return line * NAMES_PER_LINE + nameHash;
}

export function countByLine({ hit, missed }: Tally): LineBranches[] {
  const lines: LineBranches[] = [];
  let current: LineBranches | undefined;
  for (let nextHit = 0, nextMissed = 0; nextHit < hit.length || nextMissed < missed.length;) {
    const isHit = (hit[nextHit] ?? Infinity) < (missed[nextMissed] ?? Infinity);
    const line = Math.floor(((isHit ? hit[nextHit++] : missed[nextMissed++]) as number) / NAMES_PER_LINE) | 0;
    if (current?.line !== line) lines.push((current = { line, found: 0, hit: 0 }));
    current.found++;
    if (isHit) current.hit++;
  }
  return lines;
}

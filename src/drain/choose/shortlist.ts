// Which targets a request asks for, and which may stand in for them.
import { assess } from '../../findings/assess.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { isInShard } from '../../system/shard.ts';
import { rankTargets } from '../../targets/rank.ts';
import type { Scope } from '../../targets/scope.ts';
import type { Target } from '../../targets/target.ts';
import type { DrainContext } from '../context.ts';

/** A drain looks no further down than this many times the number of targets that was asked for. */
const DEPTH = 10;

export interface Shortlist {
  /** Best first, as are the two parts of it below. */
  targets: Target[];
  /** In every shard together. */
  asked: Target[];
  reserve: Target[];
  /** How many places there are. */
  count: number;
  scopes: Scope[];
  isNamed(target: Target): boolean;
  /** Whether it belongs to this shard. */
  isOurs(target: Target): boolean;
}

export async function shortlistOf({ project, request, journal }: DrainContext, snapshot: Snapshot): Promise<Shortlist> {
  const top = request.top ?? project.config.tests.top;
  const { resumedTargets } = journal;
  const { targets, scopes } = await rankTargets(project, snapshot, assess(project, snapshot), {
    ...request,
    folder: request.from,
    // A function that is named may stand anywhere.
    top: request.scopes.length > 0 || resumedTargets ? undefined : top * DEPTH,
  });
  const isNamed = ({ file, symbol }: Target): boolean =>
    scopes.some(({ path, symbols }) => path === file && symbols?.length === 1 && symbols[0] === symbol);
  const count = resumedTargets?.length ?? top;
  const left = targets.filter(({ target }) => resumedTargets?.includes(target) ?? true);
  const named = left.filter(isNamed);
  const places = Math.max(0, count - named.length);
  const taken = new Set([...named, ...left.filter((each) => !isNamed(each)).slice(0, places)]);
  return {
    targets,
    asked: targets.filter((each) => taken.has(each)),
    reserve: targets.slice(0, top * DEPTH).filter((each) => !taken.has(each) && !isNamed(each)),
    count,
    scopes,
    isNamed,
    isOurs: (target) => isInShard(target.test_file, request.shard),
  };
}

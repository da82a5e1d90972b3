import { createHash } from 'node:crypto';

/** `index` counts from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** By a hash of the key alone, so that the answer depends on nothing else in the repository. */
export function isInShard(key: string, shard: Shard | undefined): boolean {
  return !shard || createHash('sha256').update(key).digest().readUInt32BE() % shard.count === shard.index - 1;
}

import path from 'node:path';
import { ShardedCache } from '../store/shards.ts';
import { once } from '../system/collections.ts';
import type { Repository } from '../system/repository.ts';
import type { Effort } from './effort.ts';
import type { Facts } from './examine.ts';
import type { IndexedFile } from './snapshot.ts';

/** Per shard. They make switching branches back and forth free. */
const OLD_VERSIONS_KEPT = 24;

export type FactsReader = (wanted: IndexedFile[]) => Promise<Facts[]>;

/** Gives files' facts by content, through the cache. Where it is told `all` the files, it also forgets old versions. */
export function factsReader(
  repository: Repository,
  listedAt: number,
  effort: Effort,
  all?: IndexedFile[],
): FactsReader {
  const cache = new ShardedCache<Facts>(repository, 'facts');
  return async (wanted) => {
    const known = wanted.map((file) => cache.get(shardOf(file), keyOf(file)));
    const unknown = wanted.filter((_, position) => !known[position]);
    if (unknown.length === 0) return known as Facts[];

    const { examineAll } = await import('./examine-all.ts');
    const examined = await examineAll(
      unknown.map((file) => `${repository.root}/${file.path}`),
      listedAt,
      effort,
    );
    unknown.forEach((file, position) => {
      const facts = examined[position];
      if (facts && !facts.unsettled) cache.set(shardOf(file), keyOf(file), facts);
    });
    cache.save(all && pruner(all));
    const inTurn = examined.values();
    return known.map((facts) => facts ?? (inTurn.next().value as Facts));
  };
}

/** More text than this takes too long to parse while a commit waits. */
const MOST_PARSED_CHARACTERS = 300_000;

/** The facts of versions that need not be on disk. Those that git lacks, or that would take long, are left out. */
export async function factsOfBlobs(repository: Repository, versions: IndexedFile[]): Promise<Map<IndexedFile, Facts>> {
  const cache = new ShardedCache<Facts>(repository, 'facts');
  const found = new Map<IndexedFile, Facts>();
  for (const file of versions) {
    const facts = cache.get(shardOf(file), keyOf(file));
    if (facts) found.set(file, facts);
  }
  const unknown = versions.filter((file) => !found.has(file));
  if (unknown.length === 0) return found;
  const [{ readTextsIfHeld }, { factsOf }] = await Promise.all([import('../history/blobs.ts'), import('./examine.ts')]);
  const texts = await readTextsIfHeld(
    repository.root,
    unknown.map(({ contentId }) => contentId),
  );
  let left = MOST_PARSED_CHARACTERS;
  for (const [position, file] of unknown.entries()) {
    const text = texts[position];
    if (text === undefined || text.length > left) continue;
    left -= text.length;
    found.set(file, await factsOf(file.path, text, true));
  }
  return found;
}

/** Tests lie apart, in few shards, because pairing needs the imports of all of them. */
function shardOf({ role, contentId }: IndexedFile): string {
  return role === 'test' ? `test-${contentId[0]}` : contentId.slice(0, 2);
}

/** The extension chooses the grammar. */
function keyOf(file: IndexedFile): string {
  return file.contentId + path.extname(file.path);
}

function pruner(files: IndexedFile[]): (entries: [string, Facts][]) => [string, Facts][] {
  const live = once(() => new Set(files.map(keyOf)));
  return (entries) => {
    // Finding the live entries takes a pass over every file, so it is done only once in a while.
    if (entries.length % OLD_VERSIONS_KEPT !== 0) return entries;
    return entries.filter(([key], position) => live().has(key) || position >= entries.length - OLD_VERSIONS_KEPT);
  };
}

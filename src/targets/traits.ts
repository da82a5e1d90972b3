import type { IndexedFile } from '../indexer/snapshot.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import type { Traits } from '../languages/traits/find-traits.ts';
import { ShardedCache } from '../store/shards.ts';
import { readTextOrEmpty } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';

const SHARDS = 32;

/** Gives parsed files' traits through the cache. */
export function traitsReader(repository: Repository): {
  of(file: IndexedFile, functions: readonly FunctionOutline[]): Promise<Traits>;
  save(): void;
} {
  const cache = new ShardedCache<[contentId: string, Traits]>(repository, `traits-${process.platform}`);
  return {
    async of(file, functions) {
      const shard = String(file.path.length % SHARDS);
      const [contentId, known] = cache.get(shard, file.path) ?? [];
      if (known && contentId === file.contentId) return known;
      const { findTraits } = await import('../languages/traits/find-traits.ts');
      const traits = await findTraits(file.path, readTextOrEmpty(repository.root, file.path), functions);
      // Meanwhile git is tracing history, and stops whenever its pipe is full.
      await new Promise(setImmediate);
      cache.set(shard, file.path, [file.contentId, traits]);
      return traits;
    },
    save: () => cache.save(),
  };
}

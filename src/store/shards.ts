import { memoize } from '../system/collections.ts';
import type { Repository } from '../system/repository.ts';
import { readCache, writeCache } from './cache.ts';

/** A cached map spread over many files, so that a run reads and writes only the parts that it touches. */
export class ShardedCache<Value> {
  readonly #repository: Repository;
  readonly #folder: string;
  readonly #open = memoize(
    (shard: string) => new Map(readCache<[string, Value][]>(this.#repository, `${this.#folder}/${shard}`)),
  );
  readonly #changed = new Set<string>();

  constructor(repository: Repository, folder: string) {
    this.#repository = repository;
    this.#folder = folder;
  }

  get(shard: string, key: string): Value | undefined {
    return this.#open(shard).get(key);
  }

  set(shard: string, key: string, value: Value): void {
    this.#open(shard).set(key, value);
    this.#changed.add(shard);
  }

  /** Writes the shards that changed. `keep` is given each one's entries, oldest first. */
  save(keep: (entries: [string, Value][]) => [string, Value][] = (entries) => entries): void {
    for (const shard of this.#changed) {
      writeCache(this.#repository, `${this.#folder}/${shard}`, keep([...this.#open(shard)]));
    }
    this.#changed.clear();
  }
}

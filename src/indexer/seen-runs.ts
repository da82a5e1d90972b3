// The newest per-test record, by file. A record can be large, so this digest of it is cached.
import type { SeenRuns } from '../languages/test-finder.ts';
import { openCache, writeCache } from '../store/cache.ts';
import { type TestReach, readPerTest } from '../store/per-test.ts';
import { runIds } from '../store/runs.ts';
import { groupBy, once } from '../system/collections.ts';
import { compareText } from '../system/paths.ts';
import type { Repository } from '../system/repository.ts';

interface Digest {
  tests: string[];
  /** Positions in `tests`. */
  bySource: [source: string, tests: number[]][];
}

/** Reads nothing until it is asked. */
export function seenRuns(repository: Repository): SeenRuns {
  const read = once(() => {
    const { tests, bySource } = currentDigest(repository);
    return { tests, run: new Set(tests), bySource: new Map(bySource) };
  });
  return {
    testsRunning: (source) => (read().bySource.get(source) ?? []).flatMap((at) => read().tests[at] ?? []),
    wasRun: (test) => read().run.has(test),
  };
}

function currentDigest(repository: Repository): Digest {
  const runs = runIds(repository).join();
  if (runs === '') return digestOf([]);
  const entry = openCache<string, Digest>(repository, 'seen-runs');
  const cached = entry?.label === runs && entry.read();
  if (cached) return cached;
  const digest = digestOf(readPerTest(repository)?.tests ?? []);
  writeCache(repository, 'seen-runs', digest, runs);
  return digest;
}

function digestOf(reach: TestReach[]): Digest {
  const byFile = [...groupBy(reach, ({ file }) => file)].sort(([a], [b]) => compareText(a, b));
  const links = byFile.flatMap(([, tests], test) => {
    const targets = [...new Set(tests.flatMap((each) => each.targets))];
    const bySource = groupBy(targets, (target) => /^(.*?\.\w+):/.exec(target)?.[1] ?? target);
    return [...bySource].map(([source, functions]) => ({ source, test, count: functions.length }));
  });
  links.sort((a, b) => b.count - a.count);
  return {
    tests: byFile.map(([file]) => file),
    bySource: [...groupBy(links, ({ source }) => source)].map(([source, own]) => [source, own.map(({ test }) => test)]),
  };
}

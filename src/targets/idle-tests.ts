// The tests that would run a source, were they not skipped or deselected.
import type { IndexedFile, Snapshot } from '../indexer/snapshot.ts';
import { isTypeTest } from '../languages/project-files.ts';
import { withoutProse } from '../languages/prose.ts';
import { namesInSymbol, plainName } from '../languages/symbols.ts';
import { isConstructor } from '../languages/table.ts';
import { ShardedCache } from '../store/shards.ts';
import { type UnrunTests, readUnrunTests } from '../store/unrun-tests.ts';
import { readTextOrEmpty } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';

export interface IdleTest {
  file: string;
  name: string;
  line: number;
  /** `conditional` is a skip that no run has been seen to take. */
  how: 'skipped' | 'deselected' | 'conditional';
  /** The names in its code, without comments and sentences. A member's has its dot. */
  names: string[];
  /** Whether its file is the source's own, and runs no test at all. */
  isWholeFile?: boolean;
}

const SHARDS = 16;

/** Parses only the test files that have such a test and are aimed at a source that is asked about. */
export function idleTestsReader(
  repository: Repository,
  snapshot: Snapshot,
  unrun = readUnrunTests(repository),
): { of(source: string): Promise<IdleTest[]>; save(): void } {
  // A test of types would run no line either way.
  const files = snapshot.files.filter(
    ({ path, tests, limit }) => (tests?.skipped || unrun.has(path)) && !limit && !isTypeTest(path),
  );
  const cache = new ShardedCache<[stamp: string, IdleTest[]]>(repository, 'idle-tests');

  async function idleIn(file: IndexedFile): Promise<IdleTest[]> {
    const [missed = [], ran = []] = [unrun.get(file.path), snapshot.lastRun.unskipped[file.path]];
    const [shard, stamp] = [String(file.path.length % SHARDS), JSON.stringify([file.contentId, missed, ran])];
    const [knownStamp, known] = cache.get(shard, file.path) ?? [];
    if (known && knownStamp === stamp) return known;
    const idle = await findIdle(repository.root, file.path, missed, ran);
    cache.set(shard, file.path, [stamp, idle]);
    return idle;
  }

  return {
    async of(source) {
      const found: IdleTest[][] = [];
      for (const file of files.filter((each) => each.path === source || snapshot.isAimedAt(each.path, source))) {
        const idle = await idleIn(file);
        const isWholeFile = idle.length === file.tests?.total && snapshot.testsOf(source).join() === file.path;
        found.push(idle.map((test) => ({ ...test, isWholeFile })));
      }
      return found.flat();
    },
    save: () => cache.save(),
  };
}

async function findIdle(root: string, file: string, unrun: UnrunTests, ran: string[]): Promise<IdleTest[]> {
  const [{ declaredTests }, { skipKeyOf }] = await Promise.all([
    import('../languages/declared-tests.ts'),
    import('../languages/syntax/skip-conditions.ts'),
  ]);
  const seen = new Map(unrun);
  const declared = await declaredTests(file, readTextOrEmpty(root, file));
  return declared.flatMap((test): IdleTest[] => {
    const { name, line, node, skipped, conditional, callback } = test;
    const marked = conditional ? !ran.includes(skipKeyOf(test)) && 'conditional' : skipped && 'skipped';
    const how = seen.get(skipKeyOf(test)) ?? marked;
    if (!how) return [];
    const code = withoutProse(file, (callback ?? node).text, () => false);
    return [{ file, name, line, how, names: [...new Set(code.match(/\.?[\p{L}_$][\p{L}\p{N}_$]*/gu))] }];
  });
}

const WORDING = {
  skipped: 'skipped',
  deselected: 'deselected: the last run left it out',
  conditional: 'skipped under a condition',
};

/** `neverRuns` says that no test enters the function, so a skip with a condition must have been taken. */
export function describeIdleTests(symbol: string, tests: IdleTest[], neverRuns: boolean): string | undefined {
  const [own = '', owner] = namesInSymbol(symbol).reverse();
  const idle = tests.filter(({ how }) => neverRuns || how !== 'conditional');
  // Many types have a `get`, so a method with a name of one word needs its type's beside it.
  const needsOwner = owner !== undefined && (isConstructor(own) || !/[a-z](_[a-z]|[A-Z])/.test(own));
  const hasOwner = ({ names, name, file }: IdleTest): boolean =>
    [...names, name, file].some((text) => plainName(text).includes(plainName(owner ?? '')));
  const called = isConstructor(own) ? (owner ?? own) : own;
  const spellings = needsOwner && called === own ? [`.${own}`] : [called, `.${called}`];
  const naming = idle.filter(
    (test) => spellings.some((each) => test.names.includes(each)) && (!needsOwner || hasOwner(test)),
  );
  const [test] = naming;
  if (test) {
    const more = naming.length > 1 ? ` (and ${naming.length - 1} more)` : '';
    return `Its test "${test.name}" at ${test.file}:${test.line}${more} is ${WORDING[test.how]}`;
  }
  const whole = idle.find(({ isWholeFile }) => isWholeFile);
  return whole && `Every test in ${whole.file} is ${WORDING[whole.how]}`;
}

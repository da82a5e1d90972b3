// A production file as a mutation run sees it.
import type { Snapshot } from '../../indexer/snapshot.ts';
import { unlessPastLimit } from '../../languages/limits.ts';
import type { MutantStatus } from '../../store/mutation.ts';
import { memoize } from '../../system/collections.ts';
import type { Caution } from '../mutants/caution.ts';
import { type Mutant, mutantsIn, withSkippedBodies } from '../mutants/mutants.ts';
import { type Source, readSource } from '../mutants/source.ts';
import type { Bench, TimedRun } from '../proof/bench.ts';
import { cautionFor } from '../proof/caution.ts';
import type { Killer } from './prior.ts';

/** Words of code whose result outlives its call. */
const REMEMBERS =
  /cache|memo|once\b|lazy|singleton|\bglobal\s|\bnonlocal\s|\bstatic\s|\b_?[A-Z][A-Z_]+(\[.*\] *=[^=]|\.\w+ *=[^=]|\.(set|add|append|insert|update)\w*\()/;

export interface SourceUnderTest {
  source: Source;
  caution: Caution;
  /** Those that go behind the switch. */
  mutants: Mutant[];
  /** The test files that are likely to notice them. */
  near: string[];
  /** Whether a coverage report says that tests run it. Undefined without a report. */
  isCovered: boolean | undefined;
  /** Null outside any function. */
  symbolOf(mutant: Pick<Mutant, 'start'>): string | null;
  remembers(symbol: string | null): boolean;
}

export interface Candidate {
  owner: SourceUnderTest;
  mutant: Mutant;
  symbol: string | null;
}

export interface Verdict {
  status: MutantStatus;
  /** The test files that reach it. Null where that is not known. */
  tests: string[] | null;
  killer?: Killer;
  /** The run in which it was killed. */
  run?: TimedRun;
  /** Why it was not run, as a clause. */
  reason?: string;
}

/** With a `bench`, as careful as its confinement needs. Undefined for a file that cannot be parsed. */
export async function sourceUnderTest(
  snapshot: Snapshot,
  file: string,
  text: string,
  bench: Bench | undefined,
  say: (text: string) => void,
): Promise<SourceUnderTest | undefined> {
  const plain = await readSource(file, text).catch(unlessPastLimit);
  if (!plain) return undefined;
  const source = withSkippedBodies(plain);
  const caution = bench ? await cautionFor(bench, file, plain, say) : { exposed: { files: false, programs: false } };
  const { coverage } = snapshot.fileAt(file) ?? {};
  return {
    source,
    caution,
    mutants: mutantsIn(source, [1, Infinity], caution),
    near: snapshot.testsUsing(file),
    isCovered: coverage ? coverage.lines_hit > 0 : undefined,
    symbolOf: ({ start }) =>
      source.functions.findLast(({ node }) => node.startIndex <= start && start < node.endIndex)?.symbol ?? null,
    remembers: memoize((symbol: string | null) => {
      const node = source.functions.find((each) => each.symbol === symbol)?.node;
      return REMEMBERS.test((node?.parent?.type.startsWith('decorated') ? node.parent : node)?.text ?? '');
    }),
  };
}

/** Only these functions go behind the switch. Any function may use what lies outside them, for which null stands. */
export function narrowedTo(whole: SourceUnderTest, symbols: (string | null)[]): SourceUnderTest {
  const wanted = new Set(symbols);
  return wanted.has(null)
    ? whole
    : { ...whole, mutants: whole.mutants.filter((each) => wanted.has(whole.symbolOf(each))) };
}

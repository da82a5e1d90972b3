import type { WayName } from '../../../runners/confinement/way.ts';
import type { ValueCard } from '../card.ts';
import type { CandidateTest } from '../verdict.ts';

/**
 * What `heal prove` found.
 * @document prove
 */
export interface ProveDocument {
  version: 1;
  /** `failed` goes with exit code 1. */
  status: 'passed' | 'failed';
  /** The commit that `--base` names. */
  base: string | null;
  /** How the tests and mutants were confined. Null when none ran. */
  confinement: WayName | null;
  tests: ProvedTest[];
  /** What could not be looked at. */
  notes: string[];
}

export interface ProvedTest {
  file: string;
  name: string;
  /** Absent for a test that is gone, or that only the runner sees. */
  line?: number;
  /** Only `--landed` gives `missing` and `retired`. */
  verdict: 'keep' | 'reject' | 'failing' | 'skipped' | 'missing' | 'retired';
  /** A rejection's code, or `unproven` for a test that could meet no mutant. */
  reason?: string;
  detail?: string;
  /** Of the stability runs. */
  runs: number;
  passes: number;
  card?: ValueCard;
  /** Base control. */
  base?: BaseResult;
}

export interface BaseResult {
  result: 'pass' | 'fail' | 'unavailable';
  reason?: string;
}

/** A test in the working tree, with the entry that its results go into. */
export interface WrittenTest extends CandidateTest {
  /** It is not in the commit that the work is compared with, so it has to add something. */
  isNew: boolean;
  /** The production file that its value card names. */
  protects?: string;
  /** The build tags or features without which it was not built, if heal may switch them on. */
  needs?: string[] | undefined;
  entry: ProvedTest;
}

export function writtenTest(file: string, name: string, lines?: [number, number]): WrittenTest {
  const entry: ProvedTest = { file, name, line: lines?.[0], verdict: 'keep', runs: 0, passes: 0 };
  return { file, name, lines, isNew: false, entry };
}

export function isUndecided({ entry }: WrittenTest): boolean {
  return entry.verdict === 'keep';
}

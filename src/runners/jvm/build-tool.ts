// What Maven and Gradle each have to tell. All else about a run on the JVM is shared.
import type { ProcessResult } from '../../system/process.ts';
import type { Job } from '../runner.ts';
import type { Answers, Fields } from './records.ts';
import type { Sources } from './sources.ts';

/** One result, as the JVM names it. */
export interface JvmTest {
  /** The class that the runner started. It differs from `className` for a nested class, or one in a JUnit suite. */
  owner: string;
  /** Such as `shop.CartTest$WhenEmpty`. */
  className: string;
  /** Such as `total(int)[2]`. Empty for what befell the class as a whole. */
  name: string;
  status: 'passed' | 'failed' | 'skipped';
  /** As `printStackTrace` writes it. A test that passed with one needed a retry. */
  trace?: string | undefined;
  /** What it threw is an `AssertionError`. */
  isAssertion?: boolean;
}

export interface BuildOrders {
  /** `fetch` only downloads what the tests need, and runs none. */
  network: 'online' | 'offline' | 'fetch';
  /** For the build's own side of heal. Both tools know `copy`, `coverage`, `lenient`, `property` and `select`. */
  records: Fields[];
  sources: Sources;
  /** Starts the tool. */
  exec: Job['exec'];
}

export interface Build {
  process: ProcessResult;
  tests: JvmTest[];
  /** All the tests have run, or all is fetched. */
  isFinished: boolean;
  /**
   * | Kind | Fields |
   * | --- | --- |
   * | `java` | The home of the JDK that runs the tests |
   * | `started` | When the tests started |
   * | `classes`, `uncounted` | A folder or file of production classes; a glob of those that reports leave out |
   * | `agent`, `analyser`, `executed` | JaCoCo's agent; a jar of its core; the file that the agent wrote |
   * | `framework`, `folder`, `argument`, `variable`, `classpath`, `compilePath` | How the tests' JVM was started, if that can be repeated |
   */
  answers: Answers;
}

export interface BuildTool {
  /** Matches what it prints when it is offline and lacks a download. */
  lacksDownload: RegExp;
  build(job: Job, orders: BuildOrders): Promise<Build>;
}

/** For a project that names no version of its own. It reads the classes of Java 25. */
export const JACOCO_VERSION = '0.8.14';

export function printedBy({ stdout, stderr }: ProcessResult): string {
  return `${stdout}\n${stderr}`;
}

/** JUnit 4 has no such setting. */
export function shuffleProperties(seed: number | undefined): [name: string, value: string][] {
  if (seed === undefined) return [];
  return [
    ['junit.jupiter.testmethod.order.default', 'org.junit.jupiter.api.MethodOrderer$Random'],
    ['junit.jupiter.execution.order.random.seed', `${seed}`],
  ];
}

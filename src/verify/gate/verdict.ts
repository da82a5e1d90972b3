export type Rule = 'mock_only' | 'no_assertion' | 'reads_source';

export interface TestVerdict {
  name: string;
  /** The suites, classes or modules around it, outermost first. */
  suites: string[];
  line: number;
  end_line: number;
  verdict: 'keep' | 'reject' | 'unchecked';
  /** 1 for existence, type or not throwing; 2 for a value or state; 3 with a boundary or error path. 0 unless kept. */
  stars: 0 | 1 | 2 | 3;
  /** Only for a rejected test. */
  rule?: Rule;
  reason: string;
  /**
   * Only beside `mock_only` or one star: it checks calls that the code made to a spy or a patched boundary. Those are
   * the code's output, so the mutants decide whether such a test stays.
   */
  checks_output?: true;
  /** The first private member of the production code that the test reaches for. */
  private_member?: string;
}

export interface FileVerdict {
  file: string;
  /** `drop` when every test is rejected, and `partial` when some are. */
  verdict: 'keep' | 'partial' | 'drop' | 'unchecked';
  /** Why the file as a whole could not be judged. */
  reason?: string;
  /** Set when heal could not read the file, or a part of it. Such a file does not pass. */
  unread?: true;
  tests: TestVerdict[];
}

/** @document gate */
export interface GateDocument {
  version: 1;
  files: FileVerdict[];
}

/** The verdict on the test of this name that starts on the first of `lines`. */
export function verdictOn(
  { tests }: FileVerdict,
  test: { name: string; lines: [number, number] | undefined },
): TestVerdict | undefined {
  return tests.find(({ name, line }) => line === test.lines?.[0] && name === test.name);
}

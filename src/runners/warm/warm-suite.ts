import type { SuiteRun } from '../result.ts';
import { runSuite } from '../run.ts';
import type { RunRequest, Suite, Tree } from '../runner.ts';

/**
 * `fresh` starts the runner anew. `isolated` may keep the runner, but gives the tests a new process or sandbox.
 * `reused` may keep that too, so its answers are leads to confirm.
 */
export type Warmth = 'fresh' | 'isolated' | 'reused';

/** Runs one suite many times. */
export class WarmSuite {
  readonly canReuse = false;
  private readonly tree: Tree;
  private readonly suite: Suite;

  constructor(tree: Tree, suite: Suite) {
    this.tree = tree;
    this.suite = suite;
  }

  async run(request: RunRequest, _warmth: Warmth): Promise<SuiteRun & { ms: number }> {
    const start = performance.now();
    return { ...(await runSuite(this.tree, this.suite, request)), ms: performance.now() - start };
  }

  changed(_file: string): void {}

  close(): void {}
}

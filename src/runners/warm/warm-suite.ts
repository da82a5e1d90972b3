import path from 'node:path';
import type { ProcessOptions, ProcessResult, runProcess } from '../../system/process.ts';
import type { SuiteRun } from '../result.ts';
import { runSuite } from '../run.ts';
import type { RunRequest, Suite, Tree } from '../runner.ts';
import { asMounted, launcherFor } from '../tree.ts';
import { HostProcess } from './host-process.ts';
import { HOSTS, type Host, type Warmth } from './hosts.ts';

const RUNS_PER_HOST = 150;

/** Runs one suite many times. It takes over where the runner would start a process, so the results are read as ever. */
export class WarmSuite {
  private readonly tree: Tree;
  private readonly suite: Suite;
  private readonly changedFiles = new Set<string>();
  private host: Host | undefined;
  /** By whether it keeps the code loaded. */
  private readonly processes = new Map<boolean, HostProcess>();
  /** How long a host's first run has taken. A run that has to start the host again gets that much longer. */
  private startMs = 0;
  private hasRunTests = false;
  private readonly isLasting: boolean;

  constructor(tree: Tree, suite: Suite, { isLasting = false } = {}) {
    this.isLasting = isLasting;
    this.tree = tree;
    this.suite = suite;
    this.host = HOSTS[suite.runner];
  }

  serves(warmth: Warmth): boolean {
    return this.host?.serves.includes(warmth) ?? false;
  }

  /** Whether a process is waiting for the next run. */
  get isWarm(): boolean {
    return this.processes.size > 0;
  }

  /** `isFirst` says that the time takes in a host's start. */
  async run(request: RunRequest, warmth: Warmth): Promise<SuiteRun & { ms: number; isFirst?: boolean }> {
    const start = performance.now();
    let isLost = false;
    const launch: typeof runProcess = async (program, args, options) => {
      const result = await this.launch(program, args, options, warmth);
      isLost ||= !result;
      return result ?? { exitCode: null, timedOut: false, stdout: '', stderr: '' };
    };
    const isWarm = this.serves(warmth) && !request.coverage;
    const run = await runSuite(this.tree, this.suite, request, isWarm ? launch : undefined);
    // A version of the runner that the host does not fit shows itself by running nothing.
    const isUnfit = isWarm && !this.hasRunTests && run.tests.every(({ status }) => status === 'skipped');
    if (isUnfit) this.cool();
    this.hasRunTests ||= isWarm && !isUnfit;
    return isLost || isUnfit
      ? this.run(request, 'fresh')
      : {
          ...run,
          ms: performance.now() - start,
          isFirst: isWarm && this.processes.get(warmth === 'loaded')?.runs === 1,
        };
  }

  /** `file` is absolute, in the copy. */
  changed(file: string): void {
    this.stop(true);
    this.changedFiles.add(path.join(asMounted(this.tree).root, path.relative(this.tree.root, file)));
  }

  /** From now on every run is fresh. */
  cool(): void {
    this.host = undefined;
    this.close();
  }

  close(): void {
    for (const loaded of [false, true]) this.stop(loaded);
  }

  private stop(loaded: boolean): void {
    this.processes.get(loaded)?.stop();
    this.processes.delete(loaded);
  }

  /** Undefined when the host could not answer. */
  private async launch(
    program: string,
    args: readonly string[],
    options: ProcessOptions,
    warmth: Warmth,
  ): Promise<ProcessResult | undefined> {
    const command = this.host?.split(args);
    if (!command) return launcherFor(this.tree, 'mutant')(program, args, options);
    const [reuse, loaded] = [warmth === 'reused', warmth === 'loaded'];
    const start = performance.now();
    const timeoutMs = (options.timeoutMs ?? Infinity) + (this.processes.has(loaded) ? 0 : 2 * this.startMs);
    const host = this.processes.get(loaded) ?? new HostProcess(this.tree, program, command.start, options);
    this.processes.set(loaded, host);
    const answer = await host.ask(
      {
        args: command.own,
        env: options.env ?? {},
        changed: [...this.changedFiles],
        reuse,
        loaded,
        isLasting: this.isLasting,
      },
      timeoutMs,
    );
    if (host.runs === 1 && answer === 'done') this.startMs = Math.max(this.startMs, performance.now() - start);
    if (answer === 'declined') this.cool();
    if (answer !== 'done' || host.runs >= (this.host?.runs ?? RUNS_PER_HOST) || host.isSpoilt()) this.stop(loaded);
    if (answer === 'declined' || answer === 'died') return undefined;
    const timedOut = answer === 'timed_out';
    return { exitCode: timedOut ? null : 0, timedOut, stdout: '', stderr: '' };
  }
}

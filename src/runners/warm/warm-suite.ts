import path from 'node:path';
import { undefinedOnHealError } from '../../system/errors.ts';
import type { ProcessOptions, ProcessResult, runProcess } from '../../system/process.ts';
import type { SuiteRun } from '../result.ts';
import { runSuite } from '../run.ts';
import type { RunRequest, Suite, Tree } from '../runner.ts';
import { asMounted, launcherFor } from '../tree.ts';
import { HostProcess } from './host-process.ts';
import { HOSTS, type Host, type Warmth } from './hosts.ts';

const RUNS_PER_HOST = 150;

/** A host is set up as it starts, so one that keeps the code loaded, or measures, is a process of its own. */
type Role = 'usual' | 'loaded' | 'measuring';

/** Runs one suite many times. It takes over where the runner would start a process, so the results are read as ever. */
export class WarmSuite {
  private readonly tree: Tree;
  private readonly suite: Suite;
  private readonly changedFiles = new Set<string>();
  private host: Host | undefined;
  private readonly processes = new Map<Role, HostProcess>();
  /** How long a host's first run has taken. A run that has to start the host again gets that much longer. */
  private startMs = 0;
  private hasRunTests = false;
  private readonly isLasting: boolean;
  /** A proof measures only once, so a host for that pays only where another proof follows. */
  private measures: boolean;

  constructor(tree: Tree, suite: Suite, { isLasting = false } = {}) {
    this.isLasting = isLasting;
    this.tree = tree;
    this.suite = suite;
    this.host = HOSTS[suite.runner];
    this.measures = isLasting && this.host?.measures === true;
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
    const role = this.roleFor(request, warmth);
    let isLost = false;
    const launch: typeof runProcess = async (program, args, options) => {
      const result = await this.launch(program, args, options, role ?? 'usual', warmth === 'reused');
      isLost ||= !result;
      return result ?? { exitCode: null, timedOut: false, stdout: '', stderr: '' };
    };
    const run = await runSuite(this.tree, this.suite, request, role && launch).catch((error: unknown) => {
      if (role !== 'measuring') throw error;
      return undefinedOnHealError(error);
    });
    // A version of the runner that the host does not fit shows itself by running nothing.
    const isUnfit =
      role === 'measuring'
        ? isLost || !(run?.coverage || run?.outcome === 'timed_out')
        : role !== undefined && !this.hasRunTests && run?.tests.every(({ status }) => status === 'skipped');
    if (role && isUnfit) this.giveUp(role);
    this.hasRunTests ||= role !== undefined && role !== 'measuring' && !isUnfit;
    if (!run || isLost || isUnfit) return this.run(request, 'fresh');
    return {
      ...run,
      ms: performance.now() - start,
      isFirst: role !== undefined && this.processes.get(role)?.runs === 1,
    };
  }

  /** `file` is absolute, in the copy. */
  changed(file: string): void {
    this.stop('loaded');
    this.changedFiles.add(path.join(asMounted(this.tree).root, path.relative(this.tree.root, file)));
  }

  /** From now on every run is fresh. */
  cool(): void {
    this.host = undefined;
    this.close();
  }

  close(): void {
    for (const role of this.processes.keys()) this.stop(role);
  }

  /** Undefined for a run that needs a new process. */
  private roleFor({ coverage }: RunRequest, warmth: Warmth): Role | undefined {
    if (coverage) return this.measures && this.host ? 'measuring' : undefined;
    if (!this.serves(warmth)) return undefined;
    return warmth === 'loaded' ? 'loaded' : 'usual';
  }

  private giveUp(role: Role): void {
    if (role !== 'measuring') return this.cool();
    this.measures = false;
    this.stop(role);
  }

  private stop(role: Role): void {
    this.processes.get(role)?.stop();
    this.processes.delete(role);
  }

  /** Undefined when the host could not answer. */
  private async launch(
    program: string,
    args: readonly string[],
    options: ProcessOptions,
    role: Role,
    reuse: boolean,
  ): Promise<ProcessResult | undefined> {
    const command = this.host?.split(args);
    if (!command) return launcherFor(this.tree, 'mutant')(program, args, options);
    const start = performance.now();
    const timeoutMs = (options.timeoutMs ?? Infinity) + (this.processes.has(role) ? 0 : 2 * this.startMs);
    const host = this.processes.get(role) ?? new HostProcess(this.tree, program, command.start, options);
    this.processes.set(role, host);
    const answer = await host.ask(
      {
        args: command.own,
        env: options.env ?? {},
        changed: [...this.changedFiles],
        reuse,
        loaded: role === 'loaded',
        isLasting: this.isLasting,
      },
      timeoutMs,
    );
    if (host.runs === 1 && answer === 'done') this.startMs = Math.max(this.startMs, performance.now() - start);
    if (answer === 'declined') this.giveUp(role);
    if (answer !== 'done' || host.runs >= (this.host?.runs ?? RUNS_PER_HOST) || host.isSpoilt()) this.stop(role);
    if (answer === 'declined' || answer === 'died') return undefined;
    const timedOut = answer === 'timed_out';
    return { exitCode: timedOut ? null : 0, timedOut, stdout: '', stderr: '' };
  }
}

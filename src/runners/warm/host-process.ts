import { type ProcessOptions, type ProcessResult, startProcess } from '../../system/process.ts';
import { LONGEST_TIMER_MS } from '../../system/time-budget.ts';
import type { ConfinedProcess } from '../confinement/sandbox.ts';
import type { Tree } from '../runner.ts';
import type { HostReply, HostRequest } from './protocol.ts';

export class HostProcess {
  runs = 0;
  private readonly process: ConfinedProcess;
  private deletions: number | undefined;
  private readonly ended: Promise<ProcessResult | undefined>;

  constructor({ sandbox }: Tree, program: string, args: string[], { cwd, env }: ProcessOptions) {
    const options = { cwd, env, ipc: true, outputLimit: 20_000 };
    this.process = sandbox?.start('mutant', program, args, options) ?? {
      ...startProcess(program, args, options),
      deletions: () => 0,
    };
    this.process.child.stdin?.end();
    this.ended = this.process.finished.catch(() => undefined);
  }

  /** After anything but `done`, the host is of no more use. */
  async ask(request: HostRequest, timeoutMs: number): Promise<HostReply | 'died' | 'timed_out'> {
    const { child } = this.process;
    let timer: NodeJS.Timeout | undefined;
    this.runs++;
    const answer = await Promise.race([
      new Promise<HostReply | 'timed_out'>((resolve) => {
        timer = setTimeout(resolve, Math.min(timeoutMs, LONGEST_TIMER_MS), 'timed_out').unref();
        child.once('message', resolve).send(request, () => undefined);
      }),
      this.ended.then(() => 'died' as const),
    ]);
    clearTimeout(timer);
    return answer;
  }

  /** Whether a run has deleted more outside the project than the first did. Later runs would miss those files. */
  isSpoilt(): boolean {
    const deletions = this.process.deletions();
    return deletions > (this.deletions ??= deletions);
  }

  stop(): void {
    this.process.stop();
  }
}

import { type ProcessOptions, type ProcessResult, type RunningProcess, startProcess } from '../../system/process.ts';
import type { HostReply, HostRequest } from './protocol.ts';

export class HostProcess {
  runs = 0;
  private readonly process: RunningProcess;
  private readonly ended: Promise<ProcessResult | undefined>;

  constructor(program: string, args: string[], { cwd, env }: ProcessOptions) {
    this.process = startProcess(program, args, { cwd, env, ipc: true, outputLimit: 20_000 });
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
        timer = setTimeout(resolve, Math.min(timeoutMs, 2 ** 31 - 1), 'timed_out');
        child.once('message', resolve).send(request, () => undefined);
      }),
      this.ended.then(() => 'died' as const),
    ]);
    clearTimeout(timer);
    return answer;
  }

  stop(): void {
    this.process.stop();
  }
}

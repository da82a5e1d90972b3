import type { Tree } from '../../runners/runner.ts';
import { type RunningProcess, startProcess } from '../../system/process.ts';

export interface ExecutorCommand {
  tree: Tree;
  program: string;
  args: string[];
  cwd: string;
  /** The whole environment: nothing of the user's is passed on. */
  env: Record<string, string>;
}

/** Starts each reply, so that whatever else the project's code prints is passed over. */
const REPLY_MARK = '\u0001';
const START_MS = 60_000;
const SILENCE_MS = 4000;

/**
 * A child process that takes one JSON request a line, and answers with lines of U+0001 and JSON.
 * One that dies or falls silent is started again, and gets the init message again, which has one reply.
 */
export class Executor {
  /** The end of what the last process that died wrote to stderr. */
  lastWords = '';
  private readonly command: ExecutorCommand;
  private readonly init: unknown;
  private running: RunningProcess | undefined;
  private listener: ((reply: unknown) => void) | undefined;

  constructor(command: ExecutorCommand, init: unknown) {
    this.command = command;
    this.init = init;
  }

  /** The reply to the init message, or undefined if the process ended first. */
  async start<Reply>(): Promise<Reply | undefined> {
    const { tree, program, args, cwd, env } = this.command;
    const emptied = Object.fromEntries(Object.keys(process.env).map((name) => [name, undefined]));
    let unread = '';
    const onStdout = (text: string): void => {
      const lines = (unread + text).split('\n');
      unread = lines.pop() as string;
      for (const line of lines) {
        const mark = line.lastIndexOf(REPLY_MARK);
        if (mark >= 0) this.listener?.(parsed(line.slice(mark + 1)));
      }
    };
    const options = { cwd, env: { ...emptied, ...env }, outputLimit: 2000, onStdout };
    this.running = tree.sandbox?.start('input', program, args, options) ?? startProcess(program, args, options);
    return (await this.exchange<Reply>(this.init, 1, START_MS))[0];
  }

  /**
   * One reply for each item. The item on which the process was lost gets undefined, and the rest go to a new one.
   * Each loss costs seconds, so after `maxLosses` the rest get no reply at all.
   */
  async each<Item, Reply>(
    items: Item[],
    request: (items: Item[]) => unknown,
    maxLosses = 2,
  ): Promise<(Reply | undefined)[]> {
    const replies: (Reply | undefined)[] = [];
    for (let losses = 0; replies.length < items.length && losses < maxLosses; losses++) {
      if (!this.running && (await this.start()) === undefined) return items.map((_, at) => replies[at]);
      const rest = items.slice(replies.length);
      replies.push(...(await this.exchange<Reply>(request(rest), rest.length, SILENCE_MS)));
      if (replies.length < items.length) replies.push(undefined);
    }
    return replies;
  }

  close(): void {
    this.running?.stop();
  }

  private exchange<Reply>(request: unknown, count: number, patienceMs: number): Promise<Reply[]> {
    const running = this.running as RunningProcess;
    const replies: Reply[] = [];
    return new Promise((resolve, reject) => {
      // Replies may be waiting in the pipe if it was heal that was busy, so they get a turn before the verdict.
      const timer = setTimeout(() => {
        const heard = replies.length;
        setImmediate(() => replies.length === heard && running.stop());
      }, patienceMs);
      const finish = (): void => {
        clearTimeout(timer);
        resolve(replies);
      };
      this.listener = (reply) => {
        if (replies.push(reply as Reply) === count) finish();
        else timer.refresh();
      };
      running.finished.then(
        ({ stderr }) => {
          if (this.running === running) {
            this.running = undefined;
            this.lastWords = stderr;
          }
          finish();
        },
        (error: unknown) => {
          clearTimeout(timer);
          reject(error);
        },
      );
      running.child.stdin?.write(`${JSON.stringify(request)}\n`);
    });
  }
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

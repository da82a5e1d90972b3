import path from 'node:path';
import type { Tree } from '../../../runners/runner.ts';
import { packagePath } from '../../../system/paths.ts';
import { Executor } from '../../harness/client.ts';
import { type Case, LOST } from '../../model/cases.ts';
import { passes } from '../../oracle/expectations.ts';
import { readsOutside, screened } from '../../model/outside.ts';
import { CannotTest, type Edit } from '../../model/subject.ts';
import type { Catalogue } from './catalogue.ts';
import type { InitMessage, Loaded, News, PythonOutcome, Request, InitReply } from './messages.ts';

/** The search runs in the first. The chosen tests must hold in the others too, where hashes, addresses and the time zone differ. */
const WORLDS = [
  { PYTHONHASHSEED: '0', TZ: 'UTC0' },
  { PYTHONHASHSEED: '1', TZ: 'EAST-13:45' },
  { PYTHONHASHSEED: '2', TZ: 'WEST9:30' },
];

/** A module, loaded in confined Python processes. */
export class Session {
  private readonly catalogue: Catalogue;
  private readonly executors: Executor[];
  private readonly paths: string[];
  private linesOf: number[][] = [];

  constructor(tree: Tree, program: string, cwd: string, init: InitMessage, catalogue: Catalogue) {
    this.catalogue = catalogue;
    this.paths = [init.root, ...(path.isAbsolute(program) ? [program] : [])];
    // As a module, the way that pytest is started, so that code which looks at the stack finds the same at its foot.
    const start = 'import sys; sys.path[0] = sys.argv[1]; import runpy; runpy.run_module("heal_executor")';
    const args = ['-B', '-X', 'utf8', '-c', start, packagePath('dist')];
    this.executors = WORLDS.map(
      (env, at) => new Executor({ tree, program, args, cwd, env }, at === 0 ? init : { ...init, runsDoctests: false }),
    );
  }

  async start(): Promise<Loaded> {
    const executor = this.executors[0] as Executor;
    const initReply = await executor.start<InitReply>();
    if (!initReply || 'error' in initReply) {
      this.close();
      if (initReply?.refused) throw new CannotTest(readsOutside(initReply.refused));
      const why = initReply?.error ?? (executor.lastWords.trim().split('\n').at(-1) || 'the process ended');
      throw new CannotTest(`its file does not load in a confined process (${why})`);
    }
    this.linesOf = initReply.lines;
    this.catalogue.learn(initReply);
    return initReply;
  }

  run(cases: Case[], edit?: Edit): Promise<PythonOutcome[]> {
    return this.ask(this.executors[0] as Executor, { cases, ...(edit && { edit }) });
  }

  async runTogether(cases: Case[]): Promise<PythonOutcome[]> {
    let agreed: PythonOutcome[] | undefined;
    for (const executor of this.executors) {
      const outcomes = await this.ask(executor, { cases, together: true });
      agreed = (agreed ?? outcomes).map((outcome, at) => (passes(outcome, outcomes[at] ?? LOST) ? outcome : LOST));
    }
    return agreed ?? [];
  }

  close(): void {
    for (const executor of this.executors) executor.close();
  }

  private async ask(executor: Executor, request: Request): Promise<PythonOutcome[]> {
    const replies = await executor.each<Case, PythonOutcome & News>(request.cases, (cases) => ({ ...request, cases }));
    return replies.map((reply, at) => {
      if (!reply?.ending) return LOST;
      const { signatures, types, ...outcome } = reply;
      this.catalogue.learn({ signatures, types });
      const lines = [...new Set(outcome.lines.flatMap((probe) => this.linesOf[probe] ?? []))];
      const coerced = outcome.coerced || request.cases[at]?.some(this.catalogue.isMisused);
      return screened({ ...outcome, lines, coerced }, this.paths);
    });
  }
}

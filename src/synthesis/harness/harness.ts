// A file, built once with its probes and mutants, and loaded in its language's confined runtime.
import fs from 'node:fs';
import path from 'node:path';
import type { CallPlace } from '../../generators/generator.ts';
import { createTemporaryFolder } from '../../system/temporary-folder.ts';
import type { Mutant } from '../../verify/mutants/mutants.ts';
import { type Case, LOST, type Outcome } from '../model/cases.ts';
import { readsOutside, screened } from '../model/outside.ts';
import { CannotTest, type Harness } from '../model/subject.ts';
import type { Callee } from '../model/values.ts';
import { passes } from '../oracle/expectations.ts';
import { Executor } from './client.ts';
import { approachesOf } from './distances.ts';
import { outsideOf } from './outside.ts';
import type { InitMessage, InitReply, Reply, RunMessage } from './protocol.ts';

/** What a language says of its runtime. */
export interface LanguageRuntime<Result extends Outcome> {
  program: string;
  args(folder: string): string[];
  /** From the root. By default it runs in the suite's folder. */
  cwd?: string | undefined;
  /** The search runs in the first. The chosen tests must hold in the others too. */
  environments: Record<string, string>[];
  /** Its own part of the init message. */
  init: object;
  /** The folders and files that git ignores, but that are built from the repository's code. */
  built: RegExp;
  /** What the runtime gets for a case, where that is not the case itself. */
  encode?(tried: Case): unknown;
  /** Sees each reply first, for what the language has added to it. */
  hear(reply: Reply<Result>, tried: Case): void;
}

/** Throws CannotTest if the file does not load. */
export async function startHarness<Loaded, Result extends Outcome = Outcome>(
  runtime: LanguageRuntime<Result>,
  file: string,
  mutants: Mutant[],
  place: CallPlace,
): Promise<{ harness: Harness; loaded: Loaded & { entries: Callee[] } }> {
  const { tree, suite } = place;
  const { program } = runtime;
  const root = fs.realpathSync(tree.root);
  const temporary = createTemporaryFolder(root, tree.cache);
  const folder = path.join(temporary.path, 'case');
  const patches = mutants.map(({ id, start, end, replacement }) => [id, { start, end, replacement }]);
  const shared = {
    root,
    file,
    folder,
    outside: await outsideOf(place, runtime.built),
    mutants: Object.fromEntries(patches),
  };
  const command = {
    tree,
    program,
    args: runtime.args(temporary.path),
    cwd: path.join(root, runtime.cwd ?? suite.folder),
  };
  const executors = runtime.environments.map(
    (env, at) =>
      new Executor({ ...command, env }, { ...runtime.init, ...shared, isSpare: at > 0 } satisfies InitMessage),
  );
  const [main] = executors as [Executor];
  const close = (): void => {
    for (const executor of executors) executor.close();
    temporary.remove();
  };

  const paths = [root, temporary.path, program].filter((each) => path.isAbsolute(each));
  const ask = async (executor: Executor, message: RunMessage): Promise<Outcome[]> => {
    const request = (cases: Case[]): unknown => ({
      ...message,
      cases: cases.map((each) => (runtime.encode ? runtime.encode(each) : each)),
    });
    const replies = await executor.each<Case, Reply<Result>>(message.cases, request, message.mutant ? 1 : 2);
    return replies.map((reply, at) => {
      if (!reply?.ending) return LOST;
      runtime.hear(reply, message.cases[at] as Case);
      const { evaluations, ...outcome } = reply as Reply;
      return screened({ ...outcome, ...approachesOf(evaluations) }, paths);
    });
  };
  const runTogether = async (cases: Case[]): Promise<Outcome[]> => {
    let agreed: Outcome[] | undefined;
    for (const executor of executors) {
      const outcomes = await ask(executor, { cases, together: true });
      agreed = agreed?.map((outcome, at) => (passes(outcome, outcomes[at] ?? LOST) ? outcome : LOST)) ?? outcomes;
    }
    return agreed ?? [];
  };

  const loaded = await main.start<InitReply<Loaded>>();
  if (loaded && 'entries' in loaded)
    return { loaded, harness: { run: (cases, mutant) => ask(main, { cases, mutant }), runTogether, close } };
  close();
  if (loaded?.refused) throw new CannotTest(readsOutside(loaded.refused));
  const why = loaded?.error ?? (main.lastWords.trim().split('\n').at(-1) || 'the process ended');
  throw new CannotTest(`its file does not load in a confined process (${why})`);
}

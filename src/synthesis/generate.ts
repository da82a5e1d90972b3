import type { ParsedFile } from '../languages/parse.ts';
import { type Target, gapsOfKind, linesOf } from '../targets/target.ts';
import { type Mutant, mutantsOf } from '../verify/mutants/mutants.ts';
import { idleConditionsOf, undoneFixesOf } from '../verify/mutants/gap-mutants.ts';
import type { Brief } from '../generators/brief.ts';
import type { CallResult, Suspicion } from '../generators/generator.ts';
import { Sampler } from './inputs/sampler.ts';
import { SeedPool } from './inputs/seed-pool.ts';
import { Random } from './inputs/random.ts';
import { caseOf } from './model/cases.ts';
import type { Subject } from './model/subject.ts';
import { keyOf } from './model/values.ts';
import { labelsOf } from './naming/labels.ts';
import { nameTests } from './naming/names.ts';
import { obstacleTo } from './obstacles.ts';
import { type Aim, aimsAt } from './search/aim.ts';
import { Archive } from './search/archive.ts';
import { lookAround } from './search/explore.ts';
import { independent, type Known, planTests } from './search/plan.ts';
import { regressionTests } from './search/regression.ts';
import type { Trial } from './search/trial.ts';
import { checkDocs, suspicionsOf } from './oracle/suspicions.ts';

export interface Task {
  subject: Subject;
  file: ParsedFile;
  /** In the order in which the proof will take them. */
  targets: Target[];
  /** For each of them. */
  mutants: Mutant[][];
  brief: Brief;
  deadline: number;
  progress(text: string): void;
}

const MAX_MUTANTS = 120;
/** A runtime writes only in its own folder and starts no program, so no mutant need be held back for those. */
const CONFINED = { exposed: { files: false, programs: false } };

/** Searches one file for all its targets, and writes the tests. A reason for declining is a clause. */
export async function generate(task: Task): Promise<Required<Pick<CallResult, 'tests' | 'suspicions' | 'declined'>>> {
  const { subject, file, targets, brief, deadline } = task;
  const seedPool = new SeedPool(subject);
  const archive = new Archive(seedPool);
  const aims = aimsAt(targets, file);
  await lookAround(archive, new Sampler(seedPool, new Random(file.path), () => false));
  const docs = await checkDocs(archive);
  const tested = subject.examples.filter(({ from }) => from === 'test');
  const known: Known = {
    existing: await archive.run(tested.map(({ calls }) => caseOf(calls))),
    chosen: [],
    documented: docs.documented,
  };
  // Where the docs and the code disagree, a person decides which is right. Until then that behaviour is not pinned.
  const disputed = new Set(docs.contradicted.map(({ trial }) => keyOf(trial.outcome.lines)));
  const found = new Map<Aim, Trial[]>();
  for (const [index, aim] of aims.entries()) {
    task.progress(`searching ${aim.target.target}`);
    const share = Date.now() + (deadline - Date.now()) / Math.sqrt(aims.length - index);
    const sampler = new Sampler(seedPool, new Random(aim.target.target), aim.isNear);
    const search = { aim, archive, sampler, isOutOfTime: () => Date.now() > share };
    const regressions = await regressionTests(search, undoneFixesOf(aim.target, file.text), known);
    const limit = Math.max(0, brief.max_tests - regressions.length);
    const others = await planTests(
      search,
      task.mutants[index] ?? [],
      { ...known, chosen: [...known.chosen, ...regressions] },
      limit,
    );
    found.set(
      aim,
      [...regressions.slice(0, brief.max_tests), ...others].filter(
        ({ documented, guards, outcome }) => documented || guards || !disputed.has(keyOf(outcome.lines)),
      ),
    );
    known.chosen.push(...(found.get(aim) ?? []));
  }

  const kept = new Set(await independent(known.chosen, subject));
  const taken = new Set<string>();
  const planned = aims.flatMap((aim) => {
    const trials = found.get(aim)?.filter((trial) => kept.has(trial)) ?? [];
    return nameTests(trials, aim, subject, taken);
  });
  const suspicions: Suspicion[] = [];
  for (const aim of aims) suspicions.push(...(await suspicionsOf(aim, docs, archive)));
  const names = planned.length > 0 ? await subject.write(planned) : [];
  return {
    tests: labelsOf(planned, names, subject),
    suspicions,
    declined: aims
      .filter((aim) => !planned.some((test) => test.target === aim.target.target))
      .map((aim) => ({
        target: aim.target.target,
        reason: found.get(aim)?.length
          ? 'its tests would share state through the module'
          : obstacleTo(aim, archive, known.chosen),
      })),
  };
}

/** Those on the target's gaps first, and of many an even spread. */
export async function mutantsFor(target: Target, { path, text }: ParsedFile): Promise<Mutant[]> {
  const gaps = new Set(linesOf(target));
  const survivors = new Set(gapsOfKind(target, 'survivor').map(({ id }) => id));
  const turns = new Map<number, number>();
  const own = (await mutantsOf(path, text, target.lines, CONFINED)) ?? [];
  return [...idleConditionsOf(target, text, own), ...own]
    .map((mutant) => {
      const { line, statementLine } = mutant;
      turns.set(line, (turns.get(line) ?? 0) + 1);
      const rank = survivors.has(mutant.id)
        ? 0
        : (turns.get(line) as number) + (gaps.has(line) || gaps.has(statementLine) ? 0 : 3);
      return { mutant, rank };
    })
    .sort((one, other) => one.rank - other.rank)
    .slice(0, MAX_MUTANTS)
    .map(({ mutant }) => mutant);
}

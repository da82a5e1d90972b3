import { RUNNERS } from '../../runners/runners.ts';
import { isWithin } from '../../system/paths.ts';
import type { Scope } from '../../targets/scope.ts';
import { type Target, targetName } from '../../targets/target.ts';
import { type Baseline, heldUpBy } from '../baseline/baseline.ts';
import { type DrainContext, type SuiteContext, note } from '../context.ts';
import { suiteName } from '../copy/measuring.ts';
import { chooseSkips } from '../skips/choose-skips.ts';
import { type DrainTask, isOpen, newTask, uncollected } from '../task.ts';
import { whyUnloadable } from './loadable.ts';
import { lookAtNamed, withUndoneFixes } from './look.ts';
import { beyondPatience, patienceWith } from './patience.ts';
import { shortlistOf } from './shortlist.ts';
import { StandIns } from './stand-ins.ts';
import { withTier } from './tier.ts';
import { whyTwin } from './twins.ts';

export interface DrainPlan {
  /** Those that were asked for, and then the first stand-ins. Some may have a stop already. */
  tasks: DrainTask[];
  /** Test files whose skipped tests are to be tried. They need no generator. */
  skips: DrainTask[];
  standIns?: StandIns;
}

export async function choose(context: SuiteContext, baseline: Baseline): Promise<DrainPlan> {
  const { project, suites } = context;
  const { snapshot } = baseline;
  await lookAtNamed(context, baseline);
  context.reporter.step('Ranking the targets');
  const { targets, scopes, count, reserve, isNamed, isOurs, ...shortlist } = await shortlistOf(context, snapshot);
  for (const target of [...shortlist.asked, ...reserve].filter(({ test_file }) => !snapshot.fileAt(test_file))) {
    const suite = suites.suiteOf(target.test_file);
    if (suite)
      target.test_file =
        RUNNERS[suite.runner].placeFor?.(suite, target.test_file, project.repository.root) ?? target.test_file;
  }
  const asked: DrainTask[] = [];
  for (const target of shortlist.asked) {
    const own = scopes.filter(({ path, symbols }) => path === target.file && symbols?.[0] === target.symbol);
    const focus = own.flatMap(({ line }) => line ?? []);
    asked.push(await assign(context, baseline, focus.length > 0 ? { ...target, focus } : target, isNamed(target)));
  }
  const standIns = new StandIns(reserve, isOurs, (target) => assign(context, baseline, target, false));
  // Every shard draws the same targets and keeps its own share, so together they miss none.
  const tasks = [...asked, ...(await standIns.drawFor(asked.filter(({ stop }) => stop)))].filter(({ target }) =>
    isOurs(target),
  );
  const free = count - tasks.filter(({ named, stop }) => named || !stop).length;
  const skips = chooseSkips(context, baseline, { scopes, free, vacant: standIns.vacant.splice(0), isOurs });
  if (targets.length + skips.length === 0) explainNothing(context, baseline, scopes);
  const open = tasks.filter(isOpen);
  if (open.length + skips.length === 0) stopIfInDoubt(baseline, scopes);
  for (const { suite } of open.filter((each) => each.suite.fallback)) {
    note(context, `The project names no test runner that heal knows, so the new tests use ${suiteName(suite)}.`);
  }
  return { tasks, skips, standIns };
}

async function assign(context: SuiteContext, baseline: Baseline, target: Target, named: boolean): Promise<DrainTask> {
  const { project, generator, suites } = context;
  const { runs, snapshot } = baseline;
  const own = [target.test_file, target.file].map((file) => suites.suiteOf(file));
  const measurers = [...runs].filter(([, run]) => run.coverage?.has(target.file)).map(([suite]) => suite);
  const suite = own.find((each) => each && runs.has(each)) ?? measurers[0] ?? [...runs.keys()][0];
  if (!suite) throw new Error(`No suite measured ${target.file}`);
  const task = newTask(await withUndoneFixes(context, baseline, target), suite, named);
  const reason =
    (named ? undefined : await whyTwin(context, baseline, suite, target)) ??
    (await generator.declines?.(target, { project, snapshot })) ??
    beyondPatience(target, runs.get(suite)?.milliseconds ?? 0, patienceWith(generator, named));
  const hidden = context.hidden([target.test_file]);
  if (hidden) return { ...task, stop: hidden };
  if (!own.includes(suite)) return { ...task, stop: uncollected(target.test_file) };
  if (reason !== undefined) return { ...task, stop: { reason: 'cannot_test', detail: reason } };
  const detail = await whyUnloadable(context, suite, runs.get(suite), target);
  return detail ? { ...task, stop: { reason: 'no_runner', detail } } : withTier(context, snapshot, task);
}

/** That no gap is known in a file that was not measured is not "nothing to do". */
function stopIfInDoubt({ doubts }: Baseline, scopes: Scope[]): void {
  for (const [file, broken] of doubts) if (scopes.some(({ path }) => isWithin(path, file))) throw heldUpBy(broken);
}

function explainNothing(context: DrainContext, { snapshot, runs }: Baseline, scopes: Scope[]): void {
  for (const { path, symbols } of scopes) {
    const file = snapshot.fileAt(path);
    if (!file) continue;
    if (file.role !== 'source') note(context, `${file.path} is not production code.`);
    else if (file.coverage) note(context, `${targetName(path, symbols?.[0] ?? null)} has no gap that is worth a test.`);
    else if ([...runs.values()].some((run) => run.excludes?.(file.path))) {
      note(context, `The project's coverage settings leave out ${file.path}, so its gaps are unknown.`);
    } else note(context, `${file.path} could not be measured, so its gaps are unknown.`);
  }
}

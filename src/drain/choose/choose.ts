import { RUNNERS } from '../../runners/runners.ts';
import { isWithin } from '../../system/paths.ts';
import type { Scope } from '../../targets/scope.ts';
import { type Target, targetName } from '../../targets/target.ts';
import { type Assignment, conclude, reportFor } from '../assignment.ts';
import { suiteName } from '../copy/measuring.ts';
import { beyondPatience, patienceWith } from './patience.ts';
import { type Session, note } from '../context.ts';
import { chooseSkips } from '../skips/choose-skips.ts';
import { StandIns } from './stand-ins.ts';
import { settleTier } from './settle-tier.ts';
import { wishesOf } from './wishes.ts';
import { type Baseline, type Site, heldUpBy } from '../baseline/baseline.ts';
import { whyUnloadable } from './loadable.ts';

export interface Choice {
  chosen: Assignment[];
  /** Test files whose skipped tests are to be tried. They need no generator. */
  skips: Assignment[];
  /** Stand-ins for the `vacated` targets of a batch that has ended. `isLast` says that no other batch is to come. */
  replace(batch: Assignment[], vacated: Assignment[], isLast: boolean): Promise<Assignment[]>;
}

export async function choose(site: Site, baseline: Baseline): Promise<Choice> {
  const { session, suites } = site;
  const { project, document } = session;
  const { snapshot } = baseline;
  session.audience.step('Ranking the targets');
  const { targets, scopes, count, reserve, isNamed, isOurs, ...wishes } = await wishesOf(session, snapshot);
  for (const target of [...wishes.asked, ...reserve].filter(({ test_file }) => !snapshot.fileAt(test_file))) {
    const suite = suites.suiteOf(target.test_file);
    if (suite)
      target.test_file =
        RUNNERS[suite.runner].placeFor?.(suite, target.test_file, project.repository.root) ?? target.test_file;
  }
  const asked: Assignment[] = [];
  for (const target of wishes.asked) asked.push(await assign(site, baseline, target, isNamed(target)));
  const standIns = new StandIns(reserve, (target) => assign(site, baseline, target, false));
  for (const assignment of asked.filter(({ report }) => report.reason)) standIns.vacate(assignment);
  const enter = (assignments: Assignment[]): void => {
    document.targets.push(...assignments.map(({ report }) => report));
    document.passed_over = standIns.passedOver
      .filter(({ target }) => isOurs(target))
      .map(({ report: { target, rank, reason, detail } }) => ({ target, rank, reason, detail }));
    document.blocked_by = standIns.commonCause;
  };
  // Every shard draws the same targets and keeps its own share, so together they miss none.
  const all = [...asked, ...(await standIns.draw(() => true))].filter(({ target }) => isOurs(target));
  const free = count - all.filter(({ named, report }) => named || !report.reason).length;
  const skips = chooseSkips(session, suites, baseline, { scopes, free, vacant: standIns.vacant.splice(0), isOurs });
  enter([...all, ...skips]);
  if (targets.length + skips.length === 0) explainNothing(session, baseline, scopes);
  const chosen = all.filter(({ report }) => !report.reason);
  if (chosen.length + skips.length === 0) stopIfInDoubt(baseline, scopes);
  for (const { suite } of chosen.filter((each) => each.suite.fallback)) {
    note(session, `The project names no test runner that heal knows, so the new tests use ${suiteName(suite)}.`);
  }
  return {
    chosen,
    skips: skips.filter(({ report }) => !report.reason),
    async replace(batch, vacated, isLast) {
      for (const assignment of vacated) standIns.vacate(assignment);
      const next = await standIns.draw(isOurs, standIns.learn(batch, isLast));
      enter(next);
      return next;
    },
  };
}

async function assign(site: Site, { runs, snapshot }: Baseline, target: Target, named: boolean): Promise<Assignment> {
  const { session, suites } = site;
  const { project, generator } = session;
  const own = [target.test_file, target.file].map((file) => suites.suiteOf(file));
  const measurers = [...runs].filter(([, run]) => run.coverage?.has(target.file)).map(([suite]) => suite);
  const suite = own.find((each) => each && runs.has(each)) ?? measurers[0] ?? [...runs.keys()][0];
  if (!suite) throw new Error(`No suite measured ${target.file}`);
  const report = reportFor(target, suite);
  const reason =
    (await generator.declines?.(target, { project, snapshot })) ??
    beyondPatience(target, runs.get(suite)?.milliseconds ?? 0, patienceWith(generator, named));
  const hidden = session.hidden([target.test_file]);
  if (hidden) Object.assign(report, hidden);
  else if (!own.includes(suite)) conclude(report, 'no_runner', `No suite that ran would collect ${target.test_file}.`);
  else if (reason !== undefined) conclude(report, 'cannot_test', reason);
  const unloadable = !report.reason && (await whyUnloadable(site, suite, runs.get(suite), target));
  if (unloadable) conclude(report, 'no_runner', unloadable);
  const assignment: Assignment = { target, suite, named, report, paths: new Set(), failing: [] };
  if (!report.reason) await settleTier(session, suites, snapshot, assignment);
  return assignment;
}

/** That no gap is known in a file that was not measured is not "nothing to do". */
function stopIfInDoubt({ doubts }: Baseline, scopes: Scope[]): void {
  for (const [file, broken] of doubts) if (scopes.some(({ path }) => isWithin(path, file))) throw heldUpBy(broken);
}

function explainNothing(session: Session, { snapshot, runs }: Baseline, scopes: Scope[]): void {
  for (const { path, symbols } of scopes) {
    const file = snapshot.fileAt(path);
    if (!file) continue;
    if (file.role !== 'source') note(session, `${file.path} is not production code.`);
    else if (file.coverage) note(session, `${targetName(path, symbols?.[0] ?? null)} has no gap that is worth a test.`);
    else if ([...runs.values()].some((run) => run.excludes?.(file.path))) {
      note(session, `The project's coverage settings leave out ${file.path}, so its gaps are unknown.`);
    } else note(session, `${file.path} could not be measured, so its gaps are unknown.`);
  }
}

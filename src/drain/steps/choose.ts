import { createHash } from 'node:crypto';
import { assess } from '../../findings/assess.ts';
import { RUNNERS } from '../../runners/runners.ts';
import { isWithin } from '../../system/paths.ts';
import { counted } from '../../system/wording.ts';
import { rankTargets } from '../../targets/rank.ts';
import type { Scope } from '../../targets/scope.ts';
import { type Target, targetName } from '../../targets/target.ts';
import { type Assignment, conclude, reportFor } from '../assignment.ts';
import { suiteName } from '../measuring.ts';
import { beyondPatience, patienceWith } from '../patience.ts';
import type { Shard } from '../request.ts';
import { type Session, note } from '../session.ts';
import { chooseSkips } from '../skips/choose-skips.ts';
import { settleTier } from '../tiers/settle-tier.ts';
import { type Baseline, type Site, heldUpBy } from './baseline.ts';
import { whyUnloadable } from './loadable.ts';

export interface Choice {
  chosen: Assignment[];
  /** Test files whose skipped tests are to be tried. They need no generator. */
  skips: Assignment[];
  /** The next best target, for one that the generator turned out unable to test. */
  replace(declined: Assignment): Promise<Assignment[]>;
}

/** Of the targets that were passed over unnamed, this many are reported. */
const MOST_PASSED_OVER = 5;
/** A file in which the generator has tried and declined this many targets waits behind the others. */
const DECLINES_PER_FILE = 3;

export async function choose(site: Site, baseline: Baseline): Promise<Choice> {
  const { session, suites } = site;
  const { project, request, journal, document } = session;
  const { snapshot } = baseline;
  session.audience.step('Ranking the targets');
  const ranking = await rankTargets(project, snapshot, assess(project, snapshot), {
    ...request,
    folder: request.from,
    top: undefined,
  });
  const isNamed = ({ file, symbol }: Target): boolean =>
    ranking.scopes.some(({ path, symbols }) => path === file && symbols?.length === 1 && symbols[0] === symbol);
  for (const target of ranking.targets.filter(({ test_file }) => !snapshot.fileAt(test_file))) {
    const suite = suites.suiteOf(target.test_file);
    if (suite)
      target.test_file =
        RUNNERS[suite.runner].placeFor?.(suite, target.test_file, project.repository.root) ?? target.test_file;
  }
  const isOurs = (target: Target): boolean => isInShard(target, request.shard);
  const reserve = ranking.targets.filter((target) => !isNamed(target));
  const passedOver: Assignment[] = [];
  const draw = async (count: number, isWanted: (target: Target) => boolean): Promise<Assignment[]> => {
    const drawn: Assignment[] = [];
    for (let target; drawn.length < count && (target = reserve.shift());) {
      const assignment = isWanted(target) && (await assign(site, baseline, target, false));
      if (assignment) (assignment.report.reason ? passedOver : drawn).push(assignment);
    }
    return drawn;
  };

  const { resumedTargets } = journal;
  const isLeft = ({ target }: Target): boolean => resumedTargets?.includes(target) ?? true;
  const named: Assignment[] = [];
  for (const target of ranking.targets.filter((each) => isNamed(each) && isLeft(each))) {
    named.push(await assign(site, baseline, target, true));
  }
  // Every shard draws the same targets and keeps its own share, so together they miss none.
  const count = resumedTargets?.length ?? request.top ?? project.config.tests.top;
  const all = [...named, ...(await draw(count - named.length, isLeft))].filter(({ target }) => isOurs(target));
  const skipped = passedOver.filter(({ target }) => isOurs(target));
  const skips = chooseSkips(session, suites, baseline, { scopes: ranking.scopes, free: count - all.length, isOurs });
  document.targets.push(...[...all, ...skips, ...skipped.slice(0, MOST_PASSED_OVER)].map(({ report }) => report));
  if (skipped.length > MOST_PASSED_OVER) {
    note(session, `${counted(skipped.length - MOST_PASSED_OVER, 'more target')} could not be tested either.`);
  }
  if (ranking.targets.length + skips.length === 0) explainNothing(session, baseline, ranking.scopes);
  const chosen = all.filter(({ report }) => !report.reason);
  if (chosen.length + skips.length === 0) stopIfInDoubt(baseline, ranking.scopes);
  for (const { suite } of chosen.filter((each) => each.suite.fallback)) {
    note(session, `The project names no test runner that heal knows, so the new tests use ${suiteName(suite)}.`);
  }
  const declinedIn: string[] = [];
  return {
    chosen,
    skips: skips.filter(({ report }) => !report.reason),
    async replace(declined) {
      declinedIn.push(declined.target.file);
      if (declinedIn.filter((file) => file === declined.target.file).length === DECLINES_PER_FILE) {
        const isThere = ({ file }: Target): number => Number(file === declined.target.file);
        reserve.sort((a, b) => isThere(a) - isThere(b));
      }
      const next = declined.named ? [] : await draw(1, isOurs);
      document.targets.push(...next.map(({ report }) => report));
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
    (await generator.declines?.(target, { project, snapshot, suite })) ??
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

/** By a hash of the test file alone, so that a target's shard depends on nothing else in the repository. */
function isInShard({ test_file }: Pick<Target, 'test_file'>, shard: Shard | undefined): boolean {
  return !shard || createHash('sha256').update(test_file).digest().readUInt32BE() % shard.count === shard.index - 1;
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

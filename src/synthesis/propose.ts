// The built-in generator has two ways to a test: to call the code from nothing, and to edit the project's own tests.
import type { Brief } from '../generators/brief.ts';
import type { CallPlace, CallResult } from '../generators/generator.ts';
import { parseFile } from '../languages/parse.ts';
import type { Target } from '../targets/target.ts';
import { undoneFixesOf } from '../verify/mutants/gap-mutants.ts';
import { applyMutant } from '../verify/mutants/mutants.ts';
import { amplify } from './amplify/amplify.ts';
import { writeFromDocs } from './documented.ts';
import { generate, mutantsFor } from './generate.ts';
import { type OtherVersion, withVersions } from './harness/versions.ts';
import { hasTests, type ReadSource, readSource } from './languages/table.ts';
import { CannotTest } from './model/subject.ts';

/** A reason for declining is a clause. */
type Proposed = CallResult & Required<Pick<CallResult, 'declined'>>;
type Way = (targets: Target[]) => Promise<Proposed>;

const declining = (targets: Target[], reason: string): Proposed => ({
  declined: targets.map(({ target }) => ({ target, reason })),
  unloadable: true,
});

/** Plain functions are called first. Code that needs a setting starts from the tests, and the other way gets what is left. */
export async function propose(brief: Brief, place: CallPlace, deadline: number): Promise<Proposed> {
  const targets = [brief.target, ...brief.more_targets];
  const read = await readSource(place.tree.root, brief.target.file, place);
  if (!read) return declining(targets, 'its file cannot be read');
  const { scratch } = place;
  const byCalls: Way = (some) => {
    const call = (): Promise<Proposed> =>
      called(read, { ...brief, target: some[0] as Target, more_targets: some.slice(1) }, place, deadline);
    return scratch?.withoutSecrets(call) ?? call();
  };
  if (!scratch || brief.specification || !hasTests(read, place)) return attempted(byCalls, targets);
  const onlyFile = brief.test_file_only ? brief.test_file : undefined;
  const byEdits: Way = (some) =>
    amplify({ ...read, targets: some, maxTests: brief.max_tests, onlyFile, deadline }, place, scratch);

  const isPlain = (target: Target): boolean => !target.label && !read.sideEffectOf(target) && !read.doubtAbout(target);
  const isIn = ({ declined }: Proposed, { target }: Target): boolean => declined.some((each) => each.target === target);
  const first = await attempted(byCalls, targets.filter(isPlain));
  const second = await attempted(
    byEdits,
    targets.filter((target) => !isPlain(target) || isIn(first, target)),
  );
  const third = await attempted(
    byCalls,
    targets.filter((target) => isIn(second, target) && !isPlain(target) && !target.label && !read.sideEffectOf(target)),
  );
  const all = [first, second, third];
  const tests = all.flatMap((each) => each.tests ?? []);
  const reasonFor = (target: Target): string => {
    const reach = read.sideEffectOf(target);
    const own = all.flatMap(({ declined }) => declined.filter((each) => each.target === target.target));
    return [...new Set([...(reach ? [`it reaches ${reach}`] : []), ...own.map(({ reason }) => reason)])].join('; ');
  };
  return {
    tests,
    suspicions: all.flatMap((each) => each.suspicions ?? []),
    declined: targets
      .filter(({ target }) => !tests.some((test) => test.target === target))
      .map((target) => ({ target: target.target, reason: reasonFor(target) })),
    ...(second.unloadable && (first.unloadable || third.unloadable) && { unloadable: true }),
  };
}

async function attempted(way: Way, targets: Target[]): Promise<Proposed> {
  try {
    return targets.length > 0 ? await way(targets) : { declined: [] };
  } catch (error) {
    if (!(error instanceof CannotTest)) throw error;
    return declining(targets, error.message);
  }
}

function unlessCannotTest(error: unknown): undefined {
  if (!(error instanceof CannotTest)) throw error;
}

async function called(
  { part, file, needs }: ReadSource,
  brief: Brief,
  place: CallPlace,
  deadline: number,
): Promise<Proposed> {
  const targets = [brief.target, ...brief.more_targets];
  const mutants = await Promise.all(targets.map((target) => mutantsFor(target, file)));
  const distinct = new Map(mutants.flat().map((mutant) => [mutant.id, mutant]));
  const plain = { ...(await part.open(brief, file, [...distinct.values()], place)), needs };
  const versions = new Map<string, OtherVersion>();
  for (const fix of targets.flatMap((target) => undoneFixesOf(target, file.text))) {
    const old = versions.has(fix.id) ? undefined : await parseFile(file.path, applyMutant(file.text, fix));
    const subject = old && (await part.open(brief, old, [], place).catch(unlessCannotTest));
    if (subject) versions.set(fix.id, { subject, line: fix.line });
  }
  const subject = withVersions(plain, versions);
  const task = { subject, file, targets, mutants, brief, deadline, progress: place.progress };
  return (brief.specification ? writeFromDocs : generate)(task).finally(subject.close);
}

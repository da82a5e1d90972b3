import type { Suite } from '../../runners/runner.ts';
import type { DrainTask } from '../task.ts';
import { type Proposal, type ProposedTest, keepOnly } from './proposal.ts';

/** The tests of these targets, with their fixtures and helpers, and with any test that cannot be parted from them. */
export async function shareOf(proposal: Proposal, tasks: DrainTask[]): Promise<Proposal> {
  const own = proposal.tests.filter((test) => tasks.some(({ target }) => target.target === test.target));
  const isTied = (test: ProposedTest): boolean => !test.lines && own.some(({ file }) => file === test.file);
  const { edits, tests } = await keepOnly(proposal, (test) => own.includes(test) || isTied(test));
  const served = tasks.filter(({ target }) => own.some((test) => test.target === target.target));
  return { edits: edits.filter(({ path }) => served.some(({ paths }) => paths.has(path))), tests };
}

/** `share`, which is that of the `earlier` targets, with one more target's. Only that one's files are cut again. */
export async function widened(
  share: Proposal,
  whole: Proposal,
  earlier: DrainTask[],
  added: DrainTask,
): Promise<Proposal> {
  const part = ({ edits, tests }: Proposal, inside: boolean): Proposal => ({
    edits: edits.filter(({ path }) => added.paths.has(path) === inside),
    tests: tests.filter(({ file }) => added.paths.has(file) === inside),
  });
  if (!whole.tests.some(({ target }) => target === added.target.target)) return share;
  const [rest, own] = [part(share, false), await shareOf(part(whole, true), [...earlier, added])];
  return { edits: [...rest.edits, ...own.edits], tests: [...rest.tests, ...own.tests] };
}

/** The proposal's tests that this suite runs. */
export function testsOfSuite({ tests }: Proposal, tasks: DrainTask[], suite: Suite): ProposedTest[] {
  const targets = tasks.filter((each) => each.suite === suite).map(({ target }) => target.target);
  return tests.filter(({ target }) => targets.includes(target));
}

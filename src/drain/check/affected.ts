// Where a suite's files cannot reach each other, only the files with new tests run again.
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import picomatch from 'picomatch';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { mergeCoverage } from '../../coverage/merge.ts';
import type { IsolationRules } from '../../languages/language.ts';
import { isolationUnder } from '../../languages/project-files.ts';
import { unquoted } from '../../runners/javascript/shell.ts';
import type { Suite } from '../../runners/runner.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { counted } from '../../system/wording.ts';
import { filesOf } from '../../verify/proof/results.ts';
import type { RunContext } from '../context.ts';
import { type MeasuredRun, measure, suiteName, timeLimitAfter } from '../copy/measuring.ts';
import type { Proposal, ProposedTest } from '../proposals/proposal.ts';
import { harmsOf } from './harms.ts';

/** Two short runs take the place of one, which pays for a slow suite, or one that starts many processes. */
const SLOW_MS = 8000;
const MANY = { files: 10, ms: 2000 };

/** A run of the edited test files as they were. */
export interface Control {
  files: string[];
  run: Promise<MeasuredRun | undefined>;
}

/** It needs nothing from the formatter or the linters, so in another copy it can run beside them. */
export function startControl(
  context: RunContext,
  [suite, before]: [Suite, MeasuredRun],
  proposal: Proposal,
  own: ProposedTest[],
): Control | undefined {
  const files = editedFilesOf(context, [suite, before], proposal, own);
  if (!files?.length) return undefined;
  // The line of progress belongs to the tools meanwhile.
  const reporter = { ...context.reporter, detail: () => undefined };
  return {
    files,
    run: measure({ ...context, reporter }, suite, [], timeLimitAfter(before), files).catch(() => undefined),
  };
}

/** The suite's run with the new tests. Undefined where that takes the whole suite, as it does after any harm. */
export async function checkAffected(
  context: RunContext,
  [suite, before]: [Suite, MeasuredRun],
  proposal: Proposal,
  own: ProposedTest[],
  started: Control | undefined,
): Promise<MeasuredRun | undefined> {
  // No two runs of the same tests overlap.
  const early = await started?.run;
  const old = editedFilesOf(context, [suite, before], proposal, own);
  if (!old) return undefined;
  const files = filesOf(own);
  context.reporter.step(`Running the ${counted(files.length, 'file')} with new tests (${suiteName(suite)})`);
  const limit = timeLimitAfter(before) + own.length * 5000;
  const run = await measure(context, suite, proposal.edits, limit, files);
  const { edits: left } = await context.bench.changes();
  // What a test leaves in the tree, another file may read.
  if (left.some((edit) => !proposal.edits.some((each) => each.path === edit.path))) return undefined;
  const none = { ...before, tests: [], loadErrors: [], coverage: new Map(), altered: [] };
  const known = old.length === 0 ? none : isDeepStrictEqual(started?.files, old) && early;
  const control = known || (await measure(context, suite, [], limit, old));
  if (!control.coverage || harmsOf(control, run, own).length > 0) return undefined;
  const gains = withGains(before, control.coverage, run);
  // An exact count is worth a short wait.
  if (gains.isRough && before.milliseconds < SLOW_MS) return undefined;
  const tests = [...before.tests.filter(({ file }) => !files.includes(file)), ...run.tests];
  return { ...before, ...gains, tests, storedIn: undefined };
}

/** Of the files with new tests, those that had tests before. Undefined where the whole suite is to run. */
function editedFilesOf(
  context: RunContext,
  [suite, { tests, milliseconds }]: [Suite, MeasuredRun],
  proposal: Proposal,
  own: ProposedTest[],
): string[] | undefined {
  const files = filesOf(own);
  const known = filesOf(tests);
  const old = files.filter((file) => known.includes(file));
  const isDear = milliseconds >= (known.length >= MANY.files ? MANY.ms : SLOW_MS);
  if (!isDear || old.length * 2 >= known.length) return undefined;
  const isCollected = files.every((file) => old.includes(file) || isCollectedLike(suite, known, file));
  const rules = isCollected && isolationUnder(suite.runner);
  return rules && isIsolated(context, suite, rules) && areLeaves(context, suite, rules, proposal) ? old : undefined;
}

function isIsolated({ services, bench }: RunContext, suite: Suite, rules: IsolationRules): boolean {
  if (services || bench.scratch.servers.length > 0) return false;
  const { args, nodeFlags } = suite.invocation;
  const named = args.map((word) => path.posix.join(suite.folder, unquoted(word).replace(/^-.*?=/, '')));
  const settings = suite.repoFiles.filter(
    (file) => rules.settings.test(file) || (named.includes(file) && !suite.isTest(file)),
  );
  const texts = settings.map((file) => readTextOrEmpty(bench.scratch.root, file));
  return ![...args, ...nodeFlags, ...texts].some(rules.sharesState);
}

/** Whether every edited file holds new tests, and no other test code names one of them. */
function areLeaves({ bench }: RunContext, suite: Suite, rules: IsolationRules, { edits, tests }: Proposal): boolean {
  const files = filesOf(tests);
  if (edits.some((edit) => !files.includes(edit.path))) return false;
  const names = files.map((file) => `/${path.posix.parse(file).name}`);
  return !suite.repoFiles.filter(suite.isTest).some((other) => {
    const paths = rules.pathsIn(readTextOrEmpty(bench.scratch.root, other));
    return paths.some((each) => names.some((name) => each.endsWith(name)));
  });
}

/** A runner runs a file that it is given, though the project's script might pass it over. */
function isCollectedLike({ folder, invocation }: Suite, known: string[], file: string): boolean {
  const kindOf = (each: string): string =>
    `${path.posix.dirname(each)}/${path.posix.basename(each).replace(/^[^.]*/, '')}`;
  const patterns = invocation.args.map(unquoted).filter((word) => word !== '' && !word.startsWith('-'));
  const matchesOf = (each: string): string => {
    const local = path.posix.relative(folder, each);
    return patterns.map((word) => local.includes(word) || picomatch.isMatch(local, word)).join();
  };
  return known.some((other) => kindOf(other) === kindOf(file) && matchesOf(other) === matchesOf(file));
}

/** Branches are only counted, so where both runs take some of a line's, their sum is not known. */
function withGains(
  before: MeasuredRun,
  control: Map<string, FileCoverage>,
  run: MeasuredRun,
): Pick<MeasuredRun, 'coverage' | 'isRough'> {
  const coverage = new Map(before.coverage);
  let isRough = before.isRough ?? false;
  for (const [file, now] of [...(run.coverage ?? [])].filter(([, { hitLines }]) => hitLines.length > 0)) {
    const earlier = coverage.get(file);
    coverage.set(file, earlier?.hitLines.length ? mergeCoverage([earlier, now]) : now);
    isRough ||= now.branches.some(({ line, found, hit }) => {
      const [bySuite, byOwnFiles] = [takenOn(earlier, line), takenOn(control.get(file), line)];
      return hit > byOwnFiles && bySuite > byOwnFiles && Math.max(hit, bySuite) < found;
    });
  }
  return { coverage, isRough };
}

function takenOn(coverage: FileCoverage | undefined, line: number): number {
  return coverage?.branches.find((branch) => branch.line === line)?.hit ?? 0;
}

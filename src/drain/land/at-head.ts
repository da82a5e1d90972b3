// New tests are proved against the working tree, but a commit holds them with the code of HEAD.
import fs from 'node:fs';
import path from 'node:path';
import { isInstalled } from '../../languages/project-files.ts';
import type { SuiteRun } from '../../runners/result.ts';
import { runSuite } from '../../runners/run.ts';
import type { Suite } from '../../runners/runner.ts';
import { isSecretFile } from '../../runners/secrets/files.ts';
import { CANCELLED, cancellable } from '../../system/cancellation.ts';
import { undefinedOnHealError } from '../../system/errors.ts';
import { readBytesIfPresent, statIfPresent } from '../../system/files.ts';
import { git, gitBytes, splitFields } from '../../system/git.ts';
import { toRepoPath } from '../../system/paths.ts';
import { filesOf, resultsOf } from '../../verify/proof/results.ts';
import { rewrite } from '../../verify/proof/rewrite.ts';
import type { RunContext } from '../context.ts';
import { countingTests, timeLimitAfter } from '../copy/measuring.ts';
import { type Proposal, isKept } from '../proposals/proposal.ts';
import type { Unsettled } from './unsettled.ts';

/** Every clone has its own of these, as of its env and key files, and tests must not run without them. */
const isLocal = (file: string): boolean => /(^|\/)\.heal\//.test(file) || isInstalled(file);
const SUBMODULE = '160000';
const LIMIT_FOR_EACH_TEST_MS = 60_000;
const MOST_NAMED = 3;

interface Version {
  file: string;
  /** Undefined for a file that does not exist. */
  bytes?: Buffer | undefined;
  mode?: number | undefined;
}

/** Why HEAD with the parcel in it would be red. The parcel's own files must be as in HEAD. */
export async function redAtHead(
  context: RunContext,
  suite: Suite,
  parcel: Proposal,
  now: Unsettled,
  committed: Set<string>,
): Promise<string | undefined> {
  const { bench } = context;
  const { root } = context.project.repository;
  const passing = parcel.tests.filter((test) => isKept(test) && test.record.reason !== 'red');
  const own = new Set(parcel.edits.map((edit) => edit.path));
  const differing = (await differingFiles(root, context.start ?? now, now)).filter(
    (file) => !own.has(file) && !isLocal(file) && !isSecretFile(file),
  );

  // The drain's own commits were checked together with these tests.
  const foreign = differing.filter((file) => !committed.has(file));
  if (passing.length === 0 || foreign.length === 0) return undefined;

  const modes = await modesIn(root, now.head);
  const submodule = foreign.find((file) => modes.get(file) === SUBMODULE);
  if (submodule !== undefined) return `the submodule ${submodule} is not as in HEAD, and they may depend on that.`;
  context.reporter.step('Trying the new tests without your uncommitted changes');
  await bench.show(parcel.edits);
  const versions: Version[] = [];
  for (const file of differing.filter((each) => isPlainIn(bench.scratch.root, each))) {
    const mode = modes.get(file);
    if (mode === undefined) versions.push({ file });
    else if (mode.startsWith('100')) {
      const bytes = await gitBytes(root, ['cat-file', '--filters', `${now.head}:${file}`]);
      versions.push({ file, bytes, mode: parseInt(mode.slice(-3), 8) });
    }
  }
  const request = {
    files: filesOf(passing),
    timeoutMs: timeLimitAfter(undefined) + passing.length * LIMIT_FOR_EACH_TEST_MS,
    onProgress: countingTests(context),
  };
  const run = await cancellable(context.timeBudget.signal, () =>
    withVersions(context, versions, () => runSuite(bench.scratch, suite, request)),
  );
  if (run === CANCELLED) {
    context.reporter.emit({ type: 'out_of_time' });
    return 'no time was left to try them without your uncommitted changes.';
  }
  const red = passing.find((test) => {
    const results = resultsOf(test, run?.tests ?? [], new Set());
    return results.length === 0 || results.some(({ status }) => status === 'failed');
  });
  const named = foreign.slice(0, MOST_NAMED).join(', ') + (foreign.length > MOST_NAMED ? ' and more' : '');
  return red && `"${red.name}" does not pass without your uncommitted changes (${named}). Commit them together.`;
}

/** Wherever the copy, which was made at `start`, may differ from today's HEAD. */
async function differingFiles(root: string, start: Unsettled, now: Unsettled): Promise<string[]> {
  const hasMoved = start.head !== now.head && start.head !== '' && now.head !== '';
  const since = hasMoved ? await git(root, ['diff-tree', '-r', '-z', '--name-only', start.head, now.head]) : '';
  return [...new Set([...start.files, ...now.files, ...splitFields(since)])];
}

async function modesIn(root: string, commit: string): Promise<Map<string, string>> {
  const entries = commit === '' ? [] : splitFields(await git(root, ['ls-tree', '-r', '-z', commit]));
  return new Map(entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.slice(0, SUBMODULE.length)]));
}

/** A regular file or none, with no link on the way that could lead a write out of the copy. */
function isPlainIn(root: string, file: string): boolean {
  const isFolder = (way: string): boolean =>
    !toRepoPath(root, way) ||
    (isFolder(path.dirname(way)) && fs.lstatSync(way, { throwIfNoEntry: false })?.isDirectory() !== false);
  const place = path.join(root, file);
  return isFolder(path.dirname(place)) && fs.lstatSync(place, { throwIfNoEntry: false })?.isFile() !== false;
}

/** Undefined when these versions cannot be built or run. The copy is left as it was. */
async function withVersions(
  { bench: { scratch } }: RunContext,
  versions: Version[],
  run: () => Promise<SuiteRun>,
): Promise<SuiteRun | undefined> {
  const placeOf = (file: string): string => path.join(scratch.root, file);
  const put = (all: Version[]): Promise<string | undefined> => {
    for (const { file, bytes, mode } of all) {
      if (bytes) rewrite(placeOf(file), bytes, mode);
      else fs.rmSync(placeOf(file), { force: true });
    }
    return scratch.build();
  };
  const earlier = versions.map(({ file }) => ({
    file,
    bytes: readBytesIfPresent(placeOf(file)),
    mode: statIfPresent(placeOf(file))?.mode,
  }));
  try {
    return (await put(versions)) === undefined ? await run() : undefined;
  } catch (error) {
    // The runner's own set-up may be part of the uncommitted work.
    return undefinedOnHealError(error);
  } finally {
    await put(earlier);
  }
}

// What a run keeps of each suite, so that a drain need not measure an unchanged tree again.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../config/project.ts';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { RUN_SUITES, type RunRecord, readRunFile } from '../store/runs.ts';
import { unlessThrown } from '../system/errors.ts';
import { readBytesIfPresent, statIfPresent } from '../system/files.ts';
import { listFiles } from '../system/git.ts';
import type { Repository } from '../system/repository.ts';
import type { Failure, SuiteRun } from './result.ts';
import type { Suite } from './runner.ts';
import { isSecretFile } from './secrets/files.ts';
import type { Suites } from './suites.ts';

const FORMAT = 1;
/** Package managers rewrite these with each install. */
const INSTALL_MARKS = ['.package-lock.json', '.modules.yaml', '.yarn-integrity', '.yarn-state.yml'];

export type TimedSuiteRun = SuiteRun & { milliseconds: number };

export interface StoredSuite {
  run: TimedSuiteRun;
  /** See `conditionsOf`. Undefined for a run that may not stand in for a new one. */
  conditions: string | undefined;
  /** See `testsDigestOf`. */
  testsDigest: string;
}

interface Entry extends Pick<Suite, 'runner' | 'folder'>, Omit<StoredSuite, 'run'> {
  run: Pick<TimedSuiteRun, 'outcome' | 'tests' | 'loadErrors' | 'milliseconds' | 'unbuilt'>;
  coverage: [string, FileCoverage][];
  excluded: string[];
}

/** A digest of what a run depends on beside the tree: heal's settings, Node, ignored env files and installs. */
export async function conditionsOf({ repository: { root }, config }: Project): Promise<string> {
  const listed = await listFiles(root, '--others', '--ignored', '--exclude-standard', '--directory');
  // git lists an ignored folder as one entry, and settings may lie at its top.
  const ignored = listed.flatMap((entry) => {
    const names = entry.endsWith('/') ? unlessThrown(() => fs.readdirSync(path.join(root, entry))) : [];
    return [entry, ...(names ?? []).map((name) => entry + name)];
  });
  const installs = ignored
    .filter((entry) => INSTALL_MARKS.includes(path.posix.basename(entry)) || /\/(bin|Scripts)$/.test(entry))
    .map((entry) => statIfPresent(path.join(root, entry))?.mtimeMs);
  return digestOf(root, ignored.filter(isSecretFile), JSON.stringify([config, process.version, installs]));
}

export function testsDigestOf({ root }: Repository, suites: Suites, { runner, folder }: Suite): string {
  const same = suites.withTests().filter((suite) => suite.runner === runner && suite.folder === folder);
  return digestOf(root, same.flatMap(suites.testFilesOf), '');
}

/** The file to save with a run. A failure's words may quote a secret, so only a run that can stand in keeps them. */
export function suitesFile(
  repository: Repository,
  suites: Suites,
  measured: { suite: Suite; run: TimedSuiteRun; conditions: string | undefined }[],
): Record<string, string> {
  const entries = measured.map(({ suite, run, conditions }): Entry => {
    const { outcome, milliseconds } = run;
    const wordless = <Result extends { failure?: Failure; failedAttempt?: Failure }>(result: Result): Result =>
      conditions === undefined
        ? {
            ...result,
            failedAttempt: undefined,
            failure: result.failure && { category: result.failure.category, message: '' },
          }
        : result;
    const [tests, loadErrors] = [run.tests.map(wordless), run.loadErrors.map(wordless)];
    return {
      runner: suite.runner,
      folder: suite.folder,
      conditions,
      testsDigest: testsDigestOf(repository, suites, suite),
      run: { outcome, tests, loadErrors, milliseconds, unbuilt: run.unbuilt },
      coverage: [...(run.coverage ?? [])].filter(([file]) => suites.isSource(file)),
      excluded: suites.sourcesOf(suite).filter((file) => run.excludes?.(file)),
    };
  });
  return { [RUN_SUITES]: JSON.stringify({ version: FORMAT, suites: entries }) };
}

/** Undefined where the run did not measure the suite, or its file is damaged or of another format. */
export function storedSuite(repository: Repository, { id }: RunRecord, suite: Suite): StoredSuite | undefined {
  return unlessThrown(() => {
    const file = JSON.parse(readRunFile(repository, id, RUN_SUITES) ?? '') as { version: number; suites: Entry[] };
    const entry = file.suites.find(({ runner, folder }) => runner === suite.runner && folder === suite.folder);
    if (file.version !== FORMAT || !entry) return undefined;
    const { run, coverage, excluded, conditions, testsDigest } = entry;
    const excludes = (source: string): boolean => excluded.includes(source);
    return { conditions, testsDigest, run: { ...run, output: '', coverage: new Map(coverage), excludes } };
  });
}

export function digestOf(root: string, files: string[], more: string): string {
  const hash = createHash('sha256').update(more);
  for (const file of files.filter((each) => statIfPresent(path.join(root, each))?.isFile())) {
    // What heal cannot read, the tests could not read either.
    hash.update(`\0${file}\0`).update(unlessThrown(() => readBytesIfPresent(path.join(root, file))) ?? '');
  }
  return hash.digest('hex').slice(0, 16);
}

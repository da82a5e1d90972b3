// A copy of the working tree, outside the repository, in which anything may be written and run.
import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../../config/project.ts';
import { HealError } from '../../system/errors.ts';
import { entryAt } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import { createTemporaryFolder } from '../../system/temporary-folder.ts';
import { cargoEnvironment } from '../cargo/target.ts';
import { type Confinement, openConfinement } from '../confinement/confinement.ts';
import { Sandbox, createLayout } from '../confinement/sandbox.ts';
import type { Layout } from '../confinement/way.ts';
import { endOfOutput } from '../output.ts';
import type { Tree } from '../runner.ts';
import { type Contents, listContents } from './contents.ts';
import { fill } from './fill.ts';
import { mirrorGit } from './git-mirror.ts';
import { type Backup, keepWork } from './restore.ts';

const SETUP_LIMIT_MS = 30 * 60_000;

export interface Scratch extends Tree {
  cache: string;
  /** A folder that no confined program can write to. */
  vault: string;
  sandbox: Sandbox;
  confinement: Confinement;
  /** The servers that the tests may use, in words. No confinement protects their data. */
  servers: string[];
  hasSetup: boolean;
  /** Runs `tests.setup` again, if there is one. Gives the end of its output when it fails. */
  build(hasMutant?: boolean): Promise<string | undefined>;
  /** Runs `work` while the copy lacks the user's secrets and ignored data. */
  withoutSecrets<Result>(work: () => Promise<Result>): Promise<Result>;
  /** Remembers the work files as they are now, in case a mutant deletes them. */
  backUp(): Backup;
  remove(): void;
}

/** Copies the tree and runs `tests.setup` there. The copy goes when heal ends, if `remove` has not been called. */
export async function createScratch(project: Project, given?: Confinement, withData = true): Promise<Scratch> {
  const { repository, config } = project;
  const { setup, copy } = config.tests;
  const confinement = given ?? (await openConfinement(project));
  const home = createTemporaryFolder(repository.root);
  const layout = createLayout(repository, home.path);
  const { root, origin, cache, vault } = layout;
  const sandbox = new Sandbox(confinement, layout);
  const tree = { root, origin, cache, sandbox };
  const build = async (hasMutant = false): Promise<string | undefined> => {
    if (setup === undefined) return undefined;
    const options = { cwd: sandbox.mount, env: cargoEnvironment(tree, sandbox.mount), timeoutMs: SETUP_LIMIT_MS };
    const result = await sandbox.run(hasMutant ? 'mutant' : 'baseline', 'sh', ['-c', setup], options);
    return result.exitCode === 0 ? undefined : endOfOutput(result);
  };
  try {
    const contents = await listContents(origin, copy);
    contents.ignored = contents.ignored.filter(({ kind, isFolder }) => withData || kind !== 'data' || !isFolder);
    const populate = async (): Promise<void> => {
      await fill(layout, contents, confinement.means.mounts);
      await mirrorGit(repository, layout, [...contents.ignored.map((entry) => entry.path), ...contents.secrets]);
    };
    await populate();
    const failure = await build();
    if (failure !== undefined) throw setupFailed(failure);
    return {
      ...tree,
      vault,
      confinement,
      servers: confinement.servers,
      hasSetup: setup !== undefined,
      build,
      withoutSecrets: (work) => without(layout, hiddenFromGenerator(contents), work),
      backUp: () => keepWork(layout, contents, populate),
      remove: home.remove,
    };
  } catch (error) {
    home.remove();
    throw error;
  }
}

function hiddenFromGenerator({ ignored, secrets, requested }: Contents): string[] {
  const isRequested = (entry: string): boolean => requested.some((each) => isWithin(entry, each));
  return [
    ...secrets,
    ...ignored.flatMap(({ kind, path: entry }) => (kind === 'data' && !isRequested(entry) ? entry : [])),
  ];
}

async function without<Result>(
  { root, vault }: Layout,
  entries: string[],
  work: () => Promise<Result>,
): Promise<Result> {
  const aside = fs.mkdtempSync(path.join(vault, 'hidden'));
  const moves: [from: string, to: string][] = [];
  for (const place of entries.map((entry) => path.join(root, entry))) {
    // Beyond a link lies the user's own file.
    if (!entryAt(place) || !isPlainFolder(path.dirname(place))) continue;
    const hidden = path.join(aside, `${moves.length}`);
    fs.renameSync(place, hidden);
    moves.unshift([hidden, place]);
  }
  try {
    return await work();
  } finally {
    for (const [hidden, place] of moves) {
      fs.mkdirSync(path.dirname(place), { recursive: true });
      if (!isPlainFolder(path.dirname(place))) continue;
      fs.rmSync(place, { recursive: true, force: true });
      fs.renameSync(hidden, place);
    }
  }
}

function isPlainFolder(folder: string): boolean {
  return fs.realpathSync(folder) === folder;
}

function setupFailed(output: string): HealError {
  return new HealError(
    'setup_failed',
    `tests.setup failed in the scratch copy.\n${output}`.trim(),
    'Fix the command in heal.toml. It can write only inside the project and the temporary folder.',
  );
}

// A copy of the working tree, outside the repository, in which anything may be written and run.
import fs from 'node:fs';
import path from 'node:path';
import type { Project } from '../../config/project.ts';
import { HealError } from '../../system/errors.ts';
import { runShell } from '../../system/process.ts';
import { createTemporaryFolder } from '../../system/temporary-folder.ts';
import { endOfOutput } from '../output.ts';
import { cargoEnvironment } from '../cargo/target.ts';
import type { Tree } from '../runner.ts';
import { listContents } from './contents.ts';
import { copyContents } from './copy.ts';
import { mirrorGit } from './git-mirror.ts';

const SETUP_LIMIT_MS = 30 * 60_000;

export interface Scratch extends Tree {
  cache: string;
  hasSetup: boolean;
  /** Runs `tests.setup` again, if there is one. Gives the end of its output when it fails. */
  build(): Promise<string | undefined>;
  remove(): void;
}

/** Copies the tree and runs `tests.setup` there. The copy goes when heal ends, if `remove` has not been called. */
export async function createScratch({ repository, config }: Project): Promise<Scratch> {
  const origin = repository.root;
  const home = createTemporaryFolder(origin);
  // Some tools name a project after its folder.
  const root = path.join(home.path, 'tree', path.basename(origin));
  const cache = path.join(home.path, 'cache');
  const tree = { root, origin, cache };
  const { setup, copy } = config.tests;
  const build = async (): Promise<string | undefined> => {
    if (setup === undefined) return undefined;
    const result = await runShell(setup, { cwd: root, env: cargoEnvironment(tree, root), timeoutMs: SETUP_LIMIT_MS });
    return result.exitCode === 0 ? undefined : endOfOutput(result);
  };
  try {
    for (const folder of [root, cache]) fs.mkdirSync(folder, { recursive: true });
    await copyContents(origin, root, await listContents(origin, copy));
    await mirrorGit(repository, root);
    const failure = await build();
    if (failure !== undefined) throw setupFailed(failure);
  } catch (error) {
    home.remove();
    throw error;
  }
  return { ...tree, hasSetup: setup !== undefined, build, remove: home.remove };
}

function setupFailed(output: string): HealError {
  return new HealError(
    'setup_failed',
    `tests.setup failed in the scratch copy.\n${output}`.trim(),
    'Mend the command in heal.toml. If it needs a file that git ignores, list that file in tests.copy.',
  );
}

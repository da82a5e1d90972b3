// heal starts the interpreter itself, but `pipenv run` and its kin may also load an env file for it.
import fs from 'node:fs';
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { foldersUpFrom } from '../programs.ts';
import type { Job } from '../runner.ts';
import { surroundingsOf } from '../wrapped.ts';

interface Manager {
  marker: string;
  /** It fails where the user cannot be running the tests this way, or where `run` would first make an environment. */
  isInUse: string;
  run: string;
  maySetVariables(folder: string): boolean;
}

const hasEnvFile = (folder: string): boolean => fs.existsSync(path.join(folder, '.env'));

const MANAGERS: Manager[] = [
  {
    marker: 'Pipfile',
    isInUse: 'pipenv --venv',
    run: 'pipenv run',
    maySetVariables: (folder) => hasEnvFile(folder) || process.env.PIPENV_DOTENV_LOCATION !== undefined,
  },
  // Through a plug-in.
  { marker: 'poetry.lock', isInUse: 'poetry env info --path', run: 'poetry run', maySetVariables: hasEnvFile },
  {
    marker: 'pdm.lock',
    isInUse: 'command -v pdm',
    run: 'pdm run',
    maySetVariables: (folder) => /^_(\.env|\s*=)|pdm\.scripts\._/m.test(readTextOrEmpty(folder, 'pyproject.toml')),
  },
  {
    marker: 'uv.lock',
    isInUse: 'command -v uv',
    run: 'uv run --no-sync',
    maySetVariables: () => process.env.UV_ENV_FILE !== undefined,
  },
];

export async function managerVariables(job: Job): Promise<NodeJS.ProcessEnv> {
  const folders = foldersUpFrom(job.cwd, job.tree.root);
  const manager = MANAGERS.find((each) =>
    folders.some((folder) => fs.existsSync(path.join(folder, each.marker)) && each.maySetVariables(folder)),
  );
  if (!manager) return {};
  const { isInUse, run } = manager;
  const wrapping = (standIn: string): string =>
    `if ${isInUse} >/dev/null 2>&1; then ${run} ${standIn}; else ${standIn}; fi`;
  return (await surroundingsOf(job, `\`${run}\``, wrapping, {})).env;
}

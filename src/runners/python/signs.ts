// What a package's files say of its runner.
import fs from 'node:fs';
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { isWithin, toRepoPath } from '../../system/paths.ts';
import { virtualenvPrograms } from '../programs.ts';
import type { PackageFolder, SuitePlace } from '../runner.ts';
import type { PythonPackage } from './commands.ts';

const SETTINGS = [
  'pyproject.toml',
  'setup.py',
  'setup.cfg',
  'tox.ini',
  'pytest.ini',
  'pytest.toml',
  'Pipfile',
  'manage.py',
];
export const MANIFESTS = [...SETTINGS, 'requirements.txt'];
export const TEST_FILE = /(^|\/)(test[^/]*|[^/]*_tests?)\.py$/;

const MENTIONS = [...SETTINGS, '.pytest.ini', 'conftest.py', 'tests/conftest.py'];
const answers = new WeakMap<readonly string[], Map<string, boolean>>();

/** Inside an import package, a manage.py may be Flask's commands, and a setup.py the application's own set-up. */
export function isNamesake(file: string): boolean {
  return (
    file.endsWith('.py') &&
    fs.existsSync(path.join(file, '../__init__.py')) &&
    !/DJANGO_SETTINGS_MODULE|execute_from_command_line|\b(setuptools|distutils|skbuild)\b/.test(readTextOrEmpty(file))
  );
}

export function placeOf(where: PackageFolder | SuitePlace): PythonPackage {
  if ('suite' in where)
    return { root: where.tree.origin, folder: where.suite.folder, repoFiles: where.suite.repoFiles };
  return { root: where.root, folder: toRepoPath(where.root, where.path) ?? '', repoFiles: where.repoFiles ?? [] };
}

/** A runner is looked for once for each folder of sources, and their package is mostly the same. */
export function remembered({ repoFiles, folder }: PythonPackage, question: string, answer: () => boolean): boolean {
  const known = answers.get(repoFiles) ?? new Map<string, boolean>();
  const key = `${question}\0${folder}`;
  answers.set(repoFiles, known.set(key, known.get(key) ?? answer()));
  return known.get(key) as boolean;
}

/** Whether a manifest, a list of requirements or a conftest.py of the folder matches. */
export function mentions(place: PythonPackage, pattern: RegExp): boolean {
  return remembered(place, pattern.source, () => {
    const folder = path.join(place.root, place.folder);
    const requirements = place.repoFiles
      .filter((file) => file.includes('requirements') && isWithin(place.folder, file))
      .map((file) => path.posix.relative(place.folder, file))
      .filter((file) => /^([^/]*requirements[^/]*|requirements\/[^/]+)\.(txt|in)$/.test(file));
    return [...MENTIONS, ...requirements].some((name) => pattern.test(readTextOrEmpty(folder, name)));
  });
}

/** Whether the package has tests that unittest would pass over, or could not import. */
export function hasPytestTests(place: PythonPackage): boolean {
  const isOfPytest = (text: string): boolean =>
    /^(import|from) pytest\b/m.test(text) ||
    (/^((async )?def test|class Test\w*(\(\))?:)/m.test(text) && !/\b(unittest|TestCase|load_tests)\b/.test(text));
  return remembered(place, 'pytest tests', () =>
    place.repoFiles.some(
      (file) => TEST_FILE.test(file) && isWithin(place.folder, file) && isOfPytest(readTextOrEmpty(place.root, file)),
    ),
  );
}

export function isPytestInstalled({ root, folder }: PythonPackage): boolean {
  const own = virtualenvPrograms({ origin: root }, folder);
  const folders = own ? [own] : (process.env.PATH ?? '').split(path.delimiter);
  const isThere = (each: string): boolean =>
    ['pytest', 'pytest.exe'].some((name) => fs.existsSync(path.join(each, name)));
  return folders.some(isThere);
}

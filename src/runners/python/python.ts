// The interpreter that a package's tests run under, and what makes it import from the tree that is being tested.
import fs from 'node:fs';
import path from 'node:path';
import { HealError } from '../../system/errors.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';
import { runProcess } from '../../system/process.ts';
import { perCall } from '../../system/scope.ts';
import { shellWord } from '../../system/wording.ts';
import { VIRTUALENV_PROGRAMS, findOnPath, findUp, pathWith, virtualenvPrograms } from '../programs.ts';
import type { Tree } from '../runner.ts';
import { freshBytecode } from './bytecode.ts';

export interface Python {
  program: string;
  /** Of `pytest`, `django` and `coverage`, those that it can import. */
  modules: string[];
  env: NodeJS.ProcessEnv;
}

interface Installation extends Omit<Python, 'env'> {
  /** Where imports are looked for, with the folders that editable installs map their packages to. */
  places: string[];
  /** Whether `src`, put on the path, would hide a library. An installed copy of its own package is none. */
  hidesLibrary: boolean;
}

const INQUIRY = `import importlib.util, json, os, sys
finders = [module for name, module in list(sys.modules.items()) if name.startswith("__editable__")]
mapped = [os.path.dirname(place) for finder in finders for place in getattr(finder, "MAPPING", {}).values()]
modules = [name for name in ("pytest", "django", "coverage") if importlib.util.find_spec(name)]
places = [os.path.realpath(place) for place in sys.path[1:] + mapped if os.path.isdir(place)]
def hides(entry):
    own, name = os.path.realpath(os.path.join("src", entry)), entry[:-3] if entry.endswith(".py") else entry
    is_package = os.path.isfile(os.path.join(own, "__init__.py"))
    spec = name.isidentifier() and name[0] != "_" and (is_package or name != entry) and importlib.util.find_spec(name)
    if not spec or not spec.has_location or os.path.realpath(spec.origin).startswith(own): return False
    if "-packages" not in spec.origin or is_package != bool(spec.submodule_search_locations): return True
    files = {file for file in os.listdir(own) if file[0] != "_"} if is_package else set()
    return bool(files) and not files & set(os.listdir(os.path.dirname(spec.origin)))
hiding = os.path.isdir("src") and any(map(hides, os.listdir("src")))
print(json.dumps({"program": sys.executable, "modules": modules, "places": places, "hidesLibrary": hiding}))`;

/** By lock file. Poetry and Pipenv keep their environments outside the project. */
const MANAGERS = {
  'uv.lock': { add: 'uv add --dev', locate: undefined },
  'poetry.lock': { add: 'poetry add --group dev', locate: ['poetry', 'env', 'info', '--path'] },
  'pdm.lock': { add: 'pdm add --dev', locate: undefined },
  'Pipfile.lock': { add: 'pipenv install --dev', locate: ['pipenv', '--venv'] },
};

const installations = perCall(() => new Map<string, Promise<Installation>>());

/** `folder` is the package's repository path. */
export async function pythonFor(tree: Tree, folder: string): Promise<Python> {
  const { program, modules, places, hidesLibrary } = await installationOf(tree, folder);
  const editable = places
    .flatMap((place) => toRepoPath(tree.origin, place) ?? [])
    .filter((place) => !/(site|dist)-packages/.test(place))
    .map((root) => path.join(tree.root, root));
  // Without this, a package that was installed for good would be tested in place of its sources.
  const src = path.join(tree.root, folder, 'src');
  const layout = !hidesLibrary && fs.existsSync(src) && !fs.existsSync(path.join(src, '__init__.py')) ? [src] : [];
  const PYTHONPATH = [...editable, ...layout, process.env.PYTHONPATH].filter(Boolean).join(path.delimiter);
  return { program, modules, env: { PYTHONPATH, PATH: pathWith([path.dirname(program)]), ...freshBytecode(tree) } };
}

export async function importPathOf(tree: Tree, folder: string): Promise<string[]> {
  return (await installationOf(tree, folder)).places;
}

function installationOf(tree: Tree, folder: string): Promise<Installation> {
  const key = path.join(tree.origin, folder);
  const inquiry = installations().get(key) ?? inquire(tree, folder);
  installations().set(key, inquiry);
  return inquiry;
}

async function inquire(tree: Tree, folder: string): Promise<Installation> {
  const cwd = path.join(tree.origin, folder);
  const answerOf = async ([program = '', ...args]: string[]): Promise<string | undefined> => {
    const env = { PYTHONDONTWRITEBYTECODE: '1' };
    const result = await runProcess(program, args, { cwd, env }).catch(() => undefined);
    return result?.exitCode === 0 ? result.stdout.trim().split('\n').at(-1) : undefined;
  };
  const own = virtualenvPrograms(tree, folder);
  const locate = own ? undefined : managerOf(tree, folder)?.locate;
  const managed = locate && (await answerOf(locate));
  const programs = own ?? (managed && path.join(managed, VIRTUALENV_PROGRAMS));
  for (const program of programs ? [path.join(programs, 'python')] : ['python3', 'python']) {
    // With -c the package's folder comes first on the path, where a json.py or a coverage/ would be mistaken.
    const answer = await answerOf([program, '-c', `import sys; sys.path[0] = ${JSON.stringify(path.sep)}\n${INQUIRY}`]);
    if (answer) return JSON.parse(answer) as Installation;
  }
  const hint = programs ? `Make the virtual environment ${path.dirname(programs)} again.` : 'Install Python 3.';
  throw new HealError('runner_missing', 'The tests need Python, and none that works was found.', hint);
}

function managerOf({ origin }: Tree, folder: string): (typeof MANAGERS)[keyof typeof MANAGERS] | undefined {
  return Object.entries(MANAGERS).find(([lock]) => findUp([lock], path.join(origin, folder), origin))?.[1];
}

/** The command that installs a package for this interpreter, in the project's manner. */
export function pipCommand(tree: Tree, folder: string, program: string, name: string): string {
  const inTree = toRepoPath(tree.origin, program) !== undefined;
  const python = inTree ? path.relative(path.join(tree.origin, folder), program) : path.basename(program);
  // An environment that uv made has no pip.
  const isOfUv = /^uv = /m.test(readTextOrEmpty(program, '../../pyvenv.cfg'));
  const add = managerOf(tree, folder)?.add;
  // The lock file is the team's, and this user may have installed without its manager.
  const isOfPip = add && !findOnPath(add.replace(/ .*/, '')) && fs.existsSync(path.join(program, '../pip'));
  return `${(isOfPip ? undefined : add) ?? (isOfUv ? 'uv pip install' : `${shellWord(python)} -m pip install`)} ${name}`;
}

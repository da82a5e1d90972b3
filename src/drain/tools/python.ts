import type { Sign, Tool } from './tool.ts';

const PYTHON = /\.py$/;
const SETTINGS = /^(pyproject\.toml|setup\.cfg|tox\.ini|\.?mypy\.ini)$/;

/** A section such as `[tool.ruff.lint]` or `[flake8]`. */
function section(name: string): Sign {
  return [SETTINGS, new RegExp(`^\\[(tool\\.)?${name}[.\\]]`, 'm')];
}

function preCommitHook(id: string): Sign {
  return [/^\.pre-commit-config\.ya?ml$/, new RegExp(`id: *${id}\\s`)];
}

const RUFF_FILE = /^\.?ruff\.toml$/;
const MYPY_SCOPE = /^\[(?:tool\.)?mypy\](?:\r?\n(?!\[).*)*?\r?\n(?:files|packages) *= *(\[[^\]]*|.*)/m;
const PYRIGHT_SCOPE = /(?:^\[tool\.pyright\](?:\r?\n(?!\[).*)*?\r?\ninclude *=|"include"\s*:)\s*(\[[^\]]*)/m;

export const PYTHON_TOOLS: Tool[] = [
  {
    name: 'black',
    kind: 'format',
    files: PYTHON,
    signs: [section('black'), preCommitHook('black')],
    args: (files) => ['--quiet', ...files],
  },
  {
    name: 'ruff',
    kind: 'format',
    files: PYTHON,
    signs: [section('ruff\\.format'), preCommitHook('ruff-format'), [RUFF_FILE, /^\[format\]/m]],
    args: (files) => ['format', '--force-exclude', ...files],
  },
  {
    name: 'ruff',
    kind: 'lint',
    files: PYTHON,
    signs: [RUFF_FILE, section('ruff')],
    args: (files) => ['check', '--no-fix', '--force-exclude', '--output-format=concise', ...files],
    fix: ['--fix'],
  },
  { name: 'flake8', kind: 'lint', files: PYTHON, signs: [/^\.flake8$/, section('flake8')], args: (files) => files },
  {
    name: 'mypy',
    kind: 'types',
    files: PYTHON,
    signs: [section('mypy')],
    args: () => ['--no-pretty'],
    aim(files, { read }) {
      const listed = isListed(files, read(SETTINGS), MYPY_SCOPE);
      // Where the settings do not say what is checked, tests may well be exempt from annotations.
      if (listed === undefined) return ['--allow-untyped-defs', '--allow-untyped-calls', ...files];
      return listed ? files : undefined;
    },
  },
  {
    name: 'pyright',
    kind: 'types',
    files: PYTHON,
    signs: [/^pyrightconfig\.json$/, section('pyright')],
    args: () => [],
    aim: (files, { read }) =>
      isListed(files, read(/^(pyrightconfig\.json|pyproject\.toml)$/), PYRIGHT_SCOPE) === false ? undefined : files,
  },
];

/** Whether the list of paths that `scope` finds in the settings takes in any of `files`. Undefined without a list. */
function isListed(files: string[], settings: [string, string][], scope: RegExp): boolean | undefined {
  const list = settings.map(([, text]) => scope.exec(text)?.[1]).find((found) => found !== undefined);
  const starts = list?.match(/[^\s"',[]+/g)?.map((entry) => entry.replace(/^\.\/?|\*.*/g, ''));
  return starts?.some((start) => files.some((file) => file.startsWith(`./${start}`)));
}

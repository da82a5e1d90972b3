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
const MYPY_FILES: Sign = [SETTINGS, /^\[(tool\.)?mypy\](\r?\n(?!\[).*)*?\r?\n(files|packages) *=/m];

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
    // Where the settings do not say what is checked, tests may well be exempt from annotations.
    args: (files, has) => [
      '--no-pretty',
      ...(has(MYPY_FILES) ? [] : ['--allow-untyped-defs', '--allow-untyped-calls', ...files]),
    ],
  },
  {
    name: 'pyright',
    kind: 'types',
    files: PYTHON,
    signs: [/^pyrightconfig\.json$/, section('pyright')],
    args: () => [],
  },
];

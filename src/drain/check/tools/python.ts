import type { Tool, ToolSign } from './tool.ts';

const PYTHON = /\.py$/;
const SETTINGS = /^(pyproject\.toml|setup\.cfg|tox\.ini|\.?mypy\.ini)$/;

/** A section such as `[tool.ruff.lint]` or `[flake8]`. */
function section(name: string): ToolSign {
  return [SETTINGS, new RegExp(`^\\[(tool\\.)?${name}[.\\]]`, 'm')];
}

function preCommitHook(id: string): ToolSign {
  return [/^\.pre-commit-config\.ya?ml$/, new RegExp(`id: *${id}\\s`)];
}

const RUFF_FILE = /^\.?ruff\.toml$/;
const MYPY_SCOPE = /^\[(?:tool\.)?mypy\](?:\r?\n(?!\[).*)*?\r?\n(?:files|packages) *= *(\[[^\]]*|.*)/m;
const MYPY_EXCLUDE = /^\[(?:tool\.)?mypy\](?:\r?\n(?!\[).*)*?\r?\nexclude *=(.*(?:\r?\n[\s'"].*)*)/m;
/** Where the settings do not say what is checked, tests may be exempt from annotations, or never checked at all. */
const MYPY_LENIENCY = [
  '--allow-untyped-defs',
  '--allow-incomplete-defs',
  '--allow-untyped-calls',
  '--ignore-missing-imports',
];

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
      const listed = isListed(files, read(SETTINGS));
      if (isExcluded(files, read(SETTINGS))) return undefined;
      if (listed === undefined) return [...MYPY_LENIENCY, ...files];
      return listed ? files : undefined;
    },
  },
];

function mypySetting(settings: [string, string][], pattern: RegExp): string | undefined {
  return settings.map(([, text]) => pattern.exec(text)?.[1]).find((found) => found !== undefined);
}

/** Whether mypy's list of paths takes in any of `files`. Undefined without a list. */
function isListed(files: string[], settings: [string, string][]): boolean | undefined {
  const entries = mypySetting(settings, MYPY_SCOPE)?.match(/[^\s"',[]+/g);
  const starts = entries?.map((entry) => entry.replace(/^\.\/?|\*.*/g, ''));
  return starts?.some((start) => files.some((file) => file.startsWith(`./${start}`)));
}

/** mypy checks a file that it is handed, whatever `exclude` says. Its patterns are read only for the names of folders. */
function isExcluded(files: string[], settings: [string, string][]): boolean {
  const names: string[] = mypySetting(settings, MYPY_EXCLUDE)?.match(/[\w-]+(?=[/'"|)$]|\s|$)/g) ?? [];
  return files.every((file) => file.split('/').some((folder) => names.includes(folder)));
}

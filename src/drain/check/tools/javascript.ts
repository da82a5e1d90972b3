import { withSortedImports } from '../../../languages/javascript/import-order.ts';
import type { AutoFix, Complaint, Tool, ToolFolder, ToolSign } from './tool.ts';

const SCRIPTS = /\.[cm]?[jt]sx?$/;
const BIOME = [/^biome\.jsonc?$/];

// ESLint's `sort-imports` does not mend the order of statements, and one complaint of it would cost a file all its tests.
// The rule minds case unless it is told not to.
const IMPORT_ORDERS: AutoFix[] = [(name: string) => name, (name: string) => name.toLowerCase()].map((fold) => ({
  complaint: /\(sort-imports\)$/,
  apply: (file, text) => withSortedImports(file, text, fold),
}));

/** A key of that name in package.json is a dependency on the tool, or its settings. */
function inManifest(name: string): ToolSign {
  return [/^package\.json$/, new RegExp(`"${name}"\\s*:`)];
}

/** Of several formatters, the first one found is the project's. */
export const JAVASCRIPT_TOOLS: Tool[] = [
  {
    name: 'biome',
    kind: 'format',
    files: SCRIPTS,
    signs: BIOME,
    args: (files) => ['format', '--write', ...biomeArgs(files)],
  },
  {
    name: 'oxfmt',
    kind: 'format',
    files: SCRIPTS,
    signs: [/^\.oxfmtrc\./, inManifest('oxfmt')],
    args: (files) => files,
  },
  {
    name: 'prettier',
    kind: 'format',
    files: SCRIPTS,
    signs: [inManifest('prettier'), /^(\.prettierrc|prettier\.config\.)/],
    args: (files) => ['--write', ...files],
  },
  {
    name: 'eslint',
    kind: 'lint',
    files: SCRIPTS,
    signs: [/^(eslint\.config\.|\.eslintrc)/, inManifest('eslintConfig')],
    args: (files) => ['--quiet', '--format', 'json', ...files],
    fix: ['--fix'],
    mends: IMPORT_ORDERS,
    read: readEslint,
  },
  {
    name: 'biome',
    kind: 'lint',
    files: SCRIPTS,
    signs: BIOME,
    args: (files) => ['lint', '--reporter=github', ...biomeArgs(files)],
    read: readAnnotations,
  },
  {
    name: 'oxlint',
    kind: 'lint',
    files: SCRIPTS,
    signs: [/^\.oxlintrc\./, inManifest('oxlint')],
    args: (files) => ['--format', 'github', ...files],
    read: readAnnotations,
  },
  {
    name: 'tsc',
    kind: 'types',
    files: /\.[cm]?tsx?$/,
    signs: [/^tsconfig\.json$/],
    args: () => ['--noEmit', '--skipLibCheck', '--pretty', 'false'],
    aim: projectHolding,
  },
];

/** Tests often have a tsconfig of their own, or are in none. One that is only a base, or a linter's, takes in every file. */
async function projectHolding(files: string[], { read, ask }: ToolFolder): Promise<string[] | undefined> {
  const configs = read(/^tsconfig(\..+)?\.json$/).sort(([a], [b]) => a.length - b.length);
  const bases = configs.flatMap(([, text]) => /"extends"\s*:\s*(?:\[[^\]]*|"[^"]*")/.exec(text) ?? []).join();
  const isShared = (name: string): boolean =>
    name.includes('.base.') || bases.replaceAll('.json"', '"').includes(`/${name.replace(/\.json$/, '"')}`);
  for (const [name, text] of configs.filter(([each]) => !each.includes('.eslint.'))) {
    if (name !== 'tsconfig.json' && isShared(name) && !/"include"/.test(text)) continue;
    const settings = await ask(['--project', name, '--showConfig']);
    if (files.some((file) => settings.includes(JSON.stringify(file)))) return ['--project', name];
  }
  return undefined;
}

function biomeArgs(files: string[]): string[] {
  return ['--no-errors-on-unmatched', '--vcs-enabled=false', ...files];
}

interface EslintFile {
  filePath: string;
  messages: { line?: number; message: string; ruleId: string | null }[];
}

function readEslint(output: string): Complaint[] {
  const files = JSON.parse(/^\[\{.*\}\]$/m.exec(output)?.[0] ?? '[]') as EslintFile[];
  return files.flatMap(({ filePath, messages }) =>
    messages.map(({ line = 1, message, ruleId }) => ({
      file: filePath,
      line,
      message: ruleId ? `${message} (${ruleId})` : message,
    })),
  );
}

/** The format of GitHub's workflow commands. */
function readAnnotations(output: string): Complaint[] {
  return [...output.matchAll(/^::error .*?file=([^,]+),line=(\d+).*?::(?:\1:\d+:\d+: )?(.*)$/gm)].map(
    ([, file = '', line, message = '']) => ({ file, line: Number(line), message }),
  );
}

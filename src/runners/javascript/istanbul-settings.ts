// What a project has told c8, nyc or Node's own coverage to leave out, and which of them it uses.
import fs from 'node:fs';
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { findUp } from '../programs.ts';
import type { Hints } from '../result.ts';
import type { CoverageSettings } from '../run-event.ts';
import type { Job } from '../runner.ts';
import { type Manifest, installedPackage, manifestIn } from './manifest.ts';
import { tableIn } from './settings.ts';
import { commandsOf, unquoted } from './shell.ts';

type Tool = 'nyc' | 'c8' | 'node';
type Table = Record<string, unknown>;

export interface ToolSettings extends CoverageSettings {
  hints: Hints;
  /** The globs are for the scripts that ran, and all sources of such a script count. */
  judgesScripts: boolean;
}

const FILES = {
  c8: ['.c8rc', '.c8rc.json', '.nycrc', '.nycrc.json'],
  nyc: ['.nycrc', '.nycrc.json', '.nycrc.yml', '.nycrc.yaml', 'nyc.config.js', 'nyc.config.cjs', 'nyc.config.mjs'],
};
const EXTENSIONS = ['.js', '.cjs', '.mjs', '.ts', '.tsx', '.jsx'];
const DEFAULT_EXCLUDE = [
  'coverage/**',
  'packages/*/test{,s}/**',
  '**/*.d.ts',
  'test{,s}/**',
  'test{,-*}.{js,cjs,mjs,ts,tsx,jsx}',
  '**/*{.,-}test.{js,cjs,mjs,ts,tsx,jsx}',
  '**/__tests__/**',
  '**/{ava,babel,nyc}.config.{js,cjs,mjs}',
  '**/jest.config.{js,cjs,mjs,ts}',
  '**/{karma,rollup,webpack}.config.js',
  '**/.{eslint,mocha}rc.{js,cjs}',
];
const SHORT_FLAGS: Record<string, string> = { '-n': 'include', '-x': 'exclude', '-e': 'extension', '-c': 'config' };
const VALUED =
  /^(-[nxecroit]|--(include|exclude|extension|config|nycrc-path|reporter|require|src|cwd|lines|branches|functions|statements|(reports?|temp|cache)-dir(ectory)?))$/;

export async function istanbulSettings(job: Job): Promise<ToolSettings> {
  const manifest = manifestIn(job.cwd);
  const { tool, words = [] } = commandIn(manifest) ?? { tool: configuredTool(job.cwd, manifest) };
  if (tool === undefined) return { hints: 'any', judgesScripts: false };
  if (tool === 'node') {
    const globs = (flag: string): string[] => words.filter((_, at) => words[at - 1] === `--test-coverage-${flag}`);
    const [include, exclude] = [globs('include'), globs('exclude')];
    return { hints: 'node', judgesScripts: false, matching: 'whole', include, exclude };
  }
  const flags = flagsIn(words);
  const table: Table = { ...(manifest[tool] as Table), ...(await configOf(job, tool, flags)), ...flags };
  const isNyc = tool === 'nyc';
  return {
    hints: isNyc ? 'istanbul' : 'c8',
    judgesScripts: !(table.excludeAfterRemap ?? table['exclude-after-remap'] ?? isNyc),
    onlyInside: !table.allowExternal,
    include: listOf(table.include),
    exclude: listOf(table.exclude ?? DEFAULT_EXCLUDE),
    extensions: [...listOf(table.extension ?? EXTENSIONS), ...(isNyc ? ['.js'] : [])],
  };
}

function listOf(value: unknown): string[] {
  return [value ?? []].flat().map(String);
}

/** The words after the tool's name, in the test script or else in another. */
function commandIn({ scripts = {} }: Manifest): { tool: Tool; words: string[] } | undefined {
  const found = [scripts.test ?? '', ...Object.values(scripts)]
    .flatMap((script) => commandsOf(String(script)))
    .flatMap((command) => {
      const all = command.flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/s, 2) : word)).map(unquoted);
      const at = all.findIndex((word) => /(^|\/)(c8|nyc)$/.test(word));
      if (at !== -1) return [{ tool: path.basename(all[at] ?? '') as Tool, words: all.slice(at + 1) }];
      return all.includes('--experimental-test-coverage') ? [{ tool: 'node' as const, words: all }] : [];
    });
  return found.find(({ words }) => !/^(report|check-coverage|merge|instrument)$/.test(words[0] ?? '')) ?? found[0];
}

/** A project may start its tool in CI alone. Both tools read .nycrc. */
function configuredTool(folder: string, manifest: Manifest): Tool | undefined {
  const tools = ['nyc', 'c8'] as const;
  return (
    tools.find((tool) => manifest[tool] ?? manifest.devDependencies?.[tool]) ??
    tools.find((tool) => FILES[tool].some((name) => fs.existsSync(path.join(folder, name))))
  );
}

/** The tool's own flags, which end at the program that it starts. */
function flagsIn(words: string[]): Table {
  const flags: Table = {};
  const rest = words.slice(/^(report|check-coverage)$/.test(words[0] ?? '') ? 1 : 0);
  for (let flag = rest.shift(); flag?.startsWith('-'); flag = rest.shift()) {
    const name = SHORT_FLAGS[flag] ?? flag.slice(2);
    if (VALUED.test(flag)) flags[name] = [...listOf(flags[name]), ...rest.splice(0, 1)];
    else flags[name] = /^(true|false)$/.test(rest[0] ?? '') ? rest.shift() === 'true' : true;
  }
  return flags;
}

async function configOf(job: Job, tool: keyof typeof FILES, flags: Table): Promise<Table> {
  const [named] = listOf(flags[tool === 'c8' ? 'config' : 'nycrc-path']);
  const file = findUp(named === undefined ? FILES[tool] : [named], job.cwd, job.tree.root);
  const isProgram = /\.[cm]?js$/.test(file ?? '');
  const table = file === undefined || isProgram ? {} : tableIn(readTextOrEmpty(file));
  const extendsAnother = table.extends ?? (manifestIn(job.cwd).nyc as Table | undefined)?.extends;
  return tool === 'nyc' && (isProgram || extendsAnother) ? { ...table, ...(await loadedByNyc(job, file)) } : table;
}

/** A configuration that is a program, or extends another, is left to nyc's own loader. */
async function loadedByNyc(job: Job, file: string | undefined): Promise<Table> {
  const nyc = installedPackage(job.cwd, 'nyc');
  const loader = nyc && installedPackage(nyc, '@istanbuljs/load-nyc-config');
  if (!loader) return {};
  const script = `require(process.argv[1]).loadNycConfig({ nycrcPath: process.argv[2] })
    .then((config) => console.log('\\n' + JSON.stringify(config)))`;
  const { stdout } = await job.exec(process.execPath, ['-e', script, loader, ...listOf(file)]);
  return tableIn(stdout.trimEnd().split('\n').at(-1) ?? '');
}

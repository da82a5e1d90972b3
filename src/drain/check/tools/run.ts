import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { programFor } from '../../../runners/jvm/program.ts';
import { foldersUpFrom } from '../../../runners/programs.ts';
import type { Tree } from '../../../runners/runner.ts';
import { asMounted, launcherFor, onDisk, repoPathIn } from '../../../runners/tree.ts';
import { undefinedOnHealError } from '../../../system/errors.ts';
import { statIfPresent } from '../../../system/files.ts';
import type { ProcessResult } from '../../../system/process.ts';
import { environmentFor } from '../../copy/environment.ts';
import { type ToolUse, filesIn } from './find.ts';
import { type Complaint, readComplaints } from './tool.ts';

const LIMIT_MINUTES = 15;
const OUTPUT_LIMIT = 50_000_000;

export interface ToolResult {
  /** With repository paths. */
  complaints: Complaint[];
  /** Why the tool gave no answer. */
  problem?: string;
}

/** The use with its aim taken, or undefined when the tool's settings leave its files out. They must be in the tree. */
export async function aim(tree: Tree, use: ToolUse): Promise<ToolUse | undefined> {
  if (!use.tool.aim) return use;
  let installed = true;
  const aimed = await use.tool.aim(operandsOf(use), {
    read: (name) => filesIn(path.join(tree.root, use.folder), name),
    async ask(args) {
      const result = await start(tree, use, args);
      installed = result !== undefined;
      return result?.stdout ?? '';
    },
  });
  if (aimed) return { ...use, aimed };
  // Running it will say that it is missing.
  return installed ? undefined : use;
}

/** `extra` goes after the tool's usual arguments. */
export async function runTool(tree: Tree, use: ToolUse, extra: string[] = []): Promise<ToolResult> {
  const { tool, folder, aimed = [] } = use;
  const result = await start(tree, use, [...tool.args(operandsOf(use)), ...aimed, ...extra]);
  if (!result) return { complaints: [], problem: 'it is not installed' };
  if (result.timedOut) return { complaints: [], problem: `it was stopped after ${LIMIT_MINUTES} minutes` };
  if (result.exitCode === 0) return { complaints: [] };
  const output = stripVTControlCharacters(`${result.stdout}\n${result.stderr}`);
  const complaints = (tool.read ?? readComplaints)(output).map((complaint) => ({
    ...complaint,
    file: placeOf(asMounted(tree), folder, complaint.file),
  }));
  return complaints.length > 0 ? { complaints } : { complaints, problem: causeIn(output) };
}

/** cargo counts a path from the top of its workspace, wherever it is run. */
function placeOf(tree: Tree, folder: string, file: string): string {
  const { root } = tree;
  const places = foldersUpFrom(path.join(root, folder), root).map((each) => path.resolve(each, file));
  const place = places.find((each) => statIfPresent(onDisk(tree, each)));
  return (place && repoPathIn(tree, place)) ?? file;
}

/** After ./ no name is taken for a flag. */
function operandsOf({ folder, files }: ToolUse): string[] {
  return files.map((file) => `./${path.posix.relative(folder || '.', file)}`);
}

/** The project's own copy of the program comes first on PATH. Undefined when there is none at all. */
async function start(tree: Tree, { tool, folder }: ToolUse, args: string[]): Promise<ProcessResult | undefined> {
  const options = { timeoutMs: LIMIT_MINUTES * 60_000, outputLimit: OUTPUT_LIMIT };
  const mounted = asMounted(tree);
  const place = { cwd: path.join(mounted.root, folder), env: environmentFor(mounted, folder) };
  const { program = tool.name } = tool;
  const launch = async (): Promise<ProcessResult> => {
    const [name, ...first] =
      typeof program === 'string' ? [program] : (await programFor(program, tree, folder)).commandIn(mounted);
    return launcherFor(tree, 'test')(name, [...first, ...args], { ...place, ...options });
  };
  return launch().catch(undefinedOnHealError);
}

function causeIn(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim() !== '');
  return (lines.find((line) => /error/i.test(line)) ?? lines[0] ?? 'it failed with no output').trim().slice(0, 300);
}

import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import type { Tree } from '../../runners/runner.ts';
import { HealError } from '../../system/errors.ts';
import { toRepoPath } from '../../system/paths.ts';
import { runProcess } from '../../system/process.ts';
import { type ToolUse, programOf, shows } from './find.ts';
import { type Complaint, readComplaints } from './tool.ts';

const LIMIT_MINUTES = 15;
const OUTPUT_LIMIT = 50_000_000;

export interface ToolResult {
  /** With repository paths. */
  complaints: Complaint[];
  /** Why the tool gave no answer. */
  problem?: string;
}

/** `extra` goes after the tool's usual arguments. */
export async function runTool(
  tree: Tree,
  use: ToolUse,
  env: NodeJS.ProcessEnv,
  extra: string[] = [],
): Promise<ToolResult> {
  const { tool, folder, files } = use;
  const cwd = path.join(tree.root, folder);
  // After ./ no name is taken for a flag.
  const operands = files.map((file) => `./${path.posix.relative(folder || '.', file)}`);
  const args = [...tool.args(operands, (sign) => shows(cwd, sign)), ...extra];
  const options = { cwd, env, timeoutMs: LIMIT_MINUTES * 60_000, outputLimit: OUTPUT_LIMIT };
  try {
    const { exitCode, timedOut, stdout, stderr } = await runProcess(programOf(tree, use), args, options);
    if (timedOut) return { complaints: [], problem: `it was stopped after ${LIMIT_MINUTES} minutes` };
    if (exitCode === 0) return { complaints: [] };
    const output = stripVTControlCharacters(`${stdout}\n${stderr}`);
    const complaints = (tool.read ?? readComplaints)(output).map((complaint) => ({
      ...complaint,
      file: toRepoPath(tree.root, path.resolve(cwd, complaint.file)) ?? complaint.file,
    }));
    return complaints.length > 0 ? { complaints } : { complaints, problem: causeIn(output) };
  } catch (error) {
    if (error instanceof HealError) return { complaints: [], problem: 'it is not installed' };
    throw error;
  }
}

function causeIn(output: string): string {
  const lines = output.split('\n').filter((line) => line.trim() !== '');
  return (lines.find((line) => /error/i.test(line)) ?? lines[0] ?? 'it failed without a word').trim().slice(0, 300);
}

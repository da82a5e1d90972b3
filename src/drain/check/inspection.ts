import { readTextIn } from '../../system/files.ts';
import type { RunContext } from '../context.ts';
import type { FileEdit } from '../proposals/edits.ts';
import type { ToolUse } from './tools/find.ts';
import { type ToolResult, runTool } from './tools/run.ts';

export type Inspection = Pick<RunContext, 'reporter' | 'bench'>;

/** Runs a tool on the copy with `edits` made. */
export async function inspect(
  { reporter, bench }: Inspection,
  use: ToolUse,
  edits: FileEdit[],
  extra?: string[],
): Promise<ToolResult> {
  reporter.step(`${use.tool.kind === 'format' ? 'Formatting' : 'Checking'} with ${use.tool.name}`);
  await bench.show(edits);
  return runTool(bench.scratch, use, extra);
}

/** The text of each of the tool's files once it has run. */
export async function rewrittenBy(
  context: Inspection,
  use: ToolUse,
  edits: FileEdit[],
  extra?: string[],
): Promise<ToolResult & { texts: Map<string, string | undefined> }> {
  const result = await inspect(context, use, edits, extra);
  const read = (edit: FileEdit): [string, string | undefined] => [
    edit.path,
    readTextIn(context.bench.scratch.root, edit.path),
  ];
  return { ...result, texts: new Map(edits.filter((edit) => use.files.includes(edit.path)).map(read)) };
}

export function record({ reporter }: Inspection, { tool, folder }: ToolUse, problem?: string): void {
  reporter.emit({
    type: 'checked',
    check: { tool: tool.name, kind: tool.kind, folder, ran: !problem, detail: problem },
  });
}

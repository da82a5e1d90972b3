import path from 'node:path';
import { readTextIfPresent } from '../../system/files.ts';
import type { Gauge } from '../copy/measuring.ts';
import type { Edit } from '../proposals/edits.ts';
import type { ToolUse } from './tools/find.ts';
import { type ToolResult, runTool } from './tools/run.ts';

export type Inspection = Pick<Gauge, 'session' | 'bench'>;

/** Runs a tool on the copy with `edits` made. */
export async function inspect(
  { session, bench }: Inspection,
  use: ToolUse,
  edits: Edit[],
  extra?: string[],
): Promise<ToolResult> {
  session.audience.step(`${use.tool.kind === 'format' ? 'Formatting' : 'Checking'} with ${use.tool.name}`);
  await bench.show(edits);
  return runTool(bench.scratch, use, extra);
}

/** The text of each of the tool's files once it has run. */
export async function rewrittenBy(
  inspection: Inspection,
  use: ToolUse,
  edits: Edit[],
  extra?: string[],
): Promise<ToolResult & { texts: Map<string, string | undefined> }> {
  const result = await inspect(inspection, use, edits, extra);
  const read = (edit: Edit): [string, string | undefined] => [
    edit.path,
    readTextIfPresent(path.join(inspection.bench.scratch.root, edit.path)),
  ];
  return { ...result, texts: new Map(edits.filter((edit) => use.files.includes(edit.path)).map(read)) };
}

export function record({ session: { document } }: Inspection, { tool, folder }: ToolUse, problem?: string): void {
  const others = document.checks.filter(
    (check) => check.tool !== tool.name || check.kind !== tool.kind || check.folder !== folder,
  );
  document.checks = [...others, { tool: tool.name, kind: tool.kind, folder, ran: !problem, detail: problem }];
}

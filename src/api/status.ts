import type { Project } from '../config/project.ts';
import type { Filter } from '../findings/filter.ts';
import { unlessMoved } from '../indexer/unless-moved.ts';
import type { StatusDocument } from '../output/status.ts';
import type { Palette } from '../output/terminal.ts';
import { unnoticedSignature } from '../store/unnoticed.ts';
import { HealError } from '../system/errors.ts';
import { today } from '../system/wording.ts';
import { type ApiCall, repoPathOf, runInProject } from './call.ts';
import type { StatusInput, StatusResult, StatusTextInput } from './status-result.ts';

/** Never from the last answer: it also tells of untracked files, and nothing sees those move. */
export function status(given: ApiCall, input: StatusInput = {}): Promise<StatusDocument> {
  return runInProject(given, async (call, project) => {
    const scoped = { ...input, ...scopeOf(call, project, input) };
    return (await import('./status-result.ts')).statusDocument(call, project, scoped);
  });
}

/** The same as text, which is kept until something moves. */
export function statusText(
  given: ApiCall,
  input: StatusTextInput,
  { palette, columns }: { palette: Palette; columns: number | undefined },
): Promise<StatusResult['answer']> {
  return runInProject(given, async (call, project) => {
    const scoped = { ...input, ...scopeOf(call, project, input) };
    const work = async (): Promise<StatusResult> =>
      (await import('./status-result.ts')).statusResult(call, project, scoped, palette);
    const question = JSON.stringify([
      scoped,
      palette.isColorSupported,
      columns,
      today(),
      unnoticedSignature(project.repository),
    ]);
    return input.refresh ? (await work()).answer : unlessMoved(project, 'status', question, work);
  });
}

function scopeOf(call: ApiCall, project: Project, filter: Filter): Filter {
  const [path, workspace] = [filter.path, filter.workspace].map((typed) =>
    typed === undefined ? undefined : repoPathOf(call, project, typed),
  );
  const declared = project.config.project.workspaces.map((entry) => entry.path);
  if (workspace === undefined || declared.includes(workspace)) return { path, workspace };
  const hint =
    declared.length > 0
      ? `The workspaces are: ${declared.join(', ')}.`
      : 'Use --path, or declare it under [[project.workspaces]].';
  throw new HealError('unknown_workspace', `${filter.workspace} is not a workspace in heal.toml.`, hint);
}

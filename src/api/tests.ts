import path from 'node:path';
import type { Audience, DrainRequest } from '../drain/request.ts';
import type { TestsDocument } from '../output/tests-document.ts';
import { runFolder } from '../store/runs.ts';
import { findRepository } from '../system/repository.ts';
import { type ApiCall, type Reporter, projectOf, runCall } from './call.ts';

export type TestsInput = Omit<DrainRequest, 'scopes' | 'from'> & { scopes?: string[] };

export type TestsReporter = Reporter & Pick<Audience, 'tell' | 'plan' | 'patch'>;

export function tests(
  given: ApiCall<TestsReporter>,
  { scopes = [], ...input }: TestsInput = {},
): Promise<TestsDocument> {
  return runCall(given, async (call) => {
    const project = projectOf(call);
    const { drain } = await import('../drain/drain.ts');
    const from = path.resolve(call.folder);
    const request = { ...input, ...(input.plan && { plan: path.resolve(from, input.plan) }), scopes, from };
    const { confirm } = call.reporter;
    return drain(project, request, { ...call.reporter, ask: confirm && ((question) => confirm(question, true)) });
  });
}

/** Where the run keeps its report and patches. */
export function folderOfRun({ folder }: ApiCall, { run_id }: TestsDocument): string {
  return runFolder(findRepository(folder), run_id ?? '');
}

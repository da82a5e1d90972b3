import path from 'node:path';
import type { DrainRequest } from '../drain/request.ts';
import type { TestsDocument } from '../output/tests-document.ts';
import type { TestsListener } from '../output/tests-reporter.ts';
import { runFolder } from '../store/runs.ts';
import { findRepository } from '../system/repository.ts';
import { type ApiCall, type Reporter, runInProject } from './call.ts';

export type TestsInput = Omit<DrainRequest, 'scopes' | 'from'> & { scopes?: string[] };

export type TestsReporter = Reporter & Pick<TestsListener, 'tell' | 'plan' | 'patch'>;

export function tests(
  given: ApiCall<TestsReporter>,
  { scopes = [], ...input }: TestsInput = {},
): Promise<TestsDocument> {
  return runInProject(given, async (call, project) => {
    const { drain } = await import('../drain/drain.ts');
    const { testsReporter } = await import('../output/tests-reporter.ts');
    const from = path.resolve(call.folder);
    const request = { ...input, ...(input.plan && { plan: path.resolve(from, input.plan) }), scopes, from };
    const { confirm } = call.reporter;
    const ask = confirm && ((question: string) => confirm(question, true));
    return drain(project, request, testsReporter(project.repository, { ...call.reporter, ask }));
  });
}

/** Where the run keeps its report and patches. */
export function folderOfRun({ folder }: ApiCall, { run_id }: TestsDocument): string {
  return runFolder(findRepository(folder), run_id ?? '');
}

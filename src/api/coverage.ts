import type { CoverageDocument } from '../output/coverage.ts';
import { type ApiCall, repoPathOf, runInProject } from './call.ts';

export const SUITE_TIMEOUT_SECONDS = 3600;

export interface CoverageInput {
  /** Only the packages at these paths. */
  paths?: string[];
  perTest?: boolean;
  /** Also measures MC/DC, in a second run. */
  conditions?: boolean;
  /** In seconds, for each package. */
  timeout?: number;
}

export function coverage(given: ApiCall, input: CoverageInput = {}): Promise<CoverageDocument> {
  const { paths = [], perTest, conditions, timeout = SUITE_TIMEOUT_SECONDS } = input;
  return runInProject(given, async (call, project) => {
    const { measureCoverage } = await import('../setup/coverage/measure.ts');
    return measureCoverage(project, {
      paths: paths.map((path) => repoPathOf(call, project, path)),
      perTest,
      conditions,
      timeoutMs: timeout * 1000,
      onProgress: (step, text = '') => call.reporter.detail(text, step),
    });
  });
}

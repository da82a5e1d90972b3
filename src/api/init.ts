import type { CoverageDocument } from '../output/coverage.ts';
import type { InitDocument } from '../output/init.ts';
import { initialise } from '../setup/init.ts';
import { findRepository } from '../system/repository.ts';
import { type ApiCall, type Reporter, runCall } from './call.ts';

export interface InitReporter extends Reporter {
  /** The tests were run, with the user's consent. */
  measured?: (document: CoverageDocument) => void;
}

export interface InitInput {
  /** Asks nothing, and so runs nothing of the project. */
  yes?: boolean;
  force?: boolean;
}

export function init(given: ApiCall<InitReporter>, { yes, force = false }: InitInput = {}): Promise<InitDocument> {
  return runCall(given, ({ folder, reporter }) =>
    initialise(findRepository(folder), {
      force,
      ask: yes ? undefined : reporter.confirm,
      onProgress: reporter.step,
      measure: async (project) => {
        const { measureCoverage } = await import('../setup/coverage/measure.ts');
        const measured = await measureCoverage(project, { onProgress: (step) => reporter.step(step) });
        reporter.measured?.(measured);
        for (const warning of measured.warnings) reporter.warn(warning);
      },
    }),
  );
}

import type { Command } from 'commander';
import { warn } from '../output/console.ts';
import { renderCoverage } from '../output/coverage.ts';
import { withProgress } from '../output/progress.ts';
import { jsonFlag, positiveInteger, projectOf, repoPathOf } from './flags.ts';
import { printResult } from './results.ts';

export function define(command: Command): void {
  command
    .argument('[path...]', 'measure only the packages at these paths')
    .option('--per-test', 'also record which test runs which function')
    .option('--timeout <seconds>', "the limit for each package's tests", positiveInteger, 3600)
    .addOption(jsonFlag())
    .action(async (typed: string[], flags: { perTest?: boolean; timeout: number; json?: boolean }) => {
      const project = projectOf(command);
      const { measureCoverage } = await import('../setup/coverage/measure.ts');
      const document = await withProgress(({ detail }) =>
        measureCoverage(project, {
          paths: typed.map((each) => repoPathOf(command, project.repository.root, each)),
          perTest: flags.perTest,
          timeoutMs: flags.timeout * 1000,
          onProgress: (step, text = '') => detail(text, step),
        }),
      );
      document.warnings.forEach(warn);
      printResult(flags, document, renderCoverage);
    });
}

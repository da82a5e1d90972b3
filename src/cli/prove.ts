import type { Command } from 'commander';
import { warn } from '../output/console.ts';
import { withProgress } from '../output/progress.ts';
import { renderProof } from '../output/prove.ts';
import { HealError } from '../system/errors.ts';
import { proveWritten } from '../verify/proof/written/prove-written.ts';
import { jsonFlag, projectOf, repoPathOf, unconfinedFlag } from './flags.ts';
import { printResult } from './results.ts';

interface Flags {
  base?: string;
  landed?: boolean;
  unconfined?: boolean;
  json?: boolean;
}

export function define(command: Command): void {
  command
    .argument('[files...]', 'test files, or folders that hold some')
    .option('--base <ref>', 'also run the tests on the production code of this commit')
    .option('--landed', 'check the tests that `heal tests` landed, found by their value cards')
    .addOption(unconfinedFlag())
    .addOption(jsonFlag())
    .action(async (typed: string[], flags: Flags) => {
      const { base, landed = false, unconfined } = flags;
      if (typed.length === 0 && !landed) {
        throw new HealError('usage', 'There is nothing to prove.', 'Name a test file, or pass --landed.');
      }
      const project = projectOf(command);
      const paths = typed.map((each) => repoPathOf(command, project.repository.root, each));
      const document = await withProgress(({ step }) =>
        proveWritten(project, { paths, base, landed, unconfined, warn, onProgress: step }),
      );
      document.notes.forEach(warn);
      printResult(flags, document, renderProof);
      if (document.status === 'failed') process.exitCode = 1;
    });
}

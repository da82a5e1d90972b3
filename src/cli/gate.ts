import path from 'node:path';
import type { Command } from 'commander';
import { renderGate } from '../output/gate.ts';
import { HealError } from '../system/errors.ts';
import { readTextIfPresent } from '../system/files.ts';
import { openGate } from '../verify/gate/open.ts';
import type { GateDocument } from '../verify/gate/verdict.ts';
import { jsonFlag, projectOf, repoPathOf } from './flags.ts';
import { printResult } from './results.ts';

export function define(command: Command): void {
  command
    .argument('<file...>', 'the test files to judge')
    .addOption(jsonFlag())
    .action(async (typed: string[], flags: { json?: boolean }) => {
      const project = projectOf(command);
      const { root } = project.repository;
      const files = [...new Set(typed.map((file) => repoPathOf(command, root, file)))];
      const gate = await openGate(project);
      const document: GateDocument = { version: 1, files: [] };
      for (const file of files) document.files.push(await gate(file, textOf(root, file)));
      printResult(flags, document, renderGate);
      if (document.files.some(({ verdict, unread }) => unread || verdict === 'partial' || verdict === 'drop'))
        process.exitCode = 1;
    });
}

function textOf(root: string, file: string): string {
  const text = readTextIfPresent(path.join(root, file));
  if (text !== undefined) return text;
  throw new HealError(
    'not_a_file',
    `${file || '.'} is not a file.`,
    'Name test files, or run `heal audit` on a folder.',
  );
}

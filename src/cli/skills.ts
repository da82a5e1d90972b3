import type { Command } from 'commander';
import { renderSkills } from '../output/skills.ts';
import { installSkills, uninstallSkills } from '../setup/skills.ts';
import { findRepository } from '../system/repository.ts';
import { jsonFlag, startFolder } from './flags.ts';
import { printResult } from './results.ts';

const ACTIONS = [
  { name: 'install', summary: 'Copy the skills into .claude/skills and .agents/skills', act: installSkills },
  { name: 'uninstall', summary: 'Remove the copies that were not edited', act: uninstallSkills },
];

export function define(command: Command): void {
  for (const { name, summary, act } of ACTIONS) {
    command
      .command(name)
      .description(summary)
      .addOption(jsonFlag())
      .action(async (flags: { json?: boolean }) => {
        printResult(flags, await act(findRepository(startFolder(command)).root), renderSkills);
      });
  }
}

import type { Command } from 'commander';
import { skillsInstall, skillsUninstall } from '../api/skills.ts';
import { renderSkills } from '../output/skills.ts';
import { printResult } from './console.ts';
import { callOf, jsonFlag } from './flags.ts';

const ACTIONS = [
  { name: 'install', summary: 'Copy the skills into .claude/skills and .agents/skills', act: skillsInstall },
  { name: 'uninstall', summary: 'Remove the copies that were not edited', act: skillsUninstall },
];

export function define(command: Command): void {
  for (const { name, summary, act } of ACTIONS) {
    command
      .command(name)
      .description(summary)
      .addOption(jsonFlag())
      .action(async (flags: { json?: boolean }) => {
        printResult(flags, await act(callOf(command)), renderSkills);
      });
  }
}

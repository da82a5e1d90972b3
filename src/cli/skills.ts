import type { Command } from 'commander';
import { type SkillsInput, skillsInstall, skillsUninstall } from '../api/skills.ts';
import { renderInstalledSkills, renderSkills } from '../output/skills.ts';
import { printResult } from './console.ts';
import { askingCallOf, callOf, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  command
    .command('install')
    .description('Copy the skills into .claude/skills and .agents/skills, and offer to register the MCP server')
    .option('--mcp', 'register `heal mcp` with Claude Code and Codex, without asking')
    .option('--no-mcp', 'do not register it')
    .addOption(jsonFlag())
    .action(async (flags: SkillsInput & { json?: boolean }) => {
      printResult(flags, await skillsInstall(askingCallOf(command), flags), renderInstalledSkills);
    });

  command
    .command('uninstall')
    .description('Remove the skills and the registration, unless they were edited')
    .addOption(jsonFlag())
    .action(async (flags: { json?: boolean }) => {
      printResult(flags, await skillsUninstall(callOf(command)), renderSkills);
    });
}

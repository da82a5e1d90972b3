import type { Command } from 'commander';
import { type HookInput, hookInstall, hookUninstall } from '../api/hook.ts';
import { describeHook, describeRefresh, describeRemoval } from '../output/hook.ts';
import { print, warn } from './console.ts';
import { askingCallOf, callOf } from './flags.ts';

export function define(command: Command): void {
  command
    .command('commit')
    .description('Print the nudge. The hook runs this, and it always exits 0')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => (await import('./nudge.ts')).printNudge(callOf(command).folder));

  command
    .command('install')
    .description('Install the nudge, beside any hooks that are there')
    .option('--approve-refresh', 'allow the current post_commit_refresh command to run after each commit')
    .option('--global-folder', 'allow a line in a hooks folder that serves all your repositories')
    .action(async (flags: HookInput) => {
      const { hook, refresh } = await hookInstall(askingCallOf(command), flags);
      print(describeHook(hook));
      if (refresh) print(describeRefresh(refresh.command, refresh.approved));
      else if (flags.approveRefresh) warn('There is nothing to approve: no post_commit_refresh is in use.');
    });

  command
    .command('uninstall')
    .description('Remove the nudge, and leave other hooks as they were')
    .action(async () => print(describeRemoval(await hookUninstall(callOf(command)))));
}

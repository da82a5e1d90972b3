import type { Command } from 'commander';
import { canAsk, confirm, print, warn } from '../output/console.ts';
import { describeHook, describeRefresh, describeRemoval } from '../output/hook.ts';
import { uninstallHook } from '../setup/hooks/install.ts';
import { findHookSite } from '../setup/hooks/site.ts';
import { setUpHook, settleRefresh } from '../setup/set-up-hook.ts';
import { setApprovedRefresh } from '../store/approvals.ts';
import { findRepository } from '../system/repository.ts';
import { projectOf, startFolder } from './flags.ts';

export function define(command: Command): void {
  command
    .command('commit')
    .description('Print the nudge. The hook runs this, and it always exits 0')
    .allowUnknownOption()
    .allowExcessArguments()
    .action(async () => (await import('./nudge/nudge.ts')).nudge(startFolder(command)));

  command
    .command('install')
    .description('Install the nudge, beside any hooks that are there')
    .option('--approve-refresh', 'let post_commit_refresh, as it reads now, run after each commit')
    .option('--global-folder', 'allow a line in a hooks folder that serves all your repositories')
    .action(async (flags: { approveRefresh?: boolean; globalFolder?: boolean }) => {
      const project = projectOf(command);
      const ask = canAsk() ? confirm : undefined;
      print(describeHook(await setUpHook(project.repository, ask, flags.globalFolder)));
      const refresh = await settleRefresh(project, ask, flags.approveRefresh);
      if (refresh) print(describeRefresh(refresh.command, refresh.approved));
      else if (flags.approveRefresh) warn('There is nothing to approve: no post_commit_refresh is in use.');
    });

  command
    .command('uninstall')
    .description('Remove the nudge, and leave other hooks as they were')
    .action(async () => {
      // A broken heal.toml must not keep anyone from leaving.
      const repository = findRepository(startFolder(command));
      const changed = await uninstallHook(await findHookSite(repository));
      if (changed.length > 0) setApprovedRefresh(repository, undefined);
      print(describeRemoval(changed));
    });
}

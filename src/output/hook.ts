import { printable } from './terminal.ts';

export interface HookReport {
  /** What starts the nudge: `git`, a hook manager, or the global hooks folder. */
  manager: string;
  /** Empty when it was already installed. A path outside the repository is absolute. */
  changed_files: string[];
  /** A command that the manager still needs before it runs any hook. */
  pending_step: string | null;
}

export function describeHook({ manager, changed_files: changed, pending_step: pending }: HookReport): string {
  const through = manager === 'git' ? '' : ` through ${manager}`;
  const visible = changed.filter((file) => !file.startsWith('.git/'));
  const where = visible.length > 0 ? ` (${visible.map(printable).join(', ')})` : '';
  const done =
    changed.length > 0
      ? `Installed the nudge${through}${where}: a summary after each commit.`
      : `The nudge is already installed${through}.`;
  return pending ? `${done} It starts once you have run \`${pending}\`.` : done;
}

export function describeRemoval(changed: string[]): string {
  return changed.length > 0
    ? `Removed the nudge from ${changed.map(printable).join(', ')}.`
    : 'The nudge is not installed.';
}

export function describeRefresh(command: string, approved: boolean): string {
  return approved
    ? `After each commit, this runs in the background: ${printable(command)}`
    : `post_commit_refresh does not run until \`heal hook install --approve-refresh\`: ${printable(command)}`;
}

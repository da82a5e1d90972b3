import type { HookReport } from '../../output/hook.ts';
import { toRepoPath } from '../../system/paths.ts';
import type { Repository } from '../../system/repository.ts';
import { Changes } from '../changes.ts';
import { globalFolder } from './global-folder.ts';
import { husky } from './husky.ts';
import { lefthook } from './lefthook.ts';
import { plain } from './plain.ts';
import { preCommit } from './pre-commit.ts';
import { shimFile, shimText } from './shim.ts';
import { simpleGitHooks } from './simple-git-hooks.ts';
import { type HookManager, type HookSite, hookUnavailable, hooksAreOff } from './site.ts';

/** The first that manages the site gets the call. */
const MANAGERS = [globalFolder, husky, preCommit, lefthook, simpleGitHooks, plain];

export function managerOf(site: HookSite): HookManager {
  return MANAGERS.find((manager) => manager.manages(site)) ?? plain;
}

/** Whether installing would edit a hook that other repositories run too. */
export function needsConsent(site: HookSite): boolean {
  return site.global && !hooksAreOff(site) && !globalFolder.isInstalled(site);
}

export function installHook(site: HookSite, consent: boolean): Promise<HookReport> {
  const manager = managerOf(site);
  return Changes.allOrNothing((changes) => {
    if (hooksAreOff(site)) {
      throw hookUnavailable(
        `Hooks are turned off: core.hooksPath leads to ${site.folder}.`,
        'Run `git config core.hooksPath .git/hooks`, then `heal hook install`.',
      );
    }
    if (needsConsent(site) && !consent) {
      throw hookUnavailable(
        `Your hooks folder ${site.folder} serves every repository, so heal does not edit it unasked.`,
        'Run `heal hook install --global-folder`. The line that it adds does nothing in other repositories.',
      );
    }
    changes.write(shimFile(site.repository), shimText(), 0o755);
    manager.install(site, changes);
    return {
      manager: manager.name,
      changed_files: changedFiles(site.repository, changes),
      pending_step: manager.pendingStep?.(site) ?? null,
    };
  });
}

/** Gives the files that it changed. */
export function uninstallHook(site: HookSite): Promise<string[]> {
  return Changes.allOrNothing((changes) => {
    for (const manager of MANAGERS) manager.uninstall(site, changes);
    changes.remove(shimFile(site.repository));
    return changedFiles(site.repository, changes);
  });
}

function changedFiles({ root }: Repository, changes: Changes): string[] {
  return [...changes.files].map((file) => toRepoPath(root, file) ?? file);
}

import path from 'node:path';
import { toRepoPath } from '../../system/paths.ts';
import { shellWord } from '../../system/wording.ts';
import { addLine, addToScript, isUsersScript, removeFromScript, scriptCallsHeal, textCallsHeal } from './script.ts';
import { type HookManager, type HookSite, defaultFolder, isExecutable, readRaw } from './site.ts';

/** git's own folder, or the one that this repository's `core.hooksPath` names. That includes husky 8 and older. */
export const plain: HookManager = {
  name: 'git',
  manages: () => true,
  install(site, changes) {
    if (teamScript(site) === undefined) addToScript(site.hook, changes);
    else if (!textCallsHeal(readRaw(site.hook))) addLine(site.hook, changes);
  },
  uninstall({ repository, hook, global }, changes) {
    if (!global) removeFromScript(hook, changes);
    removeFromScript(path.join(defaultFolder(repository), 'post-commit'), changes);
  },
  isInstalled: (site) =>
    teamScript(site) === undefined ? scriptCallsHeal(site.hook) : textCallsHeal(readRaw(site.hook)),
  pendingStep(site) {
    const script = teamScript(site);
    return script === undefined || isExecutable(site.hook) ? undefined : `chmod +x ${shellWord(script)}`;
  },
};

/**
 * The repository path of a shell script in the working tree. It is the team's, so it only gains a line: moving it or
 * making it executable would change what runs in their clones.
 */
function teamScript({ repository, hook }: HookSite): string | undefined {
  const isInGitDir = toRepoPath(repository.commonDir, hook) !== undefined;
  return !isInGitDir && isUsersScript(hook) ? toRepoPath(repository.root, hook) : undefined;
}

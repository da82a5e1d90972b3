import path from 'node:path';
import { addToScript, removeFromScript, scriptCallsHeal } from './script.ts';
import { type HookManager, defaultFolder } from './site.ts';

/** git's own folder, or the one that this repository's `core.hooksPath` names. That includes husky 8 and older. */
export const plain: HookManager = {
  name: 'git',
  manages: () => true,
  install: ({ hook }, changes) => addToScript(hook, changes),
  uninstall({ repository, hook, global }, changes) {
    if (!global) removeFromScript(hook, changes);
    removeFromScript(path.join(defaultFolder(repository), 'post-commit'), changes);
  },
  isInstalled: ({ hook }) => scriptCallsHeal(hook),
};

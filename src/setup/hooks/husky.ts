// husky 9 points git at a generated folder `_`, whose scripts run the tracked file of the same name one level up.
import fs from 'node:fs';
import path from 'node:path';
import { addLine, addToScript, removeFromScript, scriptCallsHeal, textCallsHeal } from './script.ts';
import { type HookManager, type HookSite, defaultFolder, readRaw } from './site.ts';

export const husky: HookManager = {
  name: 'husky',
  manages: (site) => isActive(site) || awaitsInstall(site),
  install(site, changes) {
    const script = trackedScript(site);
    if (!fs.existsSync(script)) addToScript(script, changes);
    else if (!textCallsHeal(readRaw(script))) addLine(script, changes);
    // git reads its own folder only until husky takes over, so the two never both run.
    if (!isActive(site)) addToScript(site.hook, changes);
  },
  uninstall: (site, changes) => removeFromScript(trackedScript(site), changes),
  isInstalled: (site) => (isActive(site) ? textCallsHeal(readRaw(trackedScript(site))) : scriptCallsHeal(site.hook)),
  pendingStep: (site) => (fs.existsSync(site.hook) ? undefined : 'npx husky'),
};

function isActive({ folder }: HookSite): boolean {
  return path.basename(folder) === '_';
}

/** A fresh clone, before its first `npm install`. */
function awaitsInstall({ repository, folder }: HookSite): boolean {
  return (
    folder === defaultFolder(repository) &&
    fs.existsSync(path.join(repository.root, '.husky')) &&
    readRaw(path.join(repository.root, 'package.json')).includes('"husky"')
  );
}

function trackedScript(site: HookSite): string {
  return path.join(
    isActive(site) ? path.dirname(site.folder) : path.join(site.repository.root, '.husky'),
    'post-commit',
  );
}

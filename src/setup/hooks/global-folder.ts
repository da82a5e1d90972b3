// One line serves every repository, and is inert in those without a shim. It stays until the last of them has left.
import fs from 'node:fs';
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import type { Changes } from '../changes.ts';
import { addToScript, removeFromScript, scriptCallsHeal } from './script.ts';
import { shimFile } from './shim.ts';
import type { HookManager, HookSite } from './site.ts';

const CLONES_HEADER = '# heal clones 1: the git directories that use the line in post-commit';

export const globalFolder: HookManager = {
  name: 'the global hooks folder',
  manages: (site) => site.global,
  install(site, changes) {
    addToScript(site.hook, changes);
    writeClones(site, [...otherClones(site), site.repository.commonDir], changes);
  },
  uninstall(site, changes) {
    if (!site.global) return;
    const others = otherClones(site);
    if (others.length > 0) return writeClones(site, others, changes);
    removeFromScript(site.hook, changes);
    changes.remove(clonesFile(site));
  },
  isInstalled: ({ hook }) => scriptCallsHeal(hook),
};

function clonesFile({ folder }: HookSite): string {
  return path.join(folder, 'heal-clones');
}

function otherClones(site: HookSite): string[] {
  const listed = readTextOrEmpty(clonesFile(site))
    .split('\n')
    .filter((line) => path.isAbsolute(line));
  return listed.filter(
    (commonDir) => commonDir !== site.repository.commonDir && fs.existsSync(shimFile({ commonDir })),
  );
}

function writeClones(site: HookSite, clones: string[], changes: Changes): void {
  changes.write(clonesFile(site), `${[CLONES_HEADER, ...clones.sort()].join('\n')}\n`);
}

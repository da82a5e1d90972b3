// For tests that install heal as a user would.
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT, Sandbox } from './sandbox.ts';

/** The settings without which npm finds no packages here. */
export const REGISTRY_SETTINGS = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => /^npm_config_(registry|cache|cafile|.*proxy)$/.test(name)),
);

/** With no `.git`, nothing installed and nothing built. */
export function copyWorkingTree(folder) {
  const listed = new Sandbox(PROJECT_ROOT).git('ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const file of listed.split('\0').filter((each) => each && fs.existsSync(path.join(PROJECT_ROOT, each))))
    fs.cpSync(path.join(PROJECT_ROOT, file), path.join(folder, file));
}

import fs from 'node:fs';
import path from 'node:path';
import { CONFIG_FILE } from '../../config/project.ts';
import { RUST_CONFIG_FILE } from '../../config/rust-config.ts';
import { calibrate } from '../../findings/calibrate.ts';
import { ACCEPTED_FILE } from '../../store/marks.ts';
import { THRESHOLDS_FILE } from '../../store/thresholds.ts';
import { listFiles } from '../../system/git.ts';
import { RUST_ACCEPTED_FILE } from '../rust-acceptances.ts';
import { type DoctorCheck, note, ok } from './check.ts';

export const examineConfig: DoctorCheck = async ({ repository: { root }, notices }) => {
  const has = (file: string): boolean => fs.existsSync(path.join(root, file));
  const inUse = [CONFIG_FILE, RUST_CONFIG_FILE].find(has);
  const own = [CONFIG_FILE, THRESHOLDS_FILE, ACCEPTED_FILE].filter(has);
  const flags = ['--others', '--ignored', '--exclude-standard', '--', ...own];
  // Without git, the history check has said so.
  const ignored = own.length > 0 ? await listFiles(root, ...flags).catch(() => []) : [];
  return [
    ok(inUse ?? `no ${CONFIG_FILE}, so the defaults apply`),
    ...notices.map((notice) => note(notice)),
    ...(has(RUST_ACCEPTED_FILE) && !has(ACCEPTED_FILE) && !has(CONFIG_FILE)
      ? [note(`the findings accepted in ${RUST_ACCEPTED_FILE} are not imported`, 'heal init')]
      : []),
    ...ignored.map((file) => note(`git ignores ${file}, so your team does not get it`, `git add --force ${file}`)),
  ];
};

export const examineCalibration: DoctorCheck = async (project, snapshot) => {
  const { usable } = await calibrate(project, await snapshot(), false);
  if (usable.length > 0) return [note(`not yet fitted to this codebase: ${usable.join(', ')}`, 'heal calibrate')];
  const isFrozen = fs.existsSync(path.join(project.repository.root, THRESHOLDS_FILE));
  return [ok(isFrozen ? THRESHOLDS_FILE : 'too little to calibrate on, so the defaults apply')];
};

import type { SkillsDocument } from '../output/skills.ts';
import { installSkills, uninstallSkills } from '../setup/skills.ts';
import { type ApiCall, rootOf, runCall } from './call.ts';

export function skillsInstall(given: ApiCall): Promise<SkillsDocument> {
  return runCall(given, (call) => installSkills(rootOf(call)));
}

export function skillsUninstall(given: ApiCall): Promise<SkillsDocument> {
  return runCall(given, (call) => uninstallSkills(rootOf(call)));
}

import type { SkillsDocument } from '../output/skills.ts';
import { installSkills, lacksServer, uninstallSkills } from '../setup/skills.ts';
import { type ApiCall, rootOf, runCall } from './call.ts';

export interface SkillsInput {
  /** Whether to register `heal mcp` too. Unset, the user is asked if they are there. */
  mcp?: boolean;
}

const OFFER = 'Also register `heal mcp` in .mcp.json and .codex/config.toml, so that agents get heal as tools?';

export function skillsInstall(given: ApiCall, { mcp }: SkillsInput = {}): Promise<SkillsDocument> {
  return runCall(given, async (call) => {
    const root = rootOf(call);
    return installSkills(root, mcp ?? (lacksServer(root) && (await call.reporter.confirm?.(OFFER, true))) ?? false);
  });
}

export function skillsUninstall(given: ApiCall): Promise<SkillsDocument> {
  return runCall(given, (call) => uninstallSkills(rootOf(call)));
}

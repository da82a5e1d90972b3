import { alignRows } from './table.ts';

/**
 * What `heal skills install` or `uninstall` did.
 * @document skills
 */
export interface SkillsDocument {
  version: 1;
  skills: SkillCopy[];
  /** Where `heal mcp` is registered. */
  mcp: Registration[];
}

export interface SkillCopy {
  name: string;
  path: string;
  /** `edited`: the user changed it, so it stays. `outside`: a link leads out of the repository, and is not followed. */
  state: 'installed' | 'updated' | 'current' | 'removed' | 'absent' | 'edited' | 'outside';
}

export interface Registration {
  client: string;
  /** The client's settings for this project. */
  path: string;
  /** As for a skill. `unreadable`: heal cannot add to the file as it is written, and leaves it. */
  state: Exclude<SkillCopy['state'], 'updated'> | 'unreadable';
}

const REMARKS: Partial<Record<SkillCopy['state'] | Registration['state'], string>> = {
  edited: 'kept, because it was edited; delete it by hand to discard the edits',
  outside: 'left alone, because a link leads out of the repository',
  unreadable:
    'left alone: it is not valid JSON or TOML in UTF-8, or its servers are an inline table; fix that and run this again',
};

export function renderSkills({ skills, mcp }: SkillsDocument): string {
  const rows = [...skills, ...mcp.map(({ path, state }) => ({ path: `heal mcp in ${path}`, state }))]
    .filter(({ state }) => state !== 'absent')
    .map(({ path, state }) => [path, REMARKS[state] ?? state]);
  return rows.length > 0 ? alignRows(rows).join('\n') : 'No skill of heal is installed.';
}

export function renderInstalledSkills(document: SkillsDocument): string {
  const has = (wanted: Registration['state']): boolean => document.mcp.some(({ state }) => state === wanted);
  const advice = has('installed')
    ? 'Start your agent again. Claude Code asks you to approve the server, and Codex starts it in a trusted project.'
    : has('absent') && '`heal skills install --mcp` also gives agents heal as MCP tools.';
  return [renderSkills(document), advice].filter(Boolean).join('\n\n');
}

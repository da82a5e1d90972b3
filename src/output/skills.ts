import { alignRows } from './table.ts';

/**
 * What `heal skills install` or `uninstall` did.
 * @document skills
 */
export interface SkillsDocument {
  version: 1;
  skills: SkillCopy[];
}

export interface SkillCopy {
  name: string;
  path: string;
  /** `edited`: the user changed it, so it stays. `outside`: a link leads out of the repository, and is not followed. */
  state: 'installed' | 'updated' | 'current' | 'removed' | 'absent' | 'edited' | 'outside';
}

const REMARKS: Partial<Record<SkillCopy['state'], string>> = {
  edited: 'kept, because it was edited; delete it by hand to discard the edits',
  outside: 'left alone, because a link leads out of the repository',
};

export function renderSkills({ skills }: SkillsDocument): string {
  const rows = skills
    .filter(({ state }) => state !== 'absent')
    .map(({ path, state }) => [path, REMARKS[state] ?? state]);
  return rows.length > 0 ? alignRows(rows).join('\n') : 'No skill of heal is installed.';
}

import { splitFields } from '../system/git.ts';
import type { PathChange } from './reader.ts';

/** One line of git's raw diff format. */
export interface RawEntry {
  oldMode: string;
  newMode: string;
  oldId: string;
  newId: string;
  status: string;
  path: string;
  from?: string;
}

/** Reads `--raw -z` output: entries under the line that names their commit, which is empty where git prints none. */
export function parseRawDiff(output: string): Map<string, RawEntry[]> {
  const byHeader = new Map<string, RawEntry[]>();
  const fields = splitFields(output).values();
  const nextPath = (): string => fields.next().value ?? '';
  let entries: RawEntry[] | undefined;
  for (const field of fields) {
    const line = field.trimStart();
    if (!line.startsWith(':')) {
      byHeader.set(line, (entries = []));
      continue;
    }
    if (!entries) byHeader.set('', (entries = []));
    const [oldMode = '', newMode = '', oldId = '', newId = '', status = ''] = line.slice(1).split(' ');
    const from = status.startsWith('R') ? nextPath() : undefined;
    entries.push({ oldMode, newMode, oldId, newId, status, from, path: nextPath() });
  }
  return byHeader;
}

export function toPathChanges(entries: RawEntry[]): PathChange[] {
  return entries.flatMap(({ oldId, newId, status, path, from }): PathChange[] => {
    if (from !== undefined) return [{ path, from, kind: oldId === newId ? 'renamed' : 'renamed_and_changed' }];
    return oldId === newId ? [] : [{ path, kind: status === 'A' ? 'added' : 'changed' }];
  });
}

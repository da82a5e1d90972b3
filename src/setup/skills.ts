// Each copy ends with a checksum of itself, so any clone and any later version can tell whether it was edited.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { SkillCopy, SkillsDocument } from '../output/skills.ts';
import { entryAt, readTextIfPresent } from '../system/files.ts';
import { leadsOut, packagePath } from '../system/paths.ts';
import { Changes } from './changes.ts';
import { registerServer, unregisterServer } from './mcp-settings.ts';

/** Together they reach Claude Code, Codex, Gemini CLI and Cursor. */
const FOLDERS = ['.claude/skills', '.agents/skills'];
const SEAL = /\n<!-- From `heal skills install`, which keeps an edited copy\. \w+ -->\n*$/;

interface Copy {
  file: string;
  /** Undefined when there is no file. */
  found: string | undefined;
  fresh: string;
}

export function installSkills(root: string, withServer: boolean): Promise<SkillsDocument> {
  return Changes.allOrNothing((changes) => {
    const skills = forEachCopy(root, ({ file, found, fresh }) => {
      if (found === fresh) return 'current';
      changes.write(file, fresh);
      return found === undefined ? 'installed' : 'updated';
    });
    return { version: 1, skills, mcp: registerServer(root, changes, withServer) };
  });
}

export function lacksServer(root: string): boolean {
  return registerServer(root, new Changes(), false).some(({ state }) => state === 'absent');
}

export async function uninstallSkills(root: string): Promise<SkillsDocument> {
  const document = await Changes.allOrNothing((changes): SkillsDocument => {
    const skills = forEachCopy(root, ({ file, found }) => {
      changes.remove(file);
      return found === undefined ? 'absent' : 'removed';
    });
    return { version: 1, skills, mcp: unregisterServer(root, changes) };
  });
  for (const each of [...document.skills, ...document.mcp].filter(({ state }) => state === 'removed')) {
    removeIfEmpty(root, path.posix.dirname(each.path));
  }
  return document;
}

function forEachCopy(root: string, act: (copy: Copy) => SkillCopy['state']): SkillCopy[] {
  const names = fs.readdirSync(packagePath('skills')).sort();
  return FOLDERS.flatMap((folder) =>
    names.map((skill): SkillCopy => {
      // Some agents show only a skill's name, which must then say whose it is.
      const name = `heal-${skill}`;
      const copy = { name, path: `${folder}/${name}/SKILL.md` };
      const file = path.join(root, copy.path);
      if (leadsOut(root, file)) return { ...copy, state: 'outside' };
      const found = textOf(file);
      if (found !== undefined && found !== sealed(found.replace(SEAL, ''))) return { ...copy, state: 'edited' };
      const fresh = sealed(
        (textOf(packagePath('skills', skill, 'SKILL.md')) ?? '').replace(/^name: .*/m, `name: ${name}`),
      );
      return { ...copy, state: act({ file, found, fresh }) };
    }),
  );
}

/** git may have checked it out with CRLF. */
function textOf(file: string): string | undefined {
  return readTextIfPresent(file)?.replaceAll('\r\n', '\n');
}

function sealed(text: string): string {
  const checksum = createHash('sha256').update(text).digest('hex').slice(0, 12);
  return `${text}\n<!-- From \`heal skills install\`, which keeps an edited copy. ${checksum} -->\n`;
}

function removeIfEmpty(root: string, folder: string): void {
  const stats = entryAt(path.join(root, folder));
  if (folder === '.' || !stats?.isDirectory() || fs.readdirSync(path.join(root, folder)).length > 0) return;
  fs.rmdirSync(path.join(root, folder));
  removeIfEmpty(root, path.posix.dirname(folder));
}

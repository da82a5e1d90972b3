import fs from 'node:fs';
import path from 'node:path';
import { statIfAllowed } from './files.ts';
import { git } from './git.ts';

/**
 * The blob id of each of these files that can be read. git does the hashing so that line-end conversion applies, and a
 * file keeps its id when it is committed.
 */
export async function hashFiles(root: string, paths: string[]): Promise<Map<string, string | undefined>> {
  const readable = paths.filter((file) => statIfAllowed(path.join(root, file), fs.constants.R_OK)?.isFile());
  if (readable.length === 0) return new Map();
  const input = readable.map((file) => `"${file.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"\n`).join('');
  const ids = (await git(root, ['-c', 'core.safecrlf=false', 'hash-object', '--stdin-paths'], { input })).split('\n');
  return new Map(readable.map((file, index) => [file, ids[index]]));
}

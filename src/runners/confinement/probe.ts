import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../../system/errors.ts';
import { entryAt, readTextIfPresent, readTextIn } from '../../system/files.ts';
import type { Repository } from '../../system/repository.ts';
import { createTemporaryFolder } from '../../system/temporary-folder.ts';
import { Sandbox, createLayout } from './sandbox.ts';
import { Turns } from './turns.ts';
import type { Way } from './way.ts';

const LIMIT_MS = 30_000;
const ATTEMPT =
  'echo changed >"$1/file"; chmod 0 "$1/file"; echo >"$1/new"; echo >"${TMPDIR:-/tmp}/$2" && echo ok >inside';

/** Tries the way on a folder of heal's own. Gives the cause if it does not hold, or lets no work be done. */
export async function probe(way: Way, repository: Repository): Promise<string | undefined> {
  const home = createTemporaryFolder(repository.root);
  try {
    const layout = createLayout(repository, home.path);
    // Not every file system can lie under an overlay.
    if (way.mounts && entryAt(path.join(repository.root, 'node_modules'))?.isDirectory())
      layout.mounted.push({ path: 'node_modules', isFolder: true, forGenerator: true });
    const outside = path.join(home.path, 'outside');
    const file = path.join(outside, 'file');
    fs.mkdirSync(outside);
    fs.writeFileSync(file, 'kept');
    const reach = { hosts: [], closedPorts: [], sockets: [] };
    const sandbox = new Sandbox({ means: way, reach, turns: new Turns(false), observe: () => undefined }, layout);
    const args = ['-c', ATTEMPT, 'sh', outside, `${path.basename(home.path)}.probe`];
    const { stderr } = await sandbox.run('test', '/bin/sh', args, { cwd: sandbox.mount, timeoutMs: LIMIT_MS });
    const isKept = (fs.statSync(file).mode & 0o400) !== 0 && readTextIfPresent(file) === 'kept';
    if (!isKept || fs.readdirSync(outside).length > 1) return 'a write outside the copy went through';
    return readTextIn(layout.root, 'inside') ? undefined : stderr.trim().split('\n').at(-1) || 'no answer';
  } catch (error) {
    return messageOf(error).replace(/^.*could not be confined: /, '');
  } finally {
    home.remove();
  }
}

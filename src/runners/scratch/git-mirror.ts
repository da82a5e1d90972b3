import fs from 'node:fs';
import path from 'node:path';
import { git, gitBytes } from '../../system/git.ts';
import type { Repository } from '../../system/repository.ts';

/**
 * Gives the copy a repository of its own, for suites that ask git for a version or a file list. It borrows the
 * user's objects to read, and has their branches, tags and index, but no remote, hook or setting.
 */
export async function mirrorGit({ root: origin, commonDir }: Repository, root: string): Promise<void> {
  const [format, refs, head, index] = await Promise.all([
    git(origin, ['rev-parse', '--show-object-format']),
    git(origin, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/tags']),
    headOf(origin),
    gitBytes(origin, ['ls-files', '--stage', '-z']),
  ]);
  // The refs are written as files, whichever format the user's git prefers.
  const init = ['-c', 'init.defaultRefFormat=files', 'init', '--quiet', '--template='];
  await git(root, [...init, `--object-format=${format.trim()}`]);
  const mirror = path.join(root, '.git');
  fs.mkdirSync(path.join(mirror, 'info'), { recursive: true });
  fs.writeFileSync(path.join(mirror, 'objects/info/alternates'), `${path.join(commonDir, 'objects')}\n`);
  fs.writeFileSync(path.join(mirror, 'packed-refs'), refs);
  fs.writeFileSync(path.join(mirror, 'HEAD'), head);
  for (const name of ['shallow', 'info/exclude']) {
    if (fs.existsSync(path.join(commonDir, name))) fs.copyFileSync(path.join(commonDir, name), path.join(mirror, name));
  }
  await git(root, ['update-index', '-z', '--index-info'], { input: index });
}

/** What the file HEAD would hold. Beside a reftable, the real one is only a stub. */
async function headOf(origin: string): Promise<string> {
  const branch = await git(origin, ['symbolic-ref', '--quiet', 'HEAD'], { answers: [1] });
  return branch === '' ? git(origin, ['rev-parse', 'HEAD']) : `ref: ${branch}`;
}

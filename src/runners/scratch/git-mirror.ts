import fs from 'node:fs';
import path from 'node:path';
import { git, gitBytes } from '../../system/git.ts';
import type { Repository } from '../../system/repository.ts';

/**
 * Gives the copy a repository of its own, for suites that ask git for a version or a file list. It borrows the
 * user's objects to read, and has their branches, tags and index, but no remote, hook or setting.
 */
export async function mirrorGit({ root: origin, gitDir, commonDir }: Repository, root: string): Promise<void> {
  const [format, refs, index] = await Promise.all([
    git(origin, ['rev-parse', '--show-object-format']),
    git(origin, ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/tags']),
    gitBytes(origin, ['ls-files', '--stage', '-z']),
  ]);
  await git(root, ['init', '--quiet', '--template=', `--object-format=${format.trim()}`]);
  const mirror = path.join(root, '.git');
  fs.mkdirSync(path.join(mirror, 'info'), { recursive: true });
  fs.writeFileSync(path.join(mirror, 'objects/info/alternates'), `${path.join(commonDir, 'objects')}\n`);
  fs.writeFileSync(path.join(mirror, 'packed-refs'), refs);
  for (const [folder, name] of [
    [gitDir, 'HEAD'],
    [commonDir, 'shallow'],
    [commonDir, 'info/exclude'],
  ] as const) {
    if (fs.existsSync(path.join(folder, name))) fs.copyFileSync(path.join(folder, name), path.join(mirror, name));
  }
  await git(root, ['update-index', '-z', '--index-info'], { input: index });
}

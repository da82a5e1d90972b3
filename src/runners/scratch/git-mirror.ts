import fs from 'node:fs';
import path from 'node:path';
import { git, gitBytes } from '../../system/git.ts';
import type { Repository } from '../../system/repository.ts';
import { OBJECTS } from '../confinement/overlay.ts';
import type { Layout } from '../confinement/way.ts';

/**
 * Gives the copy a repository of its own, for suites that ask git for a version or a file list. It borrows the
 * user's objects to read, and has their branches, tags and index, but no remote, hook or setting.
 */
export async function mirrorGit(
  { root: origin, commonDir }: Repository,
  layout: Layout,
  ignored: string[],
): Promise<void> {
  const { root, cache, objects } = layout;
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
  fs.writeFileSync(path.join(mirror, 'objects/info/alternates'), `${objects}\n${path.join(cache, OBJECTS)}\n`);
  fs.writeFileSync(path.join(mirror, 'packed-refs'), refs);
  fs.writeFileSync(path.join(mirror, 'HEAD'), head);
  for (const name of ['shallow', 'info/exclude']) {
    if (fs.existsSync(path.join(commonDir, name))) fs.copyFileSync(path.join(commonDir, name), path.join(mirror, name));
  }
  fs.appendFileSync(path.join(mirror, 'info/exclude'), `\n${ignored.map(ignoreRuleFor).join('\n')}\n`);
  await git(root, ['update-index', '-z', '--index-info'], { input: index });
}

/** A folder may ignore itself from within, which neither a link to it nor an empty mount point does. */
function ignoreRuleFor(entry: string): string {
  return `/${entry.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}`;
}

/** What the file HEAD would hold. Beside a reftable, the real one is only a stub. */
async function headOf(origin: string): Promise<string> {
  const branch = await git(origin, ['symbolic-ref', '--quiet', 'HEAD'], { answers: [1] });
  return branch === '' ? git(origin, ['rev-parse', 'HEAD']) : `ref: ${branch}`;
}

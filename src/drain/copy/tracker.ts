// Knows what the scratch copy held at the start, through a git directory of its own beside the copy.
import fs from 'node:fs';
import path from 'node:path';
import { parseRawDiff } from '../../history/raw-diff.ts';
import { LEFTOVERS } from '../../languages/project-files.ts';
import { statIfPresent } from '../../system/files.ts';
import { type GitOptions, git, gitBytes, splitFields } from '../../system/git.ts';
import type { Repository } from '../../system/repository.ts';
import { type FileEdit, editOf, writeSide } from '../proposals/edits.ts';

export interface Tracker {
  /** How the copy differs from its start, ignored files aside. `links` are the paths that are no regular file. */
  changes(): Promise<{ edits: FileEdit[]; links: string[] }>;
  /** Makes the copy its start plus `edits`, whatever was done to it since. */
  show(edits: FileEdit[]): Promise<void>;
  /** The ignored files and folders that are in the copy now. */
  ignored(): Promise<string[]>;
}

type ShadowGit = (args: string[], options?: GitOptions) => Promise<Buffer>;

/** The user's git configuration must neither convert the bytes nor start a program. */
const SETTINGS = ['core.fsmonitor=false', 'core.hooksPath=/dev/null', 'core.compression=0', 'core.fileMode=true'];
const ATTRIBUTES = '* -text -filter -ident -working-tree-encoding\n';

const REGULAR_OR_ABSENT = /^(100|000)/;

export async function trackCopy(repository: Repository, root: string, gitDir: string): Promise<Tracker> {
  const flags = [...SETTINGS.flatMap((setting) => ['-c', setting]), `--git-dir=${gitDir}`, `--work-tree=${root}`];
  const shadow: ShadowGit = (args, options) => gitBytes(root, [...flags, ...args], options);
  await createGitDir(repository, root, gitDir);
  const forced = await gitBytes(repository.root, ['ls-files', '-z', '--cached', '--ignored', '--exclude-standard']);
  await shadow(['update-index', '--add', '--remove', '-z', '--stdin'], { input: forced });
  const start = await record(shadow);

  const show = async (edits: FileEdit[]): Promise<void> => {
    await record(shadow);
    await shadow(['read-tree', '--reset', '-u', start]);
    for (const edit of edits) writeSide(root, edit, 'after');
  };
  return {
    show,
    changes: async () => readChanges(shadow, start, await record(shadow)),
    async ignored() {
      const listing = await shadow(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']);
      return splitFields(listing.toString());
    },
  };
}

async function createGitDir({ root, commonDir }: Repository, copy: string, gitDir: string): Promise<void> {
  const format = (await git(root, ['rev-parse', '--show-object-format'])).trim();
  await git(root, ['init', '--quiet', '--bare', '--template=', `--object-format=${format}`, gitDir]);
  const usersExcludes = path.join(copy, '.git', 'info', 'exclude');
  const excludes = [...LEFTOVERS, statIfPresent(usersExcludes) ? fs.readFileSync(usersExcludes, 'utf8') : ''];
  fs.mkdirSync(path.join(gitDir, 'info'), { recursive: true });
  fs.writeFileSync(path.join(gitDir, 'info', 'exclude'), excludes.join('\n'));
  fs.writeFileSync(path.join(gitDir, 'info', 'attributes'), ATTRIBUTES);
  // Whatever the user has committed need not be stored again.
  fs.writeFileSync(path.join(gitDir, 'objects', 'info', 'alternates'), `${path.join(commonDir, 'objects')}\n`);
}

/** The copy as it is now, as the id of a tree. */
async function record(shadow: ShadowGit): Promise<string> {
  await shadow(['add', '--all', '--ignore-errors'], { answers: [1] });
  return (await shadow(['write-tree'])).toString().trim();
}

async function readChanges(shadow: ShadowGit, from: string, to: string): ReturnType<Tracker['changes']> {
  const raw = (await shadow(['diff-tree', '-r', '-z', '--raw', '--no-renames', '--no-abbrev', from, to])).toString();
  const contentOf = async (id: string): Promise<Buffer | undefined> =>
    /^0+$/.test(id) ? undefined : shadow(['cat-file', 'blob', id]);
  const edits: FileEdit[] = [];
  const links: string[] = [];
  for (const { path: file, oldMode, newMode, oldId, newId } of parseRawDiff(raw).get('') ?? []) {
    if (![oldMode, newMode].every((mode) => REGULAR_OR_ABSENT.test(mode))) links.push(file);
    else edits.push(editOf(file, await contentOf(oldId), await contentOf(newId), newMode === '100755'));
  }
  return { edits, links };
}

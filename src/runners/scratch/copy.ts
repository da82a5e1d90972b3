// Copies are real, or copy-on-write where the file system can: through a link, a write would reach the user's files.
import fs from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { errnoOf } from '../../system/errors.ts';
import { entryAt, statIfPresent } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';
import { isSecretFile } from '../secrets/files.ts';
import { entriesOf, filesIn } from './contents.ts';

/** Ctrl-C is seen only between these. */
const FILES_PER_TURN = 500;
/** A folder outside the repository that a link leads to is left out when it holds more. */
const MOST_LINKED_FILES = 20_000;
const NEVER_COPIED = new Set(['.git', '.cache', '.vite', '.vite-temp', '__pycache__']);

type Kind = Pick<fs.Dirent, 'isFile' | 'isDirectory' | 'isSymbolicLink'>;

/** A real folder, and where its copy is. */
type Move = [from: string, to: string];

interface Copying {
  origin: string;
  root: string;
  moves: Move[];
  /** Links wait until everything is in place, so that no file is copied through one. */
  links: Move[];
  copied: number;
}

interface Manner {
  /** What lies outside the repository is not on the list of what a generator must not see. */
  isOutside?: boolean;
  /** Build tools judge their output by its time. */
  times?: boolean;
}

export async function copyContents(
  origin: string,
  root: string,
  contents: Record<'work' | 'ignored', string[]>,
): Promise<void> {
  const copying: Copying = { origin, root, moves: [[origin, root]], links: [], copied: 0 };
  const copyAll = async (entries: string[], manner: Manner, folders: boolean): Promise<void> => {
    for (const entry of entries) {
      const [from, to] = [path.join(origin, entry), path.join(root, entry)];
      const kind = entryAt(from);
      if (!kind) continue;
      fs.mkdirSync(kind.isDirectory() ? to : path.dirname(to), { recursive: true });
      if (folders || !kind.isDirectory()) await copyEntry(copying, [from, to], kind, manner);
    }
  };
  await copyAll(contents.ignored, { times: true }, true);
  // Sources get today's time, so that nothing built from the original's paths passes as fresh.
  await copyAll(contents.work, {}, false);
  // A linked folder that is copied adds its own links to the list.
  for (const link of copying.links) await copyLink(copying, link);
}

async function copyEntry(copying: Copying, [from, to]: Move, kind: Kind, manner: Manner): Promise<void> {
  if (manner.isOutside && isSecretFile(to.slice(copying.root.length + 1))) return;
  if (kind.isSymbolicLink()) copying.links.push([from, to]);
  else if (kind.isFile()) copyFile(copying, [from, to], manner);
  else if (kind.isDirectory()) {
    fs.mkdirSync(to, { recursive: true });
    const inner = path.basename(to) === 'node_modules' ? { ...manner, times: false } : manner;
    for (const entry of entriesOf(from)) {
      if (NEVER_COPIED.has(entry.name)) continue;
      await copyEntry(copying, [`${from}${path.sep}${entry.name}`, `${to}${path.sep}${entry.name}`], entry, inner);
    }
  }
  if (++copying.copied % FILES_PER_TURN === 0) await setImmediate();
}

function copyFile({ origin, root }: Copying, [from, to]: Move, { times }: Manner): void {
  try {
    fs.copyFileSync(from, to, fs.constants.COPYFILE_FICLONE);
  } catch (error) {
    // What has just been deleted, or is not ours to read, no test can read either.
    if (['ENOENT', 'EACCES'].includes(errnoOf(error) ?? '')) return;
    throw error;
  }
  if (times) fs.utimesSync(to, new Date(), fs.statSync(from).mtime);
  if (path.basename(path.dirname(to)) !== '.bin') return;
  // pnpm's launchers set NODE_PATH to absolute paths.
  const text = fs.readFileSync(to, 'utf8');
  if (text.startsWith('#!') && text.includes(origin)) fs.writeFileSync(to, text.split(`${origin}/`).join(`${root}/`));
}

/** A link into anything that was copied leads into the copy. What lies outside is copied in the link's place. */
async function copyLink(copying: Copying, [from, to]: Move): Promise<void> {
  if (entryAt(to)) return;
  const written = path.resolve(path.dirname(from), fs.readlinkSync(from));
  const stat = statIfPresent(written);
  const real = stat ? fs.realpathSync(written) : written;
  const moved = movedPath(copying.moves, written) ?? movedPath(copying.moves, real);
  if (moved !== undefined) return fs.symlinkSync(path.relative(path.dirname(to), moved) || '.', to, linkType(stat));
  if (stat && toRepoPath(real, copying.origin) === undefined) await copyFromOutside(copying, to, real, stat);
}

async function copyFromOutside(copying: Copying, to: string, real: string, stat: fs.Stats): Promise<void> {
  const isModules = path.basename(to) === 'node_modules';
  // A package from a global store finds its own dependencies beside its real path.
  if (!isModules && to.includes(`${path.sep}node_modules${path.sep}`)) return fs.symlinkSync(real, to, linkType(stat));
  if (stat.isDirectory() && !isModules && filesIn(real, '', MOST_LINKED_FILES).length > MOST_LINKED_FILES) return;
  copying.moves.push([real, to]);
  await copyEntry(copying, [real, to], stat, { isOutside: stat.isDirectory() });
}

/** Only Windows minds the type: there, any other link to a folder needs an administrator. */
function linkType(stat: fs.Stats | undefined): 'junction' | 'file' {
  return stat?.isDirectory() ? 'junction' : 'file';
}

function movedPath(moves: Move[], file: string): string | undefined {
  const move = moves.find(([from]) => toRepoPath(from, file) !== undefined);
  return move && path.join(move[1], path.relative(move[0], file));
}

// In: git's patch text with no context lines. Out: the ranges of lines that changed in each file.
import { NEUTRAL_PATCH_FLAGS, gitBytes } from '../../system/git.ts';

/** Lines from `oldStart` up to but not including `oldEnd` became those from `newStart` up to `newEnd`. */
export interface Hunk {
  oldStart: number;
  oldEnd: number;
  newStart: number;
  newEnd: number;
}

export interface FilePatch {
  /** Undefined for a new file. */
  from: string | undefined;
  /** Undefined for a deleted file. */
  to: string | undefined;
  /** The blobs before and after, where the content differs. */
  ids?: [string, string];
  /** Ascending. */
  hunks: Hunk[];
}

/** `git log -L` places hunks without the indent heuristic, and a function's commits are to be the ones that it lists. */
const PATCH_FLAGS = ['-p', '-U0', ...NEUTRAL_PATCH_FLAGS, '--no-indent-heuristic'];

/** Runs a git command of the diff family, such as `['diff', base]`, and reads its patch. No paths means all. */
export async function readPatches(root: string, command: string[], paths: string[] = []): Promise<FilePatch[]> {
  return parsePatches(await gitBytes(root, [...command, ...PATCH_FLAGS, '--', ...paths])).flat();
}

/** A commit and the parent to compare it with. A root commit has none. */
export type Edge = [commit: string, parent?: string];

/** The patches of many commits from one process, in the order asked. */
export async function readCommitPatches(root: string, edges: Edge[], paths: string[]): Promise<FilePatch[][]> {
  if (edges.length === 0) return [];
  const args = ['diff-tree', '--stdin', '--always', '--root', '-r', '-M', ...PATCH_FLAGS, '--', ...paths];
  const input = edges.map((edge) => `${edge.join(' ').trim()}\n`).join('');
  return parsePatches(await gitBytes(root, args, { input })).slice(1);
}

const CONTENT_MARKS = new Set([...'+-\\'].map((mark) => mark.charCodeAt(0)));

/** One list for what precedes the first commit id, then one for each commit. Changed text is passed over undecoded. */
function parsePatches(output: Buffer): FilePatch[][] {
  const commits: FilePatch[][] = [[]];
  let patch: FilePatch = { from: undefined, to: undefined, hunks: [] };
  for (let start = 0, end: number; start < output.length; start = end + 1) {
    end = output.indexOf(10, start);
    if (end < 0) end = output.length;
    if (patch.hunks.length > 0 && CONTENT_MARKS.has(output[start] ?? 0)) continue;
    const line = output.toString('utf8', start, end);
    if (line.startsWith('@@')) patch.hunks.push(parseHunk(line));
    else if (line.startsWith('diff ')) commits.at(-1)?.push((patch = { from: undefined, to: undefined, hunks: [] }));
    else if (/^[0-9a-f]{40}/.test(line)) commits.push([]);
    else if (line.startsWith('index ')) patch.ids = line.split(/[ .]+/).slice(1, 3) as [string, string];
    else readPath(line, patch);
  }
  // A change of mode, or an empty file, names no path and changes no line.
  return commits.map((patches) => patches.filter(({ from, to }) => from !== undefined || to !== undefined));
}

function parseHunk(header: string): Hunk {
  const [, oldLine, oldCount = '1', newLine, newCount = '1'] =
    /-(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(header) ?? [];
  // An empty side names the line before it.
  const oldStart = Number(oldLine) + (oldCount === '0' ? 1 : 0);
  const newStart = Number(newLine) + (newCount === '0' ? 1 : 0);
  return { oldStart, oldEnd: oldStart + Number(oldCount), newStart, newEnd: newStart + Number(newCount) };
}

function readPath(line: string, patch: FilePatch): void {
  const [, label = '', name] = /^(---|\+\+\+|rename from|rename to) ([^\t]*)/.exec(line) ?? [];
  if (name === undefined || name === '/dev/null') return;
  const side = label === '---' || label === 'rename from' ? 'from' : 'to';
  patch[side] = unquote(name).slice(label.startsWith('rename') ? 0 : 'a/'.length);
}

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** With core.quotePath off, git escapes only quotes, backslashes and control characters. */
function unquote(name: string): string {
  if (!name.startsWith('"')) return name;
  return name
    .slice(1, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}

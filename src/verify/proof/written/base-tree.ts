// Takes the scratch copy's production code back to a commit. Tests, their fixtures and dependencies stay as they are.
import fs from 'node:fs';
import path from 'node:path';
import { parseRawDiff } from '../../../history/raw-diff.ts';
import { applySplices } from '../../../languages/edits/splice.ts';
import type { TextRange } from '../../../languages/edits/term.ts';
import { parseFile } from '../../../languages/parse.ts';
import { survey } from '../../../languages/syntax/survey.ts';
import type { Tree } from '../../../runners/runner.ts';
import { NEVER_WORK } from '../../../runners/scratch/contents.ts';
import { readTextIfPresent } from '../../../system/files.ts';
import { NEUTRAL_DIFF_FLAGS, git, gitBytes, listFiles } from '../../../system/git.ts';
import { placeIn, rewrite } from '../rewrite.ts';

/** `withTests` are the files whose tests will run, which may be production files with tests inside. */
export async function revertTo(
  { root, origin }: Tree,
  commit: string,
  isTest: (file: string) => boolean,
  withTests: string[],
): Promise<void> {
  const raw = await git(origin, ['diff', '--raw', '-z', '--no-renames', ...NEUTRAL_DIFF_FLAGS, commit, '--']);
  const untracked = await listFiles(origin, '--others', '--exclude-standard', ...NEVER_WORK);
  const changes = [
    ...untracked.map((file) => ({ file, mode: '000000', id: '' })),
    ...(parseRawDiff(raw).get('') ?? []).map((entry) => ({ file: entry.path, mode: entry.oldMode, id: entry.oldId })),
  ].filter(({ file }) => !isTest(file));
  // What is new goes first, as it may stand where the commit has a folder.
  for (const { file, mode, id } of changes.sort((a, b) => Number(a.mode) - Number(b.mode))) {
    const place = path.join(placeIn(root, path.posix.dirname(file)), path.posix.basename(file));
    const old = mode.startsWith('100') ? await gitBytes(origin, ['cat-file', 'blob', id]) : undefined;
    const bytes = withTests.includes(file)
      ? await withTestsOf(file, readTextIfPresent(place) ?? '', old?.toString() ?? '')
      : old;
    if (bytes) rewrite(place, bytes, mode === '100755' ? 0o777 : 0o666);
    else if (mode === '000000') fs.rmSync(place, { force: true, recursive: true });
  }
}

/** The old production code, and today's tests in place of the old ones. */
async function withTestsOf(file: string, now: string, old: string): Promise<Buffer> {
  const cuts = (await testCodeIn(file, old)).map((range) => ({ ...range, text: '' }));
  const tests = (await testCodeIn(file, now)).map(({ start, end }) => now.slice(start, end));
  return Buffer.from([applySplices(old, cuts), ...tests, ''].join('\n'));
}

async function testCodeIn(file: string, text: string): Promise<TextRange[]> {
  const parsed = await parseFile(file, text);
  const attributes = parsed?.syntax.nodes.attributes;
  return (parsed ? survey(parsed).testCode : []).map((node) => {
    let first = node;
    while (first.previousNamedSibling && attributes?.includes(first.previousNamedSibling.type))
      first = first.previousNamedSibling;
    return { start: first.startIndex, end: node.endIndex };
  });
}

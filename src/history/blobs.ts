import { HealError } from '../system/errors.ts';
import { decodeText } from '../system/files.ts';
import { gitBytes } from '../system/git.ts';

/** The contents of many blobs from one process, in the order asked. */
export async function readBlobs(root: string, ids: string[]): Promise<Buffer[]> {
  return (await readObjects(root, ids)).map((bytes, at) => {
    if (bytes) return bytes;
    throw new HealError('missing_content', `This clone lacks the content ${ids[at]}.`, 'Clone again without --filter.');
  });
}

/** The text of each, by id or as `commit:path`. Undefined for one that the clone does not hold. */
export async function readTextsIfHeld(root: string, names: string[]): Promise<(string | undefined)[]> {
  return (await readObjects(root, names)).map((bytes, at) => bytes && decodeText(bytes, names[at]));
}

async function readObjects(root: string, names: string[]): Promise<(Buffer | undefined)[]> {
  if (names.length === 0) return [];
  const output = await gitBytes(root, ['cat-file', '--batch'], { input: `${names.join('\n')}\n` });
  let next = 0;
  return names.map(() => {
    const start = output.indexOf('\n', next) + 1;
    const size = /^\w+ \w+ (\d+)\n$/.exec(output.toString('utf8', next, start))?.[1];
    next = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : output.subarray(start, next - 1);
  });
}

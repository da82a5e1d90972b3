import { decodeText } from '../../system/files.ts';
import { gitBytes } from '../../system/git.ts';

/** The text of each object, by id or as `commit:path`. Undefined for one that the clone does not hold. */
export async function readBlobs(root: string, names: string[]): Promise<(string | undefined)[]> {
  const output = await gitBytes(root, ['cat-file', '--batch'], { input: names.map((name) => `${name}\n`).join('') });
  let at = 0;
  return names.map(() => {
    const start = output.indexOf(10, at) + 1;
    const size = /^\w+ \w+ (\d+)\n$/.exec(output.toString('utf8', at, start))?.[1];
    at = size === undefined ? start : start + Number(size) + 1;
    return size === undefined ? undefined : decodeText(output.subarray(start, at - 1));
  });
}

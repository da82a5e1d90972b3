import { HealError } from '../system/errors.ts';
import { gitBytes } from '../system/git.ts';

/** The contents of many blobs from one process, in the order asked. */
export async function readBlobs(root: string, ids: string[]): Promise<Buffer[]> {
  if (ids.length === 0) return [];
  const output = await gitBytes(root, ['cat-file', '--batch'], { input: `${ids.join('\n')}\n` });
  let next = 0;
  return ids.map((id) => {
    const start = output.indexOf('\n', next) + 1;
    const size = Number(output.toString('latin1', next, start).split(' ')[2]);
    if (Number.isNaN(size)) {
      throw new HealError('missing_content', `This clone lacks the content ${id}.`, 'Clone again without --filter.');
    }
    next = start + size + 1;
    return output.subarray(start, start + size);
  });
}

import fs from 'node:fs';
import { errnoOf, messageOf } from '../system/errors.ts';
import { chunksOf, textOf } from './chunks.ts';
import { formatOf } from './formats/table.ts';
import { type FileRecord, UnreadableReport } from './report.ts';

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'it does not exist',
  EACCES: 'permission to read it is denied',
};

/** All of a report's records or, with the cause, none. */
export async function readReport(file: string): Promise<FileRecord[] | { error: string }> {
  try {
    return await readRecords(file);
  } catch (error) {
    const errno = errnoOf(error);
    if (error instanceof UnreadableReport || errno) return { error: SYSTEM_CAUSES[errno ?? ''] ?? messageOf(error) };
    throw error;
  }
}

async function readRecords(file: string): Promise<FileRecord[]> {
  const stats = fs.statSync(file);
  if (stats.isDirectory()) throw new UnreadableReport('it is a folder, not a report');
  // Opening a pipe would wait for ever.
  if (!stats.isFile()) throw new UnreadableReport('it is a pipe or a device, not a report');
  const descriptor = fs.openSync(file, 'r');
  try {
    const [start = ''] = textOf(chunksOf(descriptor));
    const { name, maxMegabytes, load } = formatOf(start);
    if (stats.size > maxMegabytes * 2 ** 20) {
      throw new UnreadableReport(`it is over the limit of ${maxMegabytes} MB for the ${name} format`);
    }
    return (await load())(chunksOf(descriptor));
  } finally {
    fs.closeSync(descriptor);
  }
}

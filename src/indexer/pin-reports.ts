// Records which content each report describes, so that a later edit shows as staleness.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { isStaleAtFirstSight } from '../coverage/staleness.ts';
import { type ReportPins, readPins, writePins } from '../store/pins.ts';
import { statIfPresent } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';
import type { IndexedFile } from './snapshot.ts';

export interface Measurement {
  files: Map<string, FileCoverage>;
  reports: { path: string; files: string[] }[];
}

/** The paths that git knows to have changed after a time in epoch milliseconds, uncommitted changes included. */
export type ChangedAfter = (time: number) => Promise<(path: string) => boolean>;

const UNKNOWN_CONTENT = '';

/** The content id that each measured path's coverage describes. */
export async function pinReports(
  repository: Repository,
  measurement: Measurement,
  files: Map<string, IndexedFile>,
  changedAfter: ChangedAfter,
): Promise<Map<string, string>> {
  const modifiedAt = (file: string): number => statIfPresent(path.join(repository.root, file))?.mtimeMs ?? 0;
  const stored = readPins(repository);
  const renewed = new Map<string, ReportPins>();
  const measuredIds = new Map<string, string>();
  for (const report of measurement.reports.filter((candidate) => candidate.files.length > 0)) {
    const reportTime = modifiedAt(report.path);
    const identity = `${reportTime} ${await digestOf(path.resolve(repository.root, report.path))}`;
    const earlier = stored.get(report.path);
    const pins = new Map(earlier?.identity === identity ? earlier.files : []);
    const unpinned = report.files.filter((file) => !pins.has(file)).flatMap((file) => files.get(file) ?? []);
    const newer = new Set(unpinned.filter((file) => modifiedAt(file.path) > reportTime));
    const isNewerInGit = newer.size > 0 ? await changedAfter(reportTime) : () => false;
    for (const file of unpinned) {
      const sight = { lineCount: file.lineCount, coverage: measurement.files.get(file.path) };
      const stale = isStaleAtFirstSight({
        ...sight,
        newerOnDisk: newer.has(file),
        newerInGit: isNewerInGit(file.path),
      });
      pins.set(file.path, stale ? UNKNOWN_CONTENT : file.contentId);
    }
    if (unpinned.length > 0) renewed.set(report.path, { identity, files: [...pins] });
    for (const file of report.files) {
      const pin = pins.get(file) ?? UNKNOWN_CONTENT;
      // Two reports of different contents cannot both be right about one file.
      measuredIds.set(file, (measuredIds.get(file) ?? pin) === pin ? pin : UNKNOWN_CONTENT);
    }
  }
  if (renewed.size > 0) writePins(repository, new Map([...stored, ...renewed]));
  return measuredIds;
}

async function digestOf(file: string): Promise<string> {
  const hash = createHash('sha1');
  for await (const chunk of fs.createReadStream(file, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

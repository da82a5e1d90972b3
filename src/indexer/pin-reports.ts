// Records which content each report describes, so that a later edit shows as staleness.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import type { ReadReports } from '../coverage/read-reports.ts';
import { isStaleAtFirstSight } from '../coverage/staleness.ts';
import { type ReportPins, readPins, writePins } from '../store/pins.ts';
import { statIfPresent } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';
import type { IndexedFile } from './snapshot.ts';

/** The paths that git knows to have changed after a time in epoch milliseconds, uncommitted changes included. */
export type ChangedAfter = (time: number) => Promise<(path: string) => boolean>;

const UNKNOWN_CONTENT = '';

/** The content that the newest report of a file describes, and all the reports that describe that same content. */
export interface Measured {
  contentId: string;
  reports: string[];
  /** Whether an older report describes other content, so that its line numbers would not fit. */
  hasOutdated: boolean;
}

export async function pinReports(
  repository: Repository,
  read: ReadReports,
  files: Map<string, IndexedFile>,
  changedAfter: ChangedAfter,
): Promise<Map<string, Measured>> {
  const modifiedAt = (file: string): number => statIfPresent(path.resolve(repository.root, file))?.mtimeMs ?? 0;
  const stored = readPins(repository);
  const renewed = new Map<string, ReportPins>();
  const measured = new Map<string, Measured>();
  const usable = read.reports.filter((report) => report.files.length > 0);
  for (const report of usable.sort((a, b) => modifiedAt(b.path) - modifiedAt(a.path))) {
    const reportTime = modifiedAt(report.path);
    const identity = await identityOf(path.resolve(repository.root, report.path));
    const earlier = stored.get(report.path);
    const pins = new Map(earlier?.identity === identity ? earlier.files : []);
    const unpinned = report.files.filter((file) => !pins.has(file)).flatMap((file) => files.get(file) ?? []);
    const newer = new Set(unpinned.filter((file) => modifiedAt(file.path) > reportTime));
    const isNewerInGit = newer.size > 0 ? await changedAfter(reportTime) : () => false;
    for (const file of unpinned) {
      const sight = { lineCount: file.lineCount, coverage: read.accordingTo([report.path], file.path) };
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
      const newest = measured.get(file) ?? { contentId: pin, reports: [], hasOutdated: false };
      measured.set(file, newest);
      if (newest.contentId === pin) newest.reports.push(report.path);
      else newest.hasOutdated = true;
    }
  }
  if (renewed.size > 0) writePins(repository, new Map([...stored, ...renewed]));
  return measured;
}

/** For records that move into a new report, which would otherwise be taken to describe today's content. */
export async function carryPins(repository: Repository, report: string, files: ReportPins['files']): Promise<void> {
  if (files.length === 0) return;
  const identity = await identityOf(path.resolve(repository.root, report));
  writePins(repository, readPins(repository).set(report, { identity, files }));
}

async function identityOf(file: string): Promise<string> {
  const hash = createHash('sha1');
  for await (const chunk of fs.createReadStream(file, { highWaterMark: 1 << 20 })) hash.update(chunk as Buffer);
  return `${statIfPresent(file)?.mtimeMs ?? 0} ${hash.digest('hex')}`;
}

// Decides whether the reports must be read again, and keeps their lines for the few files that are asked about.
import path from 'node:path';
import type { FileCoverage } from '../coverage/file-coverage.ts';
import { MODULE_ROOTS } from '../languages/project-files.ts';
import { readCache, writeCache } from '../store/cache.ts';
import { sumBy } from '../system/collections.ts';
import { statIfPresent } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';
import type { FileIndex } from './file-index.ts';

const SHARDS = 64;

export interface ReportFiles {
  paths: string[];
  signature: string;
  bytes: number;
}

export function statReports(root: string, paths: string[]): ReportFiles {
  const stats = paths.map((report) => statIfPresent(path.resolve(root, report)));
  const signature = stats.map((stat, at) => `${paths[at]} ${stat?.size} ${stat?.mtimeMs} ${stat?.ctimeMs}`).join('\n');
  return { paths, signature, bytes: sumBy(stats, (stat) => stat?.size ?? 0) };
}

/** A file that comes or goes can change which file a report's path means, but only where they share a name. */
export function couldMatchDifferently(
  { reports, files }: Pick<FileIndex, 'reports' | 'files'>,
  addedOrRemoved: string[],
  removedMeasured: boolean,
): boolean {
  if (reports.found.length === 0 || addedOrRemoved.length === 0) return false;
  const names = new Set(addedOrRemoved.map(looseName));
  if (removedMeasured || MODULE_ROOTS.some((name) => names.has(name))) return true;
  if (reports.found.some(({ unmatched }) => unmatched.some((raw) => names.has(looseName(raw))))) return true;
  const lengths = new Set([...names].map((name) => name.length));
  return files.some((file) => file.coverage && lengths.has(nameLength(file.path)) && names.has(looseName(file.path)));
}

function nameLength(file: string): number {
  return file.length - file.lastIndexOf('/') - 1;
}

/** A file's name, less all that a report may spell differently. */
function looseName(file: string): string {
  return file
    .replace(/^.*[/\\!]|\?.*$/gs, '')
    .replace(/%[0-9a-f]{2}|[^\w.-]/gi, '')
    .toLowerCase();
}

interface Shard {
  signature: string;
  files: [string, FileCoverage][];
}

export function saveLines(repository: Repository, signature: string, coverage: Map<string, FileCoverage>): void {
  const shards = new Map<string, Shard>();
  for (const entry of coverage) {
    const name = shardName(entry[0]);
    const shard = shards.get(name) ?? { signature, files: [] };
    shards.set(name, shard);
    shard.files.push(entry);
  }
  for (const [name, shard] of shards) writeCache(repository, name, shard);
}

/** Gives a measured file's lines from the cache, and falls back on `readAgain` when they are not there. */
export function linesReader(
  repository: Repository,
  signature: string,
  readAgain: () => Promise<Map<string, FileCoverage>>,
): (file: string) => Promise<FileCoverage | undefined> {
  const known = new Map<string, FileCoverage>();
  let reading: Promise<Map<string, FileCoverage>> | undefined;
  return async (file) => {
    if (!known.has(file) && !reading) {
      const shard = readCache<Shard>(repository, shardName(file));
      if (shard?.signature === signature) for (const entry of shard.files) known.set(...entry);
    }
    return known.get(file) ?? (await (reading ??= readAgain())).get(file);
  };
}

function shardName(file: string): string {
  let hash = 0;
  for (let at = 0; at < file.length; at++) hash = (hash * 33 + file.charCodeAt(at)) % 1_000_003;
  return `lines/${hash % SHARDS}`;
}

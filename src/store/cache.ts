import fs from 'node:fs';
import path from 'node:path';
import { unlessThrown } from '../system/errors.ts';
import { writeAtomically } from '../system/files.ts';
import { packagePath } from '../system/paths.ts';
import type { Repository } from '../system/repository.ts';

const FORMAT = 1;

let buildId: string | undefined;

/** Any other build of heal may read files differently, so its cache is not ours. */
export function buildStamp(): string {
  buildId ??= fs.readFileSync(packagePath('dist/build-id'), 'utf8');
  return `heal cache ${FORMAT} ${buildId}`;
}

export function cacheFile(repository: Repository, name: string): string {
  return path.join(repository.gitDir, 'heal', 'cache', name);
}

/** A cache entry whose small label is at hand before its large value is parsed, so that git can start meanwhile. */
export interface LabelledEntry<Label, Value> {
  label: Label;
  body: Buffer;
  read(): Value | undefined;
}

/** Undefined when the entry is missing, damaged or from another build: the caller then works it out again. */
export function openCache<Label, Value>(repository: Repository, name: string): LabelledEntry<Label, Value> | undefined {
  return unlessThrown(() => {
    const file = cacheFile(repository, name);
    // A cold index asks for hundreds of entries, and an exception for each would show.
    if (!fs.existsSync(file)) return undefined;
    const bytes = fs.readFileSync(file);
    const start = bytes.indexOf('\n') + 1;
    const [writer, length, label] = JSON.parse(bytes.toString('utf8', 0, start)) as [string, number, Label];
    if (writer !== buildStamp() || length !== bytes.length - start) return undefined;
    const body = bytes.subarray(start);
    return { label, body, read: () => unlessThrown(() => JSON.parse(body.toString()) as Value) };
  });
}

export function readCache<Value>(repository: Repository, name: string): Value | undefined {
  return openCache<unknown, Value>(repository, name)?.read();
}

export function writeCache(repository: Repository, name: string, value: unknown, label: unknown = null): void {
  writeCacheText(repository, name, JSON.stringify(value), label);
}

export function writeCacheText(repository: Repository, name: string, body: string, label: unknown): void {
  const header = JSON.stringify([buildStamp(), Buffer.byteLength(body), label]);
  // A read-only checkout or a full disk costs speed, not the answer.
  unlessThrown(() => writeAtomically(cacheFile(repository, name), `${header}\n${body}`));
}

export function clearCache(repository: Repository): void {
  // Another run may be writing there; whatever it leaves is as fresh as what this one will write.
  unlessThrown(() => fs.rmSync(cacheFile(repository, ''), { recursive: true, force: true }));
}

import fs from 'node:fs';
import path from 'node:path';
import { writeAtomically } from '../system/files.ts';
import { packagePath } from '../system/paths.ts';
import type { Repository } from '../system/repository.ts';

const FORMAT = 1;

let header: string | undefined;

/** Any other build of heal may read files differently, so its cache is not ours. */
function headerLine(): string {
  header ??= `heal cache ${FORMAT} ${fs.readFileSync(packagePath('dist/build-id'), 'utf8')}`;
  return header;
}

export function cacheFile(repository: Repository, name: string): string {
  return path.join(repository.gitDir, 'heal', 'cache', name);
}

/** Undefined when the entry is missing, damaged or from another build: the caller then works it out again. */
export function readCache<Value>(repository: Repository, name: string): Value | undefined {
  try {
    const text = fs.readFileSync(cacheFile(repository, name), 'utf8');
    const start = text.indexOf('\n') + 1;
    const intact = text.slice(0, start) === `${headerLine()} ${text.length - start}\n`;
    return intact ? (JSON.parse(text.slice(start)) as Value) : undefined;
  } catch {
    return undefined;
  }
}

export function writeCache(repository: Repository, name: string, value: unknown): void {
  const body = JSON.stringify(value);
  try {
    writeAtomically(cacheFile(repository, name), `${headerLine()} ${body.length}\n${body}`);
  } catch {
    // A read-only checkout or a full disk costs speed, not the answer.
  }
}

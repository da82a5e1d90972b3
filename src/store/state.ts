import path from 'node:path';
import { readJson, writeAtomically } from '../system/files.ts';
import type { Repository } from '../system/repository.ts';
import { refuseNewerFormat } from './formats.ts';

const FORMAT = 1;

/** State is what this clone knows and cannot rebuild: pins, approvals, claimed fixes, a drain in progress. */
export function stateFile(repository: Repository, name: string): string {
  return path.join(repository.gitDir, 'heal', 'state', name);
}

/** Undefined when `<name>.json` is missing or damaged. Every kind of state has a safe empty value. */
export function readState<Value extends object>(repository: Repository, name: string): Value | undefined {
  const file = stateFile(repository, `${name}.json`);
  const stored = readJson<{ version: unknown }>(file);
  if (typeof stored.version !== 'number') return undefined;
  refuseNewerFormat(file, stored.version, FORMAT);
  return stored as Value;
}

export function writeState(repository: Repository, name: string, value: object): void {
  writeAtomically(stateFile(repository, `${name}.json`), `${JSON.stringify({ ...value, version: FORMAT })}\n`);
}

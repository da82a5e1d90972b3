import path from 'node:path';
import * as v from 'valibot';
import { HealError, messageOf } from '../system/errors.ts';
import { readTextIn, writeAtomically } from '../system/files.ts';
import { compareText } from '../system/paths.ts';
import type { Repository } from '../system/repository.ts';
import { refuseNewerFormat } from './formats.ts';
import { readState, writeState } from './state.ts';

export const ACCEPTED_FILE = '.heal/accepted.json';
const FORMAT = 1;

/** Names a finding as it was when it was marked. */
export interface Mark {
  metric: string;
  file: string;
  /** A function, or the other file of a pair. */
  symbol?: string;
  /** HEAD's committer date then, in epoch seconds. Renames since that time move the mark. */
  head_time: number;
}

/** A finding that the team chose to live with. */
export interface Acceptance extends Mark {
  reason: string;
}

/** This clone's user says that a commit fixed a finding. */
export interface Claim extends Mark {
  commit_sha: string;
  /** The reports at the time. Until they change, coverage cannot show whether the fix held. */
  reports: string;
}

export function findingId({ metric, file, symbol }: Omit<Mark, 'head_time'>): string {
  return `${metric}:${file}:${symbol ?? '*'}`;
}

export function readAcceptances({ root }: Repository): Acceptance[] {
  const text = readTextIn(root, ACCEPTED_FILE);
  if (text === undefined) return [];
  const entry = v.object({
    metric: v.string(),
    file: v.string(),
    symbol: v.optional(v.string()),
    head_time: v.number(),
    reason: v.string(),
  });
  try {
    const stored = v.parse(v.looseObject({ version: v.number() }), JSON.parse(text));
    refuseNewerFormat(ACCEPTED_FILE, stored.version, FORMAT);
    return v.parse(v.array(entry), stored.accepted);
  } catch (error) {
    if (error instanceof HealError) throw error;
    const hint = `Fix it, or restore it with \`git checkout -- ${ACCEPTED_FILE}\`.`;
    throw new HealError('bad_config', `${ACCEPTED_FILE} is damaged: ${messageOf(error)}`, hint, { cause: error });
  }
}

/** Sorted, so that two people's acceptances rarely meet in a merge. */
export function writeAcceptances({ root }: Repository, acceptances: Acceptance[]): void {
  const accepted = acceptances.toSorted((a, b) => compareText(findingId(a), findingId(b)));
  writeAtomically(path.join(root, ACCEPTED_FILE), `${JSON.stringify({ version: FORMAT, accepted }, null, 2)}\n`);
}

export function readClaims(repository: Repository): Claim[] {
  return readState<{ claims?: Claim[] }>(repository, 'claims')?.claims ?? [];
}

export function writeClaims(repository: Repository, claims: Claim[]): void {
  writeState(repository, 'claims', { claims });
}

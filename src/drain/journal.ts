// A drain in progress. It holds what cannot be had again for free: the choice, the generator's answers, the verdicts.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import type { Brief } from '../generators/brief.ts';
import type { CallResult } from '../generators/generator.ts';
import { readState, stateFile, writeState } from '../store/state.ts';
import { HealError } from '../system/errors.ts';
import { maskedCode, maskedData, masksIn } from '../system/masking.ts';
import type { Repository } from '../system/repository.ts';
import type { ProofVerdict } from '../verify/proof/verdict.ts';
import type { FileEdit } from './proposals/edits.ts';
import type { DrainRequest } from './request.ts';

const NAME = 'drain';

export interface SavedCall extends CallResult {
  target: string;
  action: Brief['action'];
  /** What this call changed. */
  edits: FileEdit[];
  links: string[];
  /** No call was made, for want of budget. */
  unaffordable?: boolean;
}

interface Saved {
  request: DrainRequest;
  /** The targets that have not landed yet. Absent until the user has agreed to them. */
  targets?: string[];
  calls: SavedCall[];
  /** By a digest of the tree and the tests that they are about. */
  proofs?: Record<string, ProofVerdict[]>;
}

export interface Journal {
  request: DrainRequest;
  /** The targets that an interrupted run had left to do. */
  resumedTargets: string[] | undefined;
  /** This run takes the place of an interrupted one that had paid for something. */
  replaces: boolean;
  /** Whether `--resume` would save any. */
  holdsWork(): boolean;
  begin(): void;
  choose(targets: string[]): void;
  /** The next answer that the interrupted run got for this target, if it asked the same. */
  recall(target: string, action: Brief['action']): SavedCall | undefined;
  remember(call: SavedCall): void;
  /** What the interrupted run found, if it proved the very same `subject`. Otherwise `prove` is called. */
  proved(subject: unknown, prove: () => Promise<ProofVerdict[]>): Promise<ProofVerdict[]>;
  landed(target: string): void;
  close(): void;
}

export function openJournal(repository: Repository, typed: DrainRequest): Journal {
  const old = readState<Saved>(repository, NAME);
  if (typed.resume && !old) {
    throw new HealError(
      'nothing_to_resume',
      'There is no interrupted run to resume.',
      'Run `heal tests` without --resume.',
    );
  }
  const saved: Saved =
    typed.resume && old ? { ...old, request: resumed(old.request, typed) } : { request: typed, calls: [] };
  const replaces = !typed.resume && (old?.calls.length ?? 0) > 0;
  const unread = new Set(saved.calls);
  const oldProofs = saved.proofs;
  let ours = false;
  const save = (change: Partial<Saved>): void => {
    writeState(repository, NAME, maskedData(Object.assign(saved, change), maskedCode));
    ours = true;
  };
  return {
    request: saved.request,
    resumedTargets: saved.targets,
    replaces,
    holdsWork: () => saved.calls.length > 0,
    begin() {
      // The answers of an interrupted run stay until the user has agreed to a new one.
      if (!typed.dryRun && !replaces && !typed.resume) save({});
    },
    choose: (targets) => save({ targets }),
    recall(target, action) {
      const call = [...unread].find((candidate) => candidate.target === target);
      return call?.action === action && unread.delete(call) ? call : undefined;
    },
    remember: (call) => save({ calls: [...saved.calls, call] }),
    async proved(subject, prove) {
      const key = createHash('sha256').update(JSON.stringify(subject)).digest('hex');
      const verdicts = oldProofs?.[key] ?? (await prove());
      save({ proofs: { ...saved.proofs, [key]: verdicts } });
      return verdicts;
    },
    landed: (target) => save({ targets: saved.targets?.filter((name) => name !== target) }),
    close() {
      if (ours || saved.targets?.length === 0) fs.rmSync(stateFile(repository, `${NAME}.json`), { force: true });
    },
  };
}

/** Flags that are given again win. Consent is never carried over. */
function resumed(old: DrainRequest, typed: DrainRequest): DrainRequest {
  if (typed.generatorCommand === undefined && masksIn(old.generatorCommand ?? '').length > 0) {
    const message = 'The generator command held a secret, so it was not saved.';
    throw new HealError('no_generator_command', message, 'Pass --generator-command again, with --resume.');
  }
  return { ...old, ...typed, scopes: old.scopes, from: old.from, yes: typed.yes, dryRun: typed.dryRun };
}

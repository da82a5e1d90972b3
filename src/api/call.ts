// What every function of src/api takes, and the steps that they share.
import fs from 'node:fs';
import path from 'node:path';
import { type Project, openProject } from '../config/project.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import { HealError } from '../system/errors.ts';
import { toRepoPath } from '../system/paths.ts';
import { findRepository } from '../system/repository.ts';
import type { Session } from './session.ts';

/** Hears how a call is going. It is a plain object, whose functions are called without `this`. */
export interface Reporter {
  /** A step has begun. The empty string ends the last one. */
  step(text: string): void;
  /** How far the current step has come, or `step` where several are under way. */
  detail(text: string, step?: string): void;
  warn(text: string): void;
  /** A yes-or-no question. Absent when nobody is there to answer. */
  confirm?: (question: string, byDefault: boolean) => Promise<boolean>;
}

export interface ApiCall<Listener extends Reporter = Reporter> {
  /** Where the caller stands, in a repository. Relative paths in the options start here. */
  folder: string;
  reporter: Listener;
  /** Ends the call, which cleans up and then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Keeps runners warm from one call to the next. */
  session?: Session;
  /** The process ends with this call, so it needs no scope and no `signal`: exit hooks clean up, and printing masks. */
  isWholeProcess?: boolean;
}

/** `work` gets the call with a reporter that is safe to tell anything. */
export async function runCall<Listener extends Reporter, Result>(
  call: ApiCall<Listener>,
  work: (call: ApiCall<Listener>) => Promise<Result>,
): Promise<Result> {
  return call.isWholeProcess ? work(call) : (await import('./isolate.ts')).isolate(call, work);
}

/** The same for work that starts from the project's settings. */
export function runInProject<Listener extends Reporter, Result>(
  given: ApiCall<Listener>,
  work: (call: ApiCall<Listener>, project: Project) => Promise<Result>,
): Promise<Result> {
  return runCall(given, (call) => work(call, projectOf(call)));
}

export function projectOf({ folder, reporter }: ApiCall): Project {
  const project = openProject(folder);
  for (const notice of project.notices) reporter.warn(notice);
  return project;
}

export function rootOf({ folder }: Pick<ApiCall, 'folder'>): string {
  return findRepository(folder).root;
}

export async function snapshotOf({ reporter }: ApiCall, project: Project, refresh?: boolean): Promise<Snapshot> {
  const { takeSnapshot } = await import('../indexer/take-snapshot.ts');
  return takeSnapshot(project, { refresh, onProgress: reporter.step });
}

/** A path that the user typed, as a repository path. It is tried from their folder first, then from the root. */
export function repoPathOf({ folder }: ApiCall, { repository: { root } }: Project, typed: string): string {
  const fromHere = path.resolve(fs.realpathSync(folder), typed);
  const found = [fromHere, path.resolve(root, typed)].find((candidate) => fs.existsSync(candidate));
  if (found === undefined) throw new HealError('no_such_path', `${typed} does not exist.`, 'Check the spelling.');
  const repoPath = toRepoPath(root, found) ?? toRepoPath(root, fs.realpathSync(found));
  if (repoPath !== undefined) return repoPath;
  throw new HealError('no_such_path', `${typed} is outside ${root}.`, 'Name its repository with --project.');
}

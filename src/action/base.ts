// The commit at which the change began, fetched if the checkout lacks it.
import { startOfWork } from '../history/functions/since.ts';
import { HealError, undefinedOn } from '../system/errors.ts';
import { git, idOfRef, resolveCommit } from '../system/git.ts';
import type { WorkflowEvent } from './event.ts';
import type { OnlineGit } from './origin.ts';

const FETCH = ['fetch', '--quiet', '--no-tags', '--no-recurse-submodules', '--no-auto-gc'];
/** Enough for most pushes and branches. */
const NEAR_COMMITS = 50;
const NAME_IT = 'Name the branch, tag or commit to compare with in `base`.';

export async function findBase(root: string, event: WorkflowEvent, named: string, online: OnlineGit): Promise<string> {
  if (event.name === 'pull_request_target') {
    throw new HealError(
      'unsafe_event',
      "heal runs the pull request's code, and pull_request_target would hand that code your secrets.",
      'Use the pull_request event, which works for forks too.',
    );
  }
  const head = await resolveCommit(root, 'HEAD');
  const ref = named || (await refOfEvent(root, event));
  const base = await startOfWork(root, await withHistory(root, head, ref, online));
  // A new branch or a tag may really bring nothing. Anywhere else, the wrong commit is checked out.
  if (base === head && event.name !== 'push')
    throw new HealError('no_change', `The checked-out commit is part of ${ref}, so there is no change.`, NAME_IT);
  // A partial clone fetches the base's side of each changed file for this.
  await online('diff', '--shortstat', '--no-ext-diff', '--no-textconv', base, head, '--');
  return base;
}

/** The two sides, where HEAD is the merge that GitHub makes of a pull request. */
export async function sidesOfMerge(
  root: string,
  { pull_request: request }: WorkflowEvent,
): Promise<{ base: string; head: string } | undefined> {
  // Only the commit's own text names its parents in a shallow clone.
  const [header = ''] = (await git(root, ['cat-file', 'commit', 'HEAD'])).split('\n\n', 1);
  const [base, head] = header.match(/(?<=^parent )\w+$/gm) ?? [];
  return base && head && head === request?.head.sha ? { base, head } : undefined;
}

async function refOfEvent(root: string, event: WorkflowEvent): Promise<string> {
  // The event's own base may be older than the one that was merged, and others' work would count as this change.
  if (event.pull_request) return (await sidesOfMerge(root, event))?.base ?? event.pull_request.base.sha;
  if (event.merge_group) return event.merge_group.base_sha;
  const main = event.repository?.default_branch;
  if (event.name === 'push' && event.ref === `refs/heads/${main}` && /[^0]/.test(event.before ?? ''))
    return event.before as string;
  if (main) return main;
  throw new HealError('no_default_branch', `The ${event.name} event does not tell where the change began.`, NAME_IT);
}

/** The commit that `ref` names, with enough history on both sides to be sure where they parted. */
async function withHistory(root: string, head: string, ref: string, online: OnlineGit): Promise<string> {
  const known = async (): Promise<string> =>
    (await resolveCommit(root, ref).catch(undefinedOn('unknown_ref'))) ?? idOfRef(root, `refs/remotes/origin/${ref}`);
  const fetched = async (...flags: string[]): Promise<string> => {
    const commit = await known();
    await online(...FETCH, ...flags, '--end-of-options', 'origin', commit || ref.replace(/^origin\//, ''));
    return commit || resolveCommit(root, 'FETCH_HEAD');
  };
  const isShallow = async (): Promise<boolean> =>
    (await git(root, ['rev-parse', '--is-shallow-repository'])).trim() === 'true';
  // In a part of the history, a common ancestor need not be the nearest. The base itself always is.
  const isEnough = async (commit: string): Promise<boolean> =>
    commit !== '' &&
    (!(await isShallow()) || (await git(root, ['merge-base', head, commit], { answers: [1] })).trim() === commit);

  if (await isEnough(await known())) return known();
  // HEAD may be a commit that the job has made, which the server does not have.
  if (await isShallow())
    await online(...FETCH, `--deepen=${NEAR_COMMITS}`, 'origin', head).catch(undefinedOn('fetch_failed'));
  if (await isEnough(await known())) return known();
  return (await isShallow()) ? fetched('--unshallow') : fetched();
}

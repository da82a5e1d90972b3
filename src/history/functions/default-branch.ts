// git keeps no record of a repository's default branch, only hints of it.
import { git } from '../../system/git.ts';

const USUAL = ['main', 'master'];
const LESS_USUAL = ['develop', 'development', 'trunk', 'mainline', 'default'];
/** Where GitHub, GitLab and Bitbucket name the branch that a pipeline's work goes into. */
const CI_VARIABLES = [
  'GITHUB_BASE_REF',
  'CI_MERGE_REQUEST_TARGET_BRANCH_NAME',
  'CI_DEFAULT_BRANCH',
  'BITBUCKET_PR_DESTINATION_BRANCH',
];

interface Branch {
  ref: string;
  /** Undefined for a local one. */
  remote: string | undefined;
  name: string;
  isCurrent: boolean;
  upstream: string;
}

/** Its local and remote refs, by the first hint that gives any. */
export async function defaultBranch(root: string): Promise<string[]> {
  const [listed, configured, remotes] = await Promise.all([
    git(root, ['for-each-ref', '--format=%(refname) %(upstream) %(HEAD)', 'refs/heads', 'refs/remotes']),
    git(root, ['config', '--get', 'init.defaultBranch'], { answers: [1] }),
    git(root, ['remote']),
  ]);
  const branches = listed.split('\n').filter(Boolean).map(branchOf);
  const called = (...names: (string | undefined)[]): Branch[] => branches.filter(({ name }) => names.includes(name));
  const current = branches.find(({ isCurrent }) => isCurrent);
  const groups = [
    called('HEAD', ...USUAL).filter(({ remote = 'origin' }) => remote === 'origin'),
    ...CI_VARIABLES.map((name) => called(process.env[name])),
    called('HEAD', ...USUAL),
    ...[configured.trim(), ...LESS_USUAL].map((name) => called(name)),
    branches.filter(({ ref, name }) => ref === current?.upstream && name !== current.name),
    // With a remote, the only branch may be the only one that was fetched.
    branches.length === 1 && remotes.trim() === '' ? branches : [],
  ];
  return groups.find((group) => group.length > 0)?.map(({ ref }) => ref) ?? [];
}

function branchOf(line: string): Branch {
  const [ref = '', upstream = '', mark] = line.split(' ');
  const [, remote, name = ''] = /^refs\/(?:heads|remotes\/([^/]+))\/(.*)/.exec(ref) ?? [];
  return { ref, remote, name, upstream, isCurrent: mark === '*' };
}

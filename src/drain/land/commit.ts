import type { Suite } from '../../runners/runner.ts';
import { messageOf } from '../../system/errors.ts';
import { git, splitFields } from '../../system/git.ts';
import { hiddenFiles } from '../../system/hidden-files.ts';
import { runProcess } from '../../system/process.ts';
import { uninterrupted } from '../../system/scope.ts';
import { wrap } from '../../verify/surgery/comment.ts';
import type { RunContext } from '../context.ts';
import type { Proposal, TestRecord } from '../proposals/proposal.ts';
import { redAtHead } from './at-head.ts';
import { operationUnderWay, unsettledIn } from './unsettled.ts';

const CONVENTIONAL = /^\w+(\(.*\))?!?: /;
const RECENT_COMMITS = 20;
const LONGEST_LINE = 100;
const CARD_WIDTH = 68;

interface Contents {
  target: string;
  file: string;
  /** What has landed for it. */
  files: string[];
  tests: TestRecord[];
  finding: string;
}

/** Why the parcel may be written but not committed. It is asked before the writing. */
export async function reasonToHold(
  context: RunContext,
  suite: Suite,
  parcel: Proposal,
  committed: Set<string>,
): Promise<string | undefined> {
  const { repository } = context.project;
  const operation = await operationUnderWay(repository);
  if (operation) return `${operation} is under way.`;
  const isOwn = (file: string): boolean => parcel.edits.some(({ path }) => path === file);
  const [now, hidden] = await Promise.all([unsettledIn(repository.root), hiddenFiles(repository.root)]);
  const held = now.files.find(isOwn);
  if (held !== undefined) return `${held} held uncommitted changes.`;
  const marked = hidden.find(({ path }) => isOwn(path));
  if (marked) return `${marked.path} is marked ${marked.mark}.`;
  return redAtHead(context, suite, parcel, now, committed);
}

/** Commits the target's files and nothing else, through the user's hooks. If git refuses, the index is as it was. */
export async function commitTarget(
  root: string,
  contents: Contents,
): Promise<{ commit: string } | { refusal: string }> {
  return uninterrupted(async () => commitFiles(root, contents.files, await messageFor(root, contents)));
}

async function commitFiles(
  root: string,
  files: string[],
  message: string,
): Promise<{ commit: string } | { refusal: string }> {
  // Unlike `git add`, this also takes a new file outside a sparse checkout's folders.
  const refusal = await git(root, ['update-index', '--add', '--', ...files]).then(() => undefined, messageOf);
  if (refusal !== undefined) return { refusal };
  // Literal pathspecs by prefix, because hooks would inherit the flag.
  const args = ['commit', '--quiet', '--only', '--message', message, '--', ...files.map((file) => `:(literal)${file}`)];
  const { exitCode, stdout, stderr } = await runProcess('git', args, { cwd: root, attached: true });
  // Also after a commit: what a hook reformats and adds goes into the commit, but not into the user's index.
  await git(root, ['reset', '--quiet', '--', ...files]);
  if (exitCode === 0) return { commit: (await git(root, ['rev-parse', 'HEAD'])).trim() };
  return { refusal: `${stdout}\n${stderr}`.trim().split('\n').slice(-3).join(' ') || 'git commit failed' };
}

async function messageFor(root: string, { target, file, tests, finding }: Contents): Promise<string> {
  const name = target === file ? file : target.slice(file.length + 1);
  const isRevival = tests.some(({ reason }) => reason === 're_enabled');
  const [conventional, plain] = isRevival ? ['re-enable tests in', 'Re-enable tests in'] : ['cover', 'Add tests for'];
  const subject = (await usesConventionalCommits(root)) ? `test: ${conventional} ${name}` : `${plain} ${name}`;
  const list = tests.flatMap((test) => [
    `- ${test.verdict === 'keep' && test.reason !== 'red' ? '' : '(failing) '}${test.name}`
      .replace(/\s+/g, ' ')
      .slice(0, LONGEST_LINE),
    ...cardLines(test),
  ]);
  return [
    subject,
    [isRevival ? 'No longer skipped:' : `New tests for ${file}:`, ...list].join('\n'),
    `Refs: F#${finding}`,
  ].join('\n\n');
}

function cardLines({ card }: TestRecord): string[] {
  return Object.entries(card ?? {})
    .flatMap(([field, text]) =>
      wrap(`${field}: ${text}`, CARD_WIDTH).map((line, at) => `${at > 0 ? '    ' : '  '}${line}`),
    )
    .map((line) => line.slice(0, LONGEST_LINE));
}

/** A commit-msg hook in such a project would refuse any other subject. */
async function usesConventionalCommits(root: string): Promise<boolean> {
  const args = [
    'log',
    '--no-show-signature',
    '--no-merges',
    '--ignore-missing',
    `-${RECENT_COMMITS}`,
    '--format=%s',
    '-z',
    'HEAD',
  ];
  const subjects = splitFields(await git(root, args));
  return subjects.filter((subject) => CONVENTIONAL.test(subject)).length * 2 > subjects.length;
}

import { git, splitFields } from '../../system/git.ts';
import { runProcess } from '../../system/process.ts';
import type { TargetReport } from '../../output/tests-document.ts';

const CONVENTIONAL = /^\w+(\(.*\))?!?: /;
const RECENT_COMMITS = 20;
const LONGEST_LINE = 100;

/** Which of `files` hold work that is not in HEAD, staged or not. */
export async function uncommitted(root: string, files: string[]): Promise<string[]> {
  const status = await git(root, [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=all',
    '--',
    ...files,
  ]);
  return splitFields(status).map((entry) => entry.slice('XY '.length));
}

/** Commits the target's files and nothing else, through the user's hooks. If git refuses, the index is as it was. */
export async function commitTarget(
  root: string,
  report: TargetReport,
  findingId: string,
): Promise<{ commit: string } | { refusal: string }> {
  const { files } = report;
  const message = await messageFor(root, report, findingId);
  await git(root, ['add', '--intent-to-add', '--', ...files]);
  // Literal pathspecs by prefix, because hooks would inherit the flag.
  const args = ['commit', '--quiet', '--only', '--message', message, '--', ...files.map((file) => `:(literal)${file}`)];
  const { exitCode, stdout, stderr } = await runProcess('git', args, { cwd: root, attached: true });
  // Also after a commit: what a hook reformats and adds goes into the commit, but not into the user's index.
  await git(root, ['reset', '--quiet', '--', ...files]);
  if (exitCode === 0) return { commit: (await git(root, ['rev-parse', 'HEAD'])).trim() };
  return { refusal: `${stdout}\n${stderr}`.trim().split('\n').slice(-3).join(' ') || 'git commit failed' };
}

async function messageFor(root: string, { target, file, tests }: TargetReport, findingId: string): Promise<string> {
  const name = target === file ? file : target.slice(file.length + 1);
  const isRevival = tests.some(({ reason }) => reason === 're_enabled');
  const [conventional, plain] = isRevival ? ['re-enable tests in', 'Re-enable tests in'] : ['cover', 'Add tests for'];
  const subject = (await usesConventionalCommits(root)) ? `test: ${conventional} ${name}` : `${plain} ${name}`;
  const list = tests
    .filter(({ landed }) => landed)
    .map((test) =>
      `- ${test.verdict === 'keep' && test.reason !== 'red' ? '' : '(failing) '}${test.name}`
        .replace(/\s+/g, ' ')
        .slice(0, LONGEST_LINE),
    );
  return [
    subject,
    [isRevival ? 'No longer skipped:' : `New tests for ${file}:`, ...list].join('\n'),
    `Refs: F#${findingId}`,
  ].join('\n\n');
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

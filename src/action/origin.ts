// The git commands that may reach the network. The token is passed to each, and stored nowhere.
import { HealError } from '../system/errors.ts';
import { git } from '../system/git.ts';
import { runProcess } from '../system/process.ts';

const LIMIT_MS = 10 * 60_000;

export type OnlineGit = (...args: string[]) => Promise<void>;

export async function onlineGit(root: string, token: string): Promise<OnlineGit> {
  const env = { GIT_TERMINAL_PROMPT: '0', ...(await credentialsFor(root, token)) };
  return async (...args) => {
    const { exitCode, timedOut, stderr } = await runProcess('git', args, { cwd: root, env, timeoutMs: LIMIT_MS });
    if (exitCode === 0) return;
    throw new HealError(
      'fetch_failed',
      `The base could not be fetched: ${timedOut ? 'git did not finish in time' : stderr.trim()}`,
      'Check `base`, give the job `contents: read`, or check out with `fetch-depth: 0`.',
    );
  };
}

/** None where the checkout has kept its own, as GitHub refuses two. */
async function credentialsFor(root: string, token: string): Promise<NodeJS.ProcessEnv> {
  const { GITHUB_SERVER_URL: server, GIT_CONFIG_COUNT: count = '0' } = process.env;
  if (!token || !server) return {};
  if (await git(root, ['config', '--get-urlmatch', 'http.extraheader', `${server}/`], { answers: [1] })) return {};
  return {
    GIT_CONFIG_COUNT: String(Number(count) + 1),
    [`GIT_CONFIG_KEY_${count}`]: `http.${server}/.extraheader`,
    [`GIT_CONFIG_VALUE_${count}`]: `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString('base64')}`,
  };
}

// How a call to an agent went wrong, with the mend. Both clients exit 0 after most of these.
import type { ProcessResult } from '../../system/process.ts';
import { failureOf } from '../command.ts';
import type { CallResult } from '../generator.ts';
import type { AgentClient, Transcript } from './client.ts';

const RESUME = '`heal tests --resume` goes on, and pays for no answer twice.';
const LONGEST_QUOTE = 300;

interface Obstacle {
  code: string;
  statuses: number[];
  wording: RegExp;
  what: string;
  mend(client: AgentClient): string;
}

export const TOO_OLD: Obstacle = {
  code: 'agent_too_old',
  statuses: [],
  wording: /unknown option|unexpected argument/i,
  what: 'does not know a flag that heal needs to confine it',
  mend: ({ npmPackage }) => `Update it: npm install -g ${npmPackage}@latest`,
};

/** The next call would meet these too. */
const OBSTACLES: Obstacle[] = [
  {
    code: 'agent_rate_limit',
    statuses: [429, 529],
    wording: /rate.?limit|usage limit|hit your .*limit|quota|credit balance|overloaded/i,
    what: 'has met a rate or usage limit',
    mend: () => `Wait until it resets, or lower --jobs. ${RESUME}`,
  },
  {
    code: 'agent_login',
    statuses: [401, 403],
    wording:
      /not logged in|\/login|authenticat|(invalid|incorrect|missing) api key|sign in again|Missing environment variable/i,
    what: 'could not log in',
    mend: ({ login }) => `${login} Then ${RESUME}`,
  },
  {
    code: 'agent_model',
    statuses: [404],
    wording: /model.*(not (be )?(found|exist|supported)|does not exist)|issue with the selected model/i,
    what: 'was refused the model',
    mend: () => 'Pass --model with one that your account can use.',
  },
  {
    code: 'agent_unreachable',
    statuses: [500, 502, 503, 504],
    wording:
      /unable to connect|connection (error|refused|failed)|error sending request|stream disconnected|high demand/i,
    what: 'could not reach its model',
    mend: () => `Check your connection and proxy, or wait for the service. ${RESUME}`,
  },
  TOO_OLD,
];

const LIMITS = {
  cost: 'stopped at the cost limit. A higher --max-cost gives it more.',
  turns: 'used all the turns that one call gets.',
};

export function troubleOf(
  client: AgentClient,
  transcript: Transcript,
  result: ProcessResult,
  timeoutSeconds: number,
): Pick<CallResult, 'failure' | 'obstacle'> {
  const { error, limit, usage } = transcript;
  const diedEarly = result.exitCode !== 0 && !result.timedOut && !usage;
  const { text = '', status = 0 } = error ?? { text: diedEarly ? result.stderr : '' };
  const known =
    OBSTACLES.find(({ statuses }) => statuses.includes(status)) ?? OBSTACLES.find(({ wording }) => wording.test(text));
  if (known) {
    const words = quoted(text.split('\n').find((line) => known.wording.test(line)) ?? text);
    const obstacle = { code: known.code, message: `${client.title} ${known.what}: ${words}`, hint: known.mend(client) };
    return { obstacle, failure: obstacle.message };
  }
  if (error) return { failure: `${client.title} failed: ${quoted(error.text)}` };
  if (limit) return { failure: `${client.title} ${LIMITS[limit]}` };
  return { failure: failureOf({ ...result, stdout: '' }, timeoutSeconds) ?? denial(client, transcript, result) };
}

function denial(client: AgentClient, { denied }: Transcript, { stderr }: ProcessResult): string | undefined {
  const what = [...new Set(denied)].join(', ') || client.refusalIn?.(stderr);
  if (!what) return undefined;
  return (
    `${client.title} was denied a write to ${what}. It may write only inside the scratch copy: ` +
    'if the file is inside, look for a deny rule or a managed policy in its settings, or a sandbox that cannot start.'
  );
}

export function quoted(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > LONGEST_QUOTE ? `${line.slice(0, LONGEST_QUOTE)}…` : line;
}

// Tells a test that fails only because it was confined from one that is wrong.
import type { Failure } from '../result.ts';
import type { Way } from './way.ts';

const OFFLINE =
  /\b(ENETUNREACH|EAI_AGAIN|ENOTFOUND)\b|network is unreachable|fetch failed|name resolution|getaddrinfo|nodename nor servname/i;

/** `refusals` are those of the whole run, so they explain a failure that does not name them only if it ran alone. */
export function withRefusal(failure: Failure, way: Way, refusals: string[], wasAlone: boolean): Failure {
  const { message, expected = '', actual = '' } = failure;
  const observed = `${actual}\n${expected ? message.replaceAll(expected, '') : message}`;
  const wasCutOff = way.supervises ? refusals.length > 0 : way.name !== 'none';
  const isNamed = refusals.some((what) => observed.includes(what)) || (wasCutOff && OFFLINE.test(observed));
  const mayBeSwallowed = wasAlone && refusals.length > 0 && !/^(import|type|stale-selector)$/.test(failure.category);
  if (!isNamed && !way.refusal?.test(observed) && !mayBeSwallowed) return failure;
  const kept = refusals.map((what) => (what.endsWith(':53') ? 'a name server' : what));
  const cause = kept.length > 0 ? `kept it from ${[...new Set(kept)].slice(0, 3).join(', ')}` : 'refused it';
  return { ...failure, category: 'confined', message: `${message}\nheal's confinement ${cause}.` };
}

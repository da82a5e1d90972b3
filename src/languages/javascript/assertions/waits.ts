// Calls that are no assertions, yet fail when the code misbehaves, or keep a failure from being seen.
import type { Effect, CallSite } from '../../assertions/dialect.ts';
import { asserts, type EffectRules, completes, effectBy, INERT, SWALLOW } from '../../assertions/effects.ts';
import { childrenOf, CONTEXT, type IrTerm } from '../../assertions/terms.ts';
import { claim, findIn, unknownValue, type Symbolic } from '../../assertions/values.ts';
import { requestOf } from './requests.ts';

const TIMER = /^(set(Timeout|Immediate)|nextTick|queueMicrotask|requestAnimationFrame)$/;
const MAY_THROW = /^(waitFor(Selector|URL|Function|Response|Request|Event)|waitUntil|exec(File)?Sync|execa\w*)$/;

const LIBRARY_CALLS: EffectRules = [
  [/^cy\..*\.(should|and|contains)\(\)$|^cy\.contains\(\)$/, () => asserts(claim('matches', unknownValue()))],
  [/^(sinon\..*\.verify|nock\(.*\.done)\(\)$/, ({ of }) => asserts(claim('called', of?.of))],
  [/^Promise\.allSettled\(\)$/, (_, { discarded }) => (discarded ? SWALLOW : undefined)],
];

export function readWait(call: Symbolic, site: CallSite): Effect | undefined {
  const { name, parts, origin, of } = call;
  // As in supertest's `.expect(200, done)`.
  if (name === 'expect' && of?.of) {
    const claimed = claim('matches', unknownValue(of.of), ...parts);
    return { is: 'assert', claim: claimed, soft: parts.some(isDone), request: requestOf(call) };
  }
  if (name === 'catch' && parts[0]?.routine && onlyLogs(parts[0].routine)) return SWALLOW;
  const isGivenDone = parts.some((part) => findIn(part, isDone, ({ is }) => is !== 'collection'));
  if (isGivenDone) return readHandover(call);
  if (origin === 'production') return undefined;
  return failsByItself(call) ? completes() : effectBy('path', LIBRARY_CALLS, call, site);
}

/** The call is given `done`, which is not told apart from a context such as ava's `t`. */
function readHandover({ name, path, parts, origin }: Symbolic): Effect {
  if (TIMER.test(name) || path.startsWith('supertest')) return INERT;
  const isImported = (origin === 'package' || origin === 'hidden') && !path.slice(0, -2).includes('()');
  return isImported && parts[0]?.path === CONTEXT ? { is: 'unseen' } : completes();
}

/** A search for an element, a wait, or a command. */
function failsByItself({ name, path, parts, of }: Symbolic): boolean {
  if (/^(get|find)(All)?By[A-Z]/.test(name) && /testing-library|^screen/.test(path)) return true;
  if (of?.name === 'promisify' && /^exec/.test(of.parts[0]?.name ?? '')) return true;
  return MAY_THROW.test(name) || (name === 'waitFor' && parts[0]?.is !== 'function');
}

function isDone({ path }: Symbolic): boolean {
  return path === CONTEXT || path === '<resolve>';
}

function onlyLogs(term: IrTerm | undefined): boolean {
  if (term?.is === 'call')
    return term.callee.is === 'member' && term.callee.of.is === 'name' && term.callee.of.name === 'console';
  if (term?.is === 'exit' && term.how === 'throw') return false;
  return (
    !term || (term.is !== 'assign' && term.is !== 'store' && term.is !== 'name' && childrenOf(term).every(onlyLogs))
  );
}

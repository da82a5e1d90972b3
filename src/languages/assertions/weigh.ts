// How much one assertion checks.
import { isFixed, isSame, truthOf } from './constants.ts';
import type { Hollow } from './dialect.ts';
import { CALLED_BACK } from './functions.ts';
import { isCallRecord, type Observable, observableOf } from './output.ts';
import { isAboutPresence } from './presence.ts';
import type { Run } from './run.ts';
import { CAUGHT, CONTEXT, UNKNOWN } from './terms.ts';
import { findIn, type Symbolic } from './values.ts';

/** Weakest first. `completion` is a wait or a call that may fail in passing, `quiet` is not throwing, and `presence` is existence or type. */
const STRENGTHS = ['hollow', 'completion', 'quiet', 'calls', 'presence', 'value', 'error', 'source'] as const;

export interface Weight {
  kind: (typeof STRENGTHS)[number];
  why?: Hollow;
  /** For `calls`: why these calls are something that the code's user could see. */
  observable?: Observable;
}

/** Claims that stay open even when all their operands are settled. */
const BY_OPERATOR: Record<string, (run: Run, claim: Symbolic) => Weight> = {
  completes: () => ({ kind: 'completion' }),
  typed: () => ({ kind: 'presence' }),
  called: weighCalls,
  ordered: weighCalls,
};

export function weigh(run: Run, claim: Symbolic, guards: Symbolic[]): Weight {
  if (truthOf(claim) !== false) return weighClaim(run, claim, true);
  // It fails whenever it is reached, so what it checks is that it is not.
  const weights = guards
    .filter(isTelling)
    .map((guard) => (guard.name === CALLED_BACK ? weighCallback(guard) : weighClaim(run, guard, false)));
  const innermost = weights.findLast(({ kind }) => kind !== 'hollow');
  return innermost?.kind === 'calls' || innermost?.kind === 'source'
    ? innermost
    : strongest(weights.slice(-2).concat(innermost ?? []));
}

/** A failure with a condition of its own is not there to show that a subtest ran, or that nothing was thrown before it. */
function isTelling({ name, parts: [first] }: Symbolic, at: number, guards: Symbolic[]): boolean {
  const inner = guards.slice(at + 1);
  if (name === CALLED_BACK && first?.path === `${CONTEXT}.Run()`) return inner.length === 0;
  return name !== '!' || first?.name !== 'throws' || inner.every((guard) => isFixed(guard));
}

function weighCallback({ parts: [receiver] }: Symbolic): Weight {
  if (receiver?.name === 'catch') return { kind: 'quiet' };
  return { kind: receiver?.name === 'then' ? 'error' : 'value' };
}

function strongest(weights: Weight[]): Weight {
  const rank = ({ kind }: Weight): number => STRENGTHS.indexOf(kind);
  return weights.reduce(
    (best, next) => (rank(next) > rank(best) ? next : best),
    weights[0] ?? { kind: 'hollow', why: 'always_fails' },
  );
}

/** `holds` is false for a claim that is denied. */
function weighClaim(run: Run, claim: Symbolic, holds: boolean): Weight {
  const operator = operatorOf(claim);
  const [first] = claim.parts;
  if (operator === '!' && first) return weighClaim(run, first, !holds);
  const weighOperation = BY_OPERATOR[operator];
  if (weighOperation) return weighOperation(run, claim);
  if (isSettled(run, claim)) return { kind: 'hollow', why: whySettled(claim) };
  if (operator === '&&' || operator === '||') return strongest(claim.parts.map((part) => weighClaim(run, part, holds)));
  return operator === 'throws' ? { kind: holds ? 'error' : 'quiet' } : weighSubject(run, claim, holds);
}

/** What a stub gave is settled, but not the calls that were then made to that. */
function isSettled(run: Run, claim: Symbolic): boolean {
  return truthOf(claim) !== undefined || (isFixed(claim) && !findIn(claim, (part) => isCallRecord(run, part)));
}

function matchesItself(claim: Symbolic): boolean {
  const { parts } = claim;
  return operatorOf(claim) === 'matches' && parts.length === 2 && isSame(parts[0], parts[1]);
}

function operatorOf({ is, name }: Symbolic): string {
  return is === 'operation' ? name : '';
}

/** A claim that could be false weighs as much as what it looks at. */
function weighSubject(run: Run, claim: Symbolic, holds: boolean): Weight {
  const { parts } = claim;
  const operator = operatorOf(claim);
  if (matchesItself(claim)) return { kind: 'hollow', why: 'itself' };
  if (findIn(claim, (part) => part.holds === 'source', isProductionCall)) return { kind: 'source' };
  const subject = operator ? parts.find(({ is }) => is !== 'literal' && is !== 'collection') : claim;
  const record = subject && findIn(subject, (part) => isCallRecord(run, part), isProductionCall);
  if (record) return weighCalls(run, record);
  // That an error was thrown, and of which type, is behaviour.
  if (findIn(claim, isCaught)) return { kind: 'error' };
  if (isAboutPresence(run, claim, holds)) return { kind: 'presence' };
  return { kind: operator === 'succeeds' ? 'error' : 'value' };
}

/** What a handler has caught, or a promise's `.catch((error) => error)` has handed on. */
function isCaught({ is, name, parts }: Symbolic): boolean {
  return name === CAUGHT || (is === 'call' && name === 'catch' && parts[0]?.parts[0]?.name === UNKNOWN);
}

function whySettled(claim: Symbolic): Hollow {
  if (claim.name === 'tuple') return 'tuple';
  if (findIn(claim, ({ holds }) => holds === 'canned')) return 'stub';
  if (isFixed(claim)) return 'literals';
  return isSame(claim.parts[0], claim.parts[1]) ? 'itself' : 'always_true';
}

function isProductionCall({ is, origin, path }: Symbolic): boolean {
  return (
    is === 'call' &&
    origin === 'production' &&
    !path.slice(0, -2).includes('()') &&
    !/\.(mock|getCall|calledWith)/.test(path) &&
    !/\?raw/.test(path)
  );
}

function weighCalls(run: Run, record: Symbolic): Weight {
  return { kind: 'calls', observable: observableOf(run, record) };
}

// How much one assertion checks.
import { isFixed, isSame, truthOf } from './constants.ts';
import { opensWithThrow } from './control.ts';
import type { Hollow } from './dialect.ts';
import { CALLED_BACK } from './functions.ts';
import type { Run } from './run.ts';
import { CAUGHT, UNKNOWN } from './terms.ts';
import { chainOf, findIn, type Value } from './values.ts';

/** Weakest first. `completion` is a wait or a call that may fail in passing, `quiet` is not throwing, and `presence` is existence or type. */
const STRENGTHS = ['hollow', 'completion', 'quiet', 'calls', 'presence', 'value', 'error', 'source'] as const;

export interface Weight {
  kind: (typeof STRENGTHS)[number];
  why?: Hollow;
  /** For `calls`: why these calls are something that the code's user could see. */
  observable?: 'argument' | 'order' | 'output';
}

const TYPE_QUESTIONS =
  /^(typeof|instanceof|type|isinstance|issubclass|callable|hasattr|isArray|isInstanceOf|TypeOf|is(function|class|method))$/;
const PRESENCE_QUESTIONS = /^(is_some|isDefined|is_ok|isSuccess|isRight)$/;
const PREDICATE =
  /^_*(is|has|can|should|was|are|does|did|needs?|must|will|in|not|all|any)([A-Z_]|$)|((?<!(^|_)t|T|[vV]ari)able|ible|(?<!e|mb)ed|[vV]alid|[eE]mpty|With|with|[eE]quals?|[eE]xists?(Sync)?|(^|_)ok|Ok|[aA]ctive|[rR]eady|[dD]one|[sS]uccess)$|^(is[a-z]+|includes|contains?|test|(full)?match(es)?|search|some|every|allows?|accepts?|supports|overlaps|intersects|check|verify|validate|allclose)/;
const ANYTHING = /(expect\.any(thing)?\(\)|\.ANY)$/;
const OUTPUT =
  /(^|[.:])(console|stdout|stderr|print|logger|log|warn(ings)?|exit|fetch|axios|requests|httpx|urllib|socket|subprocess|child_process|fs|os|webbrowser)(\.|$)/;

export function weigh(run: Run, claim: Value, guards: Value[]): Weight {
  if (truthOf(claim) !== false) return weighClaim(run, claim, true);
  // It fails whenever it is reached, so what it checks is that it is not.
  const weights = guards.map((guard) =>
    guard.name === CALLED_BACK ? weighCallback(guard) : weighClaim(run, guard, false),
  );
  const innermost = weights.findLast(({ kind }) => kind !== 'hollow');
  return innermost?.kind === 'calls' || innermost?.kind === 'source'
    ? innermost
    : strongest(weights.slice(-2).concat(innermost ?? []));
}

function weighCallback({ parts: [receiver] }: Value): Weight {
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

function weighClaim(run: Run, claim: Value, holds: boolean): Weight {
  const operator = claim.is === 'operation' ? claim.name : '';
  const [first] = claim.parts;
  if (operator === '!' && first) return weighClaim(run, first, !holds);
  if (operator === 'completes') return { kind: 'completion' };
  if (operator === 'typed') return { kind: 'presence' };
  if (operator === 'called' || operator === 'ordered') return weighCalls(run, claim);
  if (truthOf(claim) !== undefined || isFixed(claim)) return { kind: 'hollow', why: whySettled(claim) };
  if (operator === '&&' || operator === '||') return strongest(claim.parts.map((part) => weighClaim(run, part, holds)));
  if (operator === 'throws') {
    if (first?.routine && opensWithThrow(first.routine.body)) return { kind: 'hollow', why: 'own_error' };
    return { kind: holds ? 'error' : 'quiet' };
  }
  if (operator === 'matches' && claim.parts.length === 2 && isSame(first, claim.parts[1]))
    return { kind: 'hollow', why: 'itself' };
  if (findIn(claim, ({ holds }) => holds === 'source', isProductionCall)) return { kind: 'source' };
  const subject = operator ? claim.parts.find(({ is }) => is !== 'literal' && is !== 'collection') : claim;
  const record = subject && findIn(subject, (part) => isCallRecord(run, part), isProductionCall);
  if (record) return weighCalls(run, record);
  // That an error was thrown, and of which type, is behaviour.
  if (findIn(claim, isCaught)) return { kind: 'error' };
  if (isAboutPresence(run, claim, holds)) return { kind: 'presence' };
  return { kind: operator === 'succeeds' ? 'error' : 'value' };
}

/** What a handler has caught, or a promise's `.catch((error) => error)` has handed on. */
function isCaught({ is, name, parts }: Value): boolean {
  return name === CAUGHT || (is === 'call' && name === 'catch' && parts[0]?.parts[0]?.name === UNKNOWN);
}

function whySettled(claim: Value): Hollow {
  if (claim.name === 'tuple') return 'tuple';
  if (findIn(claim, ({ holds }) => holds === 'canned')) return 'stub';
  if (isFixed(claim)) return 'literals';
  return isSame(claim.parts[0], claim.parts[1]) ? 'itself' : 'always_true';
}

function isProductionCall({ is, origin, path }: Value): boolean {
  return (
    is === 'call' &&
    origin === 'production' &&
    !path.slice(0, -2).includes('()') &&
    !/\.(mock|getCall|calledWith)/.test(path) &&
    !/\?raw/.test(path)
  );
}

function isCallRecord(run: Run, value: Value): boolean {
  if (value.is !== 'member') return false;
  return (
    run.dialect.isCallRecord?.(
      value,
      chainOf(value).some(({ key }) => run.doubles.has(key)),
    ) === true
  );
}

function weighCalls(run: Run, record: Value): Weight {
  const chain = chainOf(record.is === 'operation' ? (record.parts[0] ?? record) : record);
  if (record.name === 'ordered' || /CallOrder/.test(record.path)) return { kind: 'calls', observable: 'order' };
  if (chain.some(({ key, is }) => is !== 'root' && run.handed.has(key)))
    return { kind: 'calls', observable: 'argument' };
  if (chain.some(({ key, origin }) => origin === 'local' && run.handed.has(key)))
    return { kind: 'calls', observable: 'argument' };
  const mocksModules = [...run.doubles.keys()].some((key) => !key.startsWith('#'));
  if (!mocksModules && chain.some(({ key }) => run.doubles.get(key)?.isShared))
    return { kind: 'calls', observable: 'argument' };
  return chain.some(({ path }) => OUTPUT.test(path)) ? { kind: 'calls', observable: 'output' } : { kind: 'calls' };
}

function isAboutPresence(run: Run, claim: Value, holds: boolean): boolean {
  const { is, name, parts } = claim;
  if (TYPE_QUESTIONS.test(name)) return true;
  if (typeof claim.literal === 'boolean') return false;
  if (PRESENCE_QUESTIONS.test(name)) return holds;
  if (parts[0] && isTruthOfItsPart(claim)) return isAboutPresence(run, parts[0], holds === (name !== '!'));
  if (is !== 'operation' || name === 'each')
    return holds && !run.dialect.strictBooleans && !PREDICATE.test(name) && name !== '[]';
  if (name === 'exists' || name === 'succeeds') return holds;
  if (name !== '==' && name !== '!=' && name !== 'is') return false;
  if (parts.some((part) => (part.is !== 'member' && TYPE_QUESTIONS.test(part.name)) || matchesAnyOfAType(part)))
    return true;
  const [left, right] = parts;
  if (left && right?.literal === true && (left.is === 'operation' || isTruthOfItsPart(left)))
    return isAboutPresence(run, left, holds === (name !== '!='));
  if (left && right && isRepeat(left, right)) return holds === (name !== '!=');
  return parts.some((part) => part.literal === null) && holds === (name === '!=');
}

function isTruthOfItsPart({ name, path }: Value): boolean {
  return name === '!' || path === 'Boolean()' || path === 'bool()';
}

function matchesAnyOfAType({ is, path, parts }: Value): boolean {
  return ANYTHING.test(path) || (is === 'collection' && parts.length > 0 && parts.every(matchesAnyOfAType));
}

/** The same call on both sides shows no more than that it gives one answer. */
function isRepeat(left: Value, right: Value): boolean {
  if (left.is !== 'call' || right.is !== 'call' || left.of?.key !== right.of?.key) return false;
  const isAlike = (part: Value, at: number): boolean =>
    isSame(part, right.parts[at]) || (part.is === 'literal' && part.literal === right.parts[at]?.literal);
  return left.parts.length === right.parts.length && left.parts.every(isAlike);
}

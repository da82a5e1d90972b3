// Claims that say no more than that a value exists, or what type it has.
import { isSame } from './constants.ts';
import type { Run } from './run.ts';
import type { Symbolic } from './values.ts';

const TYPE_QUESTIONS =
  /^(typeof|instanceof|type|isinstance|issubclass|callable|hasattr|isArray|isInstanceOf|TypeOf|is(function|class|method))$/;
const PRESENCE_QUESTIONS = /^(is_some|isDefined|is_ok|isSuccess|isRight)$/;
const PREDICATE =
  /^_*(is|has|can|should|was|are|does|did|needs?|must|will|in|not|all|any)([A-Z_]|$)|((?<!(^|_)t|T|[vV]ari)able|ible|(?<!e|mb)ed|[vV]alid|[eE]mpty|With|with|[eE]quals?|[eE]xists?(Sync)?|(^|_)ok|Ok|[aA]ctive|[rR]eady|[dD]one|[sS]uccess)$|^(is[a-z]+|includes|contains?|test|(full)?match(es)?|search|some|every|allows?|accepts?|supports|overlaps|intersects|check|verify|validate|allclose)/;
const ANYTHING = /(expect\.any(thing)?\(\)|\.ANY)$/;

/** `holds` is false for a claim that is denied. */
export function isAboutPresence(run: Run, claim: Symbolic, holds: boolean): boolean {
  const { is, name, parts } = claim;
  if (TYPE_QUESTIONS.test(name)) return true;
  if (typeof claim.literal === 'boolean') return false;
  if (PRESENCE_QUESTIONS.test(name)) return holds;
  if (parts[0] && isTruthOfItsPart(claim)) return isAboutPresence(run, parts[0], holds === (name !== '!'));
  if (is !== 'operation' || name === 'each') return holds && isMerelyTruthy(run, claim);
  if (name === 'exists' || name === 'succeeds') return holds;
  return /^(==|!=|is)$/.test(name) && comparesPresence(run, parts, holds === (name !== '!='));
}

/** A bare value, unless its type or its name shows it to be the answer to a question. */
function isMerelyTruthy({ dialect }: Run, { name }: Symbolic): boolean {
  return !dialect.compiled && !PREDICATE.test(name) && name !== '[]';
}

function comparesPresence(run: Run, sides: Symbolic[], areEqual: boolean): boolean {
  if (sides.some((side) => (side.is !== 'member' && TYPE_QUESTIONS.test(side.name)) || matchesAnyOfAType(side)))
    return true;
  const [left, right] = sides;
  if (left && right?.literal === true && (left.is === 'operation' || isTruthOfItsPart(left)))
    return isAboutPresence(run, left, areEqual);
  if (left && right && isRepeat(left, right)) return areEqual;
  return !areEqual && sides.some((side) => side.literal === null);
}

function isTruthOfItsPart({ name, path }: Symbolic): boolean {
  return name === '!' || path === 'Boolean()' || path === 'bool()';
}

function matchesAnyOfAType({ is, path, parts }: Symbolic): boolean {
  return ANYTHING.test(path) || (is === 'collection' && parts.length > 0 && parts.every(matchesAnyOfAType));
}

/** The same call on both sides shows no more than that it gives one answer. */
function isRepeat(left: Symbolic, right: Symbolic): boolean {
  if (left.is !== 'call' || right.is !== 'call' || left.of?.key !== right.of?.key) return false;
  const isAlike = (part: Symbolic, at: number): boolean =>
    isSame(part, right.parts[at]) || (part.is === 'literal' && part.literal === right.parts[at]?.literal);
  return left.parts.length === right.parts.length && left.parts.every(isAlike);
}

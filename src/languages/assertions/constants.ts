// What is settled before the code under test has run.
import { type Primitive, UNKNOWN } from './terms.ts';
import { findIn, textOf, type Symbolic } from './values.ts';

export const SIZE = /^(length|len|size|Len)$/;

export const ORDERINGS: Record<string, (left: number, right: number) => boolean> = {
  '<': (left, right) => left < right,
  '<=': (left, right) => left <= right,
  '>': (left, right) => left > right,
  '>=': (left, right) => left >= right,
};

const OPERATIONS: Record<string, (operands: Symbolic[]) => boolean | undefined> = {
  tuple: (items) => items.length > 0 || undefined,
  exists: ([value]) => (value && isAlwaysThere(value)) || undefined,
  '+': (pieces) => pieces.some((piece) => Boolean(textOf(piece)) && !piece.varies) || undefined,
  choice: ([, ...arms]) => agreed(arms.map(truthOf)),
  '!': ([value]) => value && opposite(truthOf(value)),
  '||': (operands) => truthOfEither(operands, true),
  '&&': (operands) => truthOfEither(operands, false),
};

/** Whether the test wrote out all that the value is made of. */
export function isFixed(value: Symbolic): boolean {
  return !findIn(value, isOpen, (part) => part.holds === 'canned');
}

function isOpen(value: Symbolic): boolean {
  if (value.varies) return true;
  if (value.is === 'operation') return value.name === UNKNOWN;
  return value.is !== 'literal' && value.is !== 'collection' && value.is !== 'member';
}

export function isSame(left: Symbolic | undefined, right: Symbolic | undefined): boolean {
  if (!left || !right) return false;
  if (left.holds === 'canned' && isSame(left.parts[0], right)) return true;
  return left.key === right.key && left.moment === right.moment;
}

/** Undefined when only running the code would tell. */
export function truthOf(value: Symbolic): boolean | undefined {
  const { is, name, parts, varies } = value;
  if (varies) return undefined;
  if (is === 'literal') return Boolean(value.literal);
  if (is === 'function') return true;
  if (is === 'collection') return parts.some((part) => part.name !== '...') || undefined;
  if (is !== 'operation') return undefined;
  const truthOfOperation = OPERATIONS[name];
  return truthOfOperation ? truthOfOperation(parts) : truthOfComparison(name, parts);
}

function truthOfComparison(operator: string, [left, right, third]: Symbolic[]): boolean | undefined {
  if (!left || !right || third) return undefined;
  if (operator === '==' || operator === 'is') return areEqual(left, right, operator === 'is');
  return operator === '!=' ? opposite(areEqual(left, right, false)) : truthOfOrdering(operator, left, right);
}

/** A function or collection that the test wrote, or the answer to a comparison. */
function isAlwaysThere({ is, name, varies }: Symbolic): boolean {
  return (
    !varies && (is === 'function' || is === 'collection' || (is === 'operation' && /^(!|==|!=|<=?|>=?)$/.test(name)))
  );
}

/** What both arms of a conditional give. */
function agreed<Result>(arms: Result[]): Result | undefined {
  return arms.length === 2 && arms[0] === arms[1] ? arms[0] : undefined;
}

function opposite(truth: boolean | undefined): boolean | undefined {
  return truth === undefined ? undefined : !truth;
}

/** One operand that is `decisive` settles it, and so do an operand and its own denial. */
function truthOfEither(parts: Symbolic[], decisive: boolean): boolean | undefined {
  const truths = parts.map(truthOf);
  const [left, right] = parts;
  if (truths.includes(decisive) || (left && right && (denies(left, right) || denies(right, left)))) return decisive;
  return truths.includes(undefined) ? undefined : !decisive;
}

function denies(denial: Symbolic, value: Symbolic): boolean {
  const alike = (one: Symbolic | undefined): boolean =>
    one?.is === 'operation' && value.parts.length === 2 && one.parts.every((part, at) => isTwin(part, value.parts[at]));
  if (denial.name === '!=') return value.name === '==' && alike(denial);
  const [denied] = denial.parts;
  return denial.name === '!' && (isSame(denied, value) || (denied?.name === value.name && alike(denied)));
}

function isTwin(left: Symbolic, right: Symbolic | undefined): boolean {
  return right !== undefined && areEqual(left, right, false) === true;
}

function areEqual(left: Symbolic, right: Symbolic, byIdentity: boolean): boolean | undefined {
  // Asking whether a property gives the same object twice is a test of its cache.
  if (isSame(left, right)) return byIdentity && left.is === 'member' && left !== right ? undefined : true;
  const [one, other] = [primitiveOf(left), primitiveOf(right)];
  if (one === undefined || other === undefined) return undefined;
  return one === other || (typeof one === typeof other ? false : undefined);
}

function primitiveOf(value: Symbolic): Primitive | undefined {
  if (value.is === 'literal') return value.varies ? undefined : value.literal;
  if (value.name === 'choice' && value.is === 'operation' && !value.varies)
    return agreed(value.parts.slice(1).map(primitiveOf));
  return value.is === 'operation' && /^(!|==|!=)$/.test(value.name) ? truthOf(value) : alwaysTruthy(value);
}

function alwaysTruthy(value: Symbolic): true | undefined {
  return value.name === '||' && value.parts.some((part) => primitiveOf(part) === true) ? true : undefined;
}

function truthOfOrdering(operator: string, left: Symbolic, right: Symbolic): boolean | undefined {
  const holds = ORDERINGS[operator];
  if (!holds) return undefined;
  if (isSame(left, right)) return holds(0, 0);
  const [one, other] = [rangeOf(left), rangeOf(right)];
  if (!one || !other) return undefined;
  const truth = holds(one[0], other[1]);
  return truth === holds(one[1], other[0]) ? truth : undefined;
}

function rangeOf(value: Symbolic): [number, number] | undefined {
  const number = primitiveOf(value);
  if (typeof number === 'number') return [number, number];
  const isSize = (value.is === 'member' || value.is === 'call') && SIZE.test(value.name);
  return isSize ? [0, Infinity] : undefined;
}

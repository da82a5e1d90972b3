// Loops that are seen to have no first round. This looks at names and calls nothing, so it comes before the reading.
import { ORDERINGS, SIZE } from './constants.ts';
import { lookUp } from './names.ts';
import type { Run } from './run.ts';
import { type CallTerm, dottedName, isReference, type IrTerm, type TermOf } from './terms.ts';
import type { Frame } from './values.ts';

/** Whether the term is an empty collection, zero, false, or a comparison of numbers that fails. */
export function isNothing(run: Run, term: IrTerm, frame: Frame): boolean {
  switch (term.is) {
    case 'literal':
    case 'name':
    case 'collection':
      return holdsNothing(run, term, frame);
    case 'member':
      return SIZE.test(term.name) && isNothing(run, term.of, frame);
    case 'call':
      return givesNothing(run, term, frame);
    case 'operation':
      return failsAtOnce(run, term, frame);
    default:
      return false;
  }
}

function holdsNothing(run: Run, term: TermOf<'literal' | 'name' | 'collection'>, frame: Frame): boolean {
  if (term.is === 'collection') return term.entries.length === 0;
  const { is, parts, varies, guards = 0, literal } = run.evaluate(term, frame);
  if (varies) return false;
  // In a loop or callback that began later, an earlier round or another callback may have filled it.
  if (is === 'collection') return parts.length === 0 && run.guards.length <= guards;
  return literal === 0 || literal === false || literal === '';
}

function givesNothing(run: Run, { callee, args }: CallTerm, frame: Frame): boolean {
  const { keepsEmpty } = run.dialect;
  if (callee.is === 'member' && keepsEmpty?.test(`.${callee.name}`) && isNothing(run, callee.of, frame)) return true;
  const name = dottedName(callee);
  if (
    !isReference(callee) ||
    !keepsEmpty?.test(name) ||
    lookUp(run, name.replace(/\..*/, ''), frame).origin !== 'global'
  )
    return false;
  const given = args.map(({ value }) => value);
  if (name === 'range' && given.length === 2)
    return failsAtOnce(run, { is: 'operation', operator: '<', operands: given }, frame);
  return given.every((argument) => isNothing(run, argument, frame));
}

function failsAtOnce(run: Run, { operator, operands }: TermOf<'operation'>, frame: Frame): boolean {
  const holds = ORDERINGS[operator];
  const [left, right] = holds ? operands.map((operand) => numberOf(run, operand, frame)) : [];
  return left !== undefined && right !== undefined && holds?.(left, right) === false;
}

function numberOf(run: Run, term: IrTerm, frame: Frame): number | undefined {
  if (term.is !== 'literal' && term.is !== 'name')
    return term.is !== 'operation' && isNothing(run, term, frame) ? 0 : undefined;
  const { literal, varies } = run.evaluate(term, frame);
  return typeof literal === 'number' && !varies ? literal : undefined;
}

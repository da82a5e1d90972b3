// Which statements run, and under what conditions.
import { truthOf } from './constants.ts';
import { isNothing } from './empty-loops.ts';
import { CALLED_BACK } from './functions.ts';
import { follow, framesAround } from './names.ts';
import { emit, emitClaim, guarded, type Run } from './run.ts';
import { type PatternName, CAUGHT, type IrTerm, type TermOf } from './terms.ts';
import { claim, findIn, type Frame, literalValue, not, textOf, unknownValue, type Symbolic } from './values.ts';

const FORBIDS = /\b(should|must|unexpected|expected|never|unreachable|timed out|not (be )?(call|reach|invoke|run))/i;

export function bind(run: Run, bindings: PatternName[], value: Symbolic, frame: Frame): void {
  for (const { name, path } of bindings) {
    const home = framesAround(frame).find(({ scope }) => scope.variables.has(name)) ?? frame;
    home.values.set(name, follow(run, value, path));
    if (!run.aside) (home.assignedUnder ??= new Map()).set(name, run.guards.at(-1));
  }
}

export function runBlock(run: Run, { statements }: TermOf<'block'>, frame: Frame, discarded: boolean): Symbolic {
  const shadowed = statements
    .flatMap((term) =>
      term.is === 'assign' && term.declares === 'block' && statements.length > 1 ? term.bindings : [],
    )
    .map(({ name }) => [name, frame.values.get(name)] as const);
  let value = unknownValue();
  for (const [at, statement] of statements.entries()) {
    if (run.ended) {
      if (statement.is !== 'assign') emit(run, { is: 'hollow', why: 'unreachable' });
    } else value = run.evaluate(statement, frame, discarded || at < statements.length - 1);
  }
  for (const [name, outer] of shadowed) if (outer) frame.values.set(name, outer);
  return value;
}

export function runBranch(run: Run, term: TermOf<'branch'>, frame: Frame, discarded: boolean): Symbolic {
  const condition = run.evaluate(term.condition, frame);
  const truth = truthOf(condition);
  if (truth !== undefined) return runSettledBranch(run, term, truth, frame, discarded);
  const results: Symbolic[] = [];
  const read = (arm: IrTerm | undefined, guard: Symbolic): Run['ended'] =>
    arm && guarded(run, guard, () => results.push(run.evaluate(arm, frame, discarded)));
  const [first, second] = [read(term.then, condition), read(term.otherwise, not(condition))];
  if (first && second) run.ended = first === 'throw' ? second : first;
  else if (first ?? second) run.guards.push(first ? not(condition) : condition);
  return claim('choice', condition, ...results);
}

function runSettledBranch(
  run: Run,
  term: TermOf<'branch'>,
  truth: boolean,
  frame: Frame,
  discarded: boolean,
): Symbolic {
  const [taken, dead] = truth ? [term.then, term.otherwise] : [term.otherwise, term.then];
  if (dead && !discarded) return unknownValue(...(taken ? [run.evaluate(taken, frame)] : []));
  if (dead) emit(run, { is: 'hollow', why: 'unreachable' });
  return taken ? run.evaluate(taken, frame, discarded) : unknownValue();
}

export function runLoop(run: Run, term: TermOf<'loop'>, frame: Frame): Symbolic {
  const isEmpty = isNothing(run, term.entry ?? term.over, frame);
  const over = run.evaluate(term.over, frame);
  if (isEmpty || (over.literal !== null && truthOf(over) === false)) {
    emit(run, { is: 'hollow', why: 'unreachable' });
    return unknownValue();
  }
  const returns = run.returned.length;
  bind(run, term.bindings, claim('each', over), frame);
  guarded(run, claim('matches', over), () => run.evaluate(term.body, frame, true));
  if (run.returned.length > returns) run.guards.push(unknownValue());
  return unknownValue();
}

export function runExit(run: Run, { how, value: term }: TermOf<'exit'>, frame: Frame): Symbolic {
  const value = run.evaluate(term, frame, how === 'return' && run.stack.at(-1)?.discarded);
  if (run.ended) return value;
  if (how === 'return' || how === 'yield') run.returned.push(value);
  if (how === 'throw' && isCheck(run, value)) emitClaim(run, literalValue(false));
  if (how !== 'yield') run.ended = how;
  return value;
}

/** A callback that always throws, or throws the code's own kind of error, is there to provoke the code, unless it says that it should not have run. */
function isCheck({ guards }: Run, error: Symbolic): boolean {
  if (error.name === CAUGHT) return false;
  if (error.origin === 'production' && guards.some(({ name }) => name === CALLED_BACK)) return false;
  if (guards.at(-1)?.name !== CALLED_BACK) return guards.length > 0;
  return /Assertion/.test(error.path) || findIn(error, (part) => FORBIDS.test(textOf(part) ?? '')) !== undefined;
}

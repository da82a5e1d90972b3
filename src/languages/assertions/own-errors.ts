// Errors that a test brings about with no help from the code. Like empty-loops.ts, this calls nothing.
import { doubleOf } from './doubles.ts';
import { frameFor } from './names.ts';
import type { Run } from './run.ts';
import type { LexicalScope } from './scopes.ts';
import { contains, isReference, statementsOf, type IrTerm } from './terms.ts';
import type { Frame, Symbolic } from './values.ts';

/** Building one of the code's own errors runs that code, so only the languages' errors count. */
const BUILT_IN =
  /^(Type|Value|Range|Key|Index|Syntax|Runtime|Attribute|Connection|Timeout|Permission|FileNotFound|OS|IO|Illegal(Argument|State))?(Error|Exception)(\(\))?$/;
const DEEPEST = 3;

const callsAnything = (term: IrTerm): boolean => contains(term, ({ is }) => is === 'call');

/** Whether calling the value throws before any production code can run. */
export function isThrower(run: Run, value: Symbolic, depth = 0): boolean {
  const { routine, frame, varies } = value;
  if (depth > DEEPEST) return false;
  if (!routine || !frame) return isThrowingStub(run, value, depth);
  const inside = frameFor(frame.file.scopes.get(routine) as LexicalScope, frame);
  return !varies && (opensWithThrow(run, routine.body, inside) || onlyCallsThrower(run, routine.body, inside, depth));
}

function isThrowingStub(run: Run, value: Symbolic, depth: number): boolean {
  const { throws, runs } = doubleOf(run, value) ?? {};
  // Python's `side_effect` may be the error itself.
  return throws === true || (runs !== undefined && (isBuiltInError(runs) || isThrower(run, runs, depth + 1)));
}

export function opensWithThrow(run: Run, body: IrTerm, frame: Frame): boolean {
  const [first] = statementsOf(body);
  const statement = first?.is === 'exit' && first.how === 'return' ? statementsOf(first.value)[0] : first;
  return statement?.is === 'exit' && statement.how === 'throw' && isOwnError(run, statement.value, frame);
}

function isOwnError(run: Run, error: IrTerm, frame: Frame): boolean {
  if (error.is === 'literal') return true;
  if (error.is === 'call')
    return !error.args.some(({ value }) => callsAnything(value)) && isOwnError(run, error.callee, frame);
  return error.is === 'name' && isBuiltInError(run.evaluate(error, frame));
}

function isBuiltInError({ origin, path, varies }: Symbolic): boolean {
  return origin === 'global' && !varies && BUILT_IN.test(path);
}

/** Whether the body is one call, to a stub or helper that throws. */
export function onlyCallsThrower(run: Run, body: IrTerm, frame: Frame, depth = 0): boolean {
  const [only, next] = statementsOf(body);
  const call = only?.is === 'exit' && only.how === 'return' ? only.value : only;
  if (next || call?.is !== 'call' || !isReference(call.callee)) return false;
  return (
    !call.args.some(({ value }) => callsAnything(value)) && isThrower(run, run.evaluate(call.callee, frame), depth + 1)
  );
}

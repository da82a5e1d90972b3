// Which statements run, and under what conditions.
import { SWALLOWS } from './calls.ts';
import { isEmpty, truthOf } from './constants.ts';
import { CALLED_BACK } from './functions.ts';
import { follow, framesAround } from './names.ts';
import { emit, emitClaim, guarded, type Run, swallow } from './run.ts';
import { type Binding, CAUGHT, type Handler, statementsOf, type Term } from './terms.ts';
import { claim, findIn, type Frame, literalValue, not, rootValue, textOf, unknownValue, type Value } from './values.ts';

type Of<Kind> = Extract<Term, { is: Kind }>;

const LOGGING = /^(console\.|print|log|traceback\.|warnings\.|str\(|repr\(|String\()/;
const FORBIDS = /\b(should|must|unexpected|expected|never|unreachable|timed out|not (be )?(call|reach|invoke|run))/i;

export function bind(run: Run, bindings: Binding[], value: Value, frame: Frame): void {
  for (const { name, path } of bindings) {
    const home = framesAround(frame).find(({ scope }) => scope.variables.has(name)) ?? frame;
    home.values.set(name, follow(run, value, path));
    if (!run.aside) (home.assignedUnder ??= new Map()).set(name, run.guards.at(-1));
  }
}

export function runBlock(run: Run, { statements }: Of<'block'>, frame: Frame, discarded: boolean): Value {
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

export function runBranch(run: Run, term: Of<'branch'>, frame: Frame, discarded: boolean): Value {
  const condition = run.evaluate(term.condition, frame);
  const truth = truthOf(condition);
  if (truth !== undefined) {
    const [taken, dead] = truth ? [term.then, term.otherwise] : [term.otherwise, term.then];
    if (dead && !discarded) return unknownValue(...(taken ? [run.evaluate(taken, frame)] : []));
    if (dead) emit(run, { is: 'hollow', why: 'unreachable' });
    return taken ? run.evaluate(taken, frame, discarded) : unknownValue();
  }
  const results: Value[] = [];
  const read = (arm: Term | undefined, guard: Value): Run['ended'] =>
    arm && guarded(run, guard, () => results.push(run.evaluate(arm, frame, discarded)));
  const [first, second] = [read(term.then, condition), read(term.otherwise, not(condition))];
  if (first && second) run.ended = first === 'throw' ? second : first;
  else if (first ?? second) run.guards.push(first ? not(condition) : condition);
  return claim('choice', condition, ...results);
}

export function runLoop(run: Run, term: Of<'loop'>, frame: Frame): Value {
  const over = run.evaluate(term.over, frame);
  if (isEmpty(over) || (over.is === 'literal' && over.literal !== null && truthOf(over) === false)) {
    emit(run, { is: 'hollow', why: 'unreachable' });
    return unknownValue();
  }
  const returns = run.returned.length;
  bind(run, term.bindings, claim('each', over), frame);
  guarded(run, claim('matches', over), () => run.evaluate(term.body, frame, true));
  if (run.returned.length > returns) run.guards.push(unknownValue());
  return unknownValue();
}

export function runTry(run: Run, term: Of<'try'>, frame: Frame): Value {
  const threw = claim('throws', unknownValue());
  const [start, returns] = [run.events.length, run.returned.length];
  const mayBeCaught = term.handlers.length > 0 ? not(threw) : undefined;
  const ended = guarded(run, mayBeCaught, () => run.evaluate(term.body, frame, true));
  const end = run.events.length;
  const passesOn = term.handlers.map((handler) => runHandler(run, handler, frame, threw));
  if (passesOn[term.handlers.findIndex(({ catchesFailures }) => catchesFailures)] === false) swallow(run, start, end);
  const { otherwise, cleanup } = term;
  if (otherwise) guarded(run, not(threw), () => run.evaluate(otherwise, frame, true));
  if (run.returned.length > returns) run.guards.push(ended === 'return' ? threw : not(threw));
  const last = run.events.length;
  const left = cleanup && guarded(run, undefined, () => run.evaluate(cleanup, frame, true));
  if (left === 'return') swallow(run, start, last);
  run.ended = left ?? (mayBeCaught ? undefined : ended);
  return unknownValue();
}

/** Whether the handler lets a failure be known: it throws, checks, or keeps something for later. */
function runHandler(run: Run, { body }: Handler, frame: Frame, threw: Value): boolean {
  const caught = { ...rootValue(CAUGHT, 'local'), key: unknownValue().key };
  const [start, returns, calls] = [run.events.length, run.returned.length, run.calls.length];
  frame.values.set(CAUGHT, caught);
  const ended = guarded(run, threw, () => run.evaluate(body, frame, true));
  const isKept = (value: Value): boolean => findIn(value, ({ key }) => key === caught.key) !== undefined;
  return (
    ended === 'throw' ||
    run.events
      .slice(start)
      .some((event) => event.is !== 'hollow' && (event.is !== 'assert' || truthOf(event.claim) !== true)) ||
    run.returned.slice(returns).some((value) => value.literal !== null) ||
    run.calls.slice(calls).some((call) => !LOGGING.test(call.path) && (isKept(call) || call.origin === 'local')) ||
    statementsOf(body).some((term) => term.is === 'store' || (term.is === 'assign' && term.declares !== 'block'))
  );
}

export function runWith(run: Run, term: Of<'with'>, frame: Frame): Value {
  const [start, doubles] = [run.events.length, new Map(run.doubles)];
  const context = run.evaluate(term.context, frame);
  // A row of a table may hold the error to expect.
  if (context.is === 'root' && context.origin === 'package') emit(run, { is: 'unseen', name: context.name });
  const opened = run.events.length;
  const patched = [...run.doubles.keys()].filter((key) => !doubles.has(key));
  bind(run, term.bindings, context, frame);
  run.evaluate(term.body, frame, true);
  // A context may catch what is thrown inside it.
  if (run.ended === 'throw') run.ended = undefined;
  if (context.name === SWALLOWS) swallow(run, opened);
  const expects = run.events
    .slice(start, opened)
    .some((event) => event.is === 'assert' && event.claim.name === 'throws');
  if (expects && opensWithThrow(term.body))
    run.events.splice(start, Infinity, { is: 'hollow', why: 'own_error', line: run.line });
  for (const key of patched) run.doubles.set(key, {});
  return unknownValue();
}

/** Building one of the code's own errors runs that code, so only the language's errors count. */
export function opensWithThrow(body: Term): boolean {
  const [first] = statementsOf(body);
  if (first?.is !== 'exit' || first.how !== 'throw') return false;
  const type = first.value.is === 'call' ? first.value.callee : first.value;
  return type.is === 'name' && /^(Exception|(Type|Value|Range|Key|Runtime|Index)?Error)$/.test(type.name);
}

export function runExit(run: Run, { how, value: term }: Of<'exit'>, frame: Frame): Value {
  const value = run.evaluate(term, frame, how === 'return' && run.stack.at(-1)?.discarded);
  if (run.ended) return value;
  if (how === 'return' || how === 'yield') run.returned.push(value);
  if (how === 'throw' && isCheck(run, value)) emitClaim(run, literalValue(false));
  if (how !== 'yield') run.ended = how;
  return value;
}

/** A callback that always throws, or throws the code's own kind of error, is there to provoke the code, unless it says that it should not have run. */
function isCheck({ guards }: Run, error: Value): boolean {
  if (error.name === CAUGHT) return false;
  if (error.origin === 'production' && guards.some(({ name }) => name === CALLED_BACK)) return false;
  if (guards.at(-1)?.name !== CALLED_BACK) return guards.length > 0;
  return /Assertion/.test(error.path) || findIn(error, (part) => FORBIDS.test(textOf(part) ?? '')) !== undefined;
}

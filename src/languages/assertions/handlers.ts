// Blocks that may catch a failure: `try` and `with`.
import { SWALLOWS } from './apply.ts';
import { truthOf } from './constants.ts';
import { bind } from './control.ts';
import { onlyCallsThrower, opensWithThrow } from './own-errors.ts';
import { emit, type Event, guarded, type Run, swallow } from './run.ts';
import { CAUGHT, contains, type Handler, type IrTerm, type TermOf } from './terms.ts';
import { canned, claim, findIn, type Frame, not, rootValue, unknownValue, type Symbolic } from './values.ts';

const LOGGING =
  /^(console\.|print|log|traceback\.|warnings\.|str\(|repr\(|String\(|System\.(out|err)\.)|\.(printStackTrace|getMessage)\(\)$/;

export function runTry(run: Run, term: TermOf<'try'>, frame: Frame): Symbolic {
  const threw = claim('throws', unknownValue());
  const [start, returns] = [run.events.length, run.returned.length];
  const mayBeCaught = term.handlers.length > 0 ? not(threw) : undefined;
  const isStubbed = catchesOwnError(run, term, frame);
  const ended = isStubbed ? undefined : guarded(run, mayBeCaught, () => run.evaluate(term.body, frame, true));
  const end = run.events.length;
  const passesOn = term.handlers.map((handler) => runHandler(run, handler, frame, threw, caughtError(isStubbed)));
  if (passesOn[term.handlers.findIndex(({ catchesFailures }) => catchesFailures)] === false) swallow(run, start, end);
  const { otherwise } = term;
  if (otherwise) guarded(run, not(threw), () => run.evaluate(otherwise, frame, true));
  if (run.returned.length > returns) run.guards.push(ended === 'return' ? threw : not(threw));
  run.ended = runCleanup(run, term.cleanup, frame, start) ?? (mayBeCaught ? undefined : ended);
  return unknownValue();
}

/** A `return` in it drops the failures since `start`. Gives how it was left. */
function runCleanup(run: Run, cleanup: IrTerm | undefined, frame: Frame, start: number): Run['ended'] {
  const end = run.events.length;
  const left = cleanup && guarded(run, undefined, () => run.evaluate(cleanup, frame, true));
  if (left === 'return') swallow(run, start, end);
  return left;
}

/** The stack of any error may be the code's work, as it is with source maps. */
function catchesOwnError(run: Run, term: TermOf<'try'>, frame: Frame): boolean {
  const readsStack = (part: IrTerm): boolean => part.is === 'member' && /stack|traceback/i.test(part.name);
  return term.handlers.length > 0 && onlyCallsThrower(run, term.body, frame) && !contains(term, readsStack);
}

function caughtError(isStubbed: boolean): Symbolic {
  return isStubbed
    ? { ...canned(unknownValue()), name: CAUGHT }
    : { ...rootValue(CAUGHT, 'local'), key: unknownValue().key };
}

/** Whether the handler lets a failure be known: it throws, checks, or keeps something for later. */
function runHandler(run: Run, { body }: Handler, frame: Frame, threw: Symbolic, caught: Symbolic): boolean {
  const [start, returns, calls] = [run.events.length, run.returned.length, run.calls.length];
  frame.values.set(CAUGHT, caught);
  const ended = guarded(run, threw, () => run.evaluate(body, frame, true));
  const isKept = (value: Symbolic): boolean => findIn(value, ({ key }) => key === caught.key) !== undefined;
  return (
    ended === 'throw' ||
    run.events.slice(start).some(mayFail) ||
    run.returned.slice(returns).some((value) => value.literal !== null) ||
    run.calls.slice(calls).some((call) => !LOGGING.test(call.path) && (isKept(call) || call.origin === 'local')) ||
    contains(body, changesOuterState)
  );
}

function mayFail(event: Event): boolean {
  return event.is !== 'hollow' && (event.is !== 'assert' || truthOf(event.claim) !== true);
}

function changesOuterState(term: IrTerm): boolean {
  return term.is === 'store' || (term.is === 'assign' && term.declares !== 'block');
}

export function runWith(run: Run, term: TermOf<'with'>, frame: Frame): Symbolic {
  const [start, doubles] = [run.events.length, new Map(run.doubles)];
  const context = openContext(run, term.context, frame);
  const opened = run.events.length;
  const patched = [...run.doubles.keys()].filter((key) => !doubles.has(key));
  const expectsError = context.origin !== 'production' && run.events.slice(start).some(isExpectedError);
  const isStubbed = expectsError && onlyCallsThrower(run, term.body, frame);
  const isOwnError = isStubbed || (expectsError && opensWithThrow(run, term.body, frame));
  bind(run, term.bindings, isStubbed ? canned(context) : context, frame);
  run.evaluate(term.body, frame, true);
  // A context may catch what is thrown inside it.
  if (run.ended === 'throw') run.ended = undefined;
  if (context.name === SWALLOWS) swallow(run, opened);
  if (isOwnError) run.events.splice(start, Infinity, { is: 'hollow', why: 'own_error', line: run.line });
  for (const key of patched) run.doubles.set(key, { since: run.doubles.get(key)?.since });
  return unknownValue();
}

function openContext(run: Run, term: IrTerm, frame: Frame): Symbolic {
  const context = run.evaluate(term, frame);
  // A row of a table may hold the error to expect.
  if (context.is === 'root' && context.origin === 'package') emit(run, { is: 'unseen', name: context.name });
  return context;
}

function isExpectedError(event: Event): boolean {
  return event.is === 'assert' && event.claim.name === 'throws';
}

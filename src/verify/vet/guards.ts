// What stands between a test and one of its assertions.
import { failureCheck, statementsOf } from '../../languages/edits/checks.ts';
import { LEAVES_LOOP, NEEDS_AWAIT } from '../../languages/edits/idioms.ts';
import { spell } from '../../languages/edits/spelling.ts';
import { ancestorsOf, holds, lastWordOf, pathOf, type Term } from '../../languages/edits/term.ts';
import { memoizeWeakly } from '../../system/collections.ts';
import { pairUp } from './difference.ts';
import { type TestEdit, type Concern, held, rejected } from './edit.ts';
import { isTable } from './tables.ts';
import { type Unit, nameOfFunction } from './units.ts';

interface Guard {
  term: Term;
  kind: keyof typeof WORDING;
  spelling: string;
}

const WORDING = {
  condition: 'condition around an assertion',
  exit: 'exit before an assertion',
  catch: 'catch around an assertion',
  try: 'try around an assertion',
  loop: 'loop around an assertion',
  function: 'function around an assertion',
  deferral: 'generator or coroutine that is never run',
};

/** Compares the ways to an assertion that both versions have. */
export function guardConcerns(edit: TestEdit, before: Term, after: Term): Concern[] {
  if (isAwaited(before) && !isAwaited(after) && (edit.repair || NEEDS_AWAIT.test(after.text))) {
    return [rejected(edit, 'assertion_guarded', 'assertion no longer awaited', undefined, after)];
  }
  const changed = pairUp(
    guardsOf(before, edit.was),
    guardsOf(after, edit.now),
    ({ kind, spelling }) => kind + spelling,
  );
  const { pairs, come } = pairUp(changed.gone, changed.come, ({ kind }) => kind);
  const rewritten = pairs.map(([was, now]) =>
    (edit.repair ? rejected : held)(edit, 'assertion_guarded', `changed ${WORDING[now.kind]}`, was.term, now.term),
  );
  const added = come.flatMap(({ kind, term }) => {
    if (kind === 'try' && !edit.repair) return [];
    const judge = edit.repair || !['loop', 'function'].includes(kind) ? rejected : held;
    return judge(edit, 'assertion_guarded', `new ${WORDING[kind]}`, undefined, term);
  });
  return [...rewritten, ...added];
}

/** A condition or `try` around a test's other steps can hide their failure, or leave the assertions nothing to see. */
export function detourConcerns(edit: TestEdit): Concern[] {
  const { was, now, repair } = edit;
  if (!repair || !now.test || now.checks.length + now.helperCalls.length === 0) return [];
  const detoursIn = ({ terms, checks }: Unit): Term[] =>
    terms.filter(
      (term) =>
        (term.kind === 'condition' || term.kind === 'try') &&
        !checks.some((check) => holds(term, check.term) || holds(check.term, term)),
    );
  const { come } = pairUp(
    detoursIn(was),
    detoursIn(now),
    (term) => spell(term),
    ({ kind }) => kind,
  );
  return come.map((term) => rejected(edit, 'assertion_guarded', `new ${term.kind} in a test`, undefined, term));
}

function guardsOf(assertion: Term, unit: Unit): Guard[] {
  const path = [assertion, ...ancestorsOf(assertion)];
  const around = path.slice(1).flatMap((term, at) => guardOf(term, path[at] ?? term, unit) ?? []);
  const exits = [...exitsBefore(assertion, unit.outer), ...exitsBefore(assertion, unit)];
  return [...around, ...exits.map((term): Guard => ({ term, kind: 'exit', spelling: conditionsOf(term, unit) }))];
}

const exitsIn = memoizeWeakly(({ terms, code }: Unit) =>
  terms.filter((term) => term.kind === 'exit' || (term.kind === 'call' && code.rules.endsProcess.test(pathOf(term)))),
);

/** The statements of `unit` that may keep `place` from being reached. */
export function exitsBefore(place: Term, unit: Unit | undefined): Term[] {
  return unit ? exitsIn(unit).filter((term) => term.end <= place.start && leaves(term, place, unit)) : [];
}

/** `inner` is the child of `term` that leads to the assertion. */
function guardOf(term: Term, inner: Term, unit: Unit): Guard | undefined {
  const { rules } = unit.code;
  if (rules.swallows(term) && inner === term.children.find(({ kind }) => kind === 'block' || term.kind === 'call')) {
    return { term, kind: 'catch', spelling: '' };
  }
  if (term.kind === 'try') return { term, kind: 'try', spelling: '' };
  if (term.kind === 'function') return functionGuard(term, unit);
  return term.kind === 'condition' || term.kind === 'loop' ? branchGuard(term, term.kind, inner, unit) : undefined;
}

function branchGuard(term: Term, kind: 'condition' | 'loop', inner: Term, unit: Unit): Guard | undefined {
  const isInHead = inner === term.children[0] && inner.kind !== 'block';
  // The `else` of a check runs whenever that check passes.
  if (isInHead || failureCheck(term, unit.code.rules.fails)) return undefined;
  return { term, kind, spelling: `${inner.field ?? ''} ${headOf(term, inner, unit)}` };
}

/** A function is no guard where the runner calls it, or the call that it is handed to is awaited. */
function functionGuard(term: Term, { code: { rules, tests } }: Unit): Guard | undefined {
  const call = term.parent?.kind === 'arguments' ? term.parent.parent : undefined;
  const isRunByRunner = tests.some((test) => (call ? holds(call, test) : test.end === term.end));
  if (isRunByRunner) return rules.defers?.(term) ? { term, kind: 'deferral', spelling: '' } : undefined;
  if (call && isAwaited(call)) return undefined;
  return { term, kind: 'function', spelling: call ? lastWordOf(call) : (nameOfFunction(term) ?? '') };
}

function headOf(term: Term, inner: Term, unit: Unit): string {
  const head = term.children.filter(
    (part) => part.end <= inner.start && part.kind !== 'block' && !unit.code.rules.cases?.includes(part.type),
  );
  return head.map((part) => spell(part, (each) => isTable(unit, each))).join(' ');
}

function conditionsOf(exit: Term, unit: Unit): string {
  const path = [exit, ...ancestorsOf(exit)];
  return path.flatMap((term, at) => (term.kind === 'condition' ? headOf(term, path[at - 1] ?? term, unit) : [])).join();
}

function leaves(term: Term, assertion: Term, { code }: Unit): boolean {
  const ancestors = ancestorsOf(term);
  const block = ancestors.find(({ kind }) => kind === 'block');
  const hasFailed =
    block && statementsOf(block).some(({ text, start }) => start <= term.start && code.rules.fails.test(text));
  if (hasFailed || code.rules.passesError?.test(term.text)) return false;
  const stopsAtLoop = LEAVES_LOOP.test(term.text);
  const left = ancestors.find(
    ({ kind, type }) =>
      kind === 'function' || (stopsAtLoop && (kind === 'loop' || code.rules.switches?.includes(type))),
  );
  return holds(left ?? code.root, assertion);
}

function isAwaited({ parent, kind }: Term): boolean {
  if (!parent || kind === 'block') return false;
  if (parent.kind === 'await' || parent.kind === 'exit' || parent.kind === 'function') return true;
  return ['wrapper', 'access', 'call', 'list'].includes(parent.kind) && isAwaited(parent);
}

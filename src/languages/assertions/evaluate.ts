import { memoizeWeakly } from '../../system/collections.ts';
import { apply, effectOf } from './apply.ts';
import { evaluateCall } from './calls.ts';
import { truthOf } from './constants.ts';
import { bind, runBlock, runBranch, runExit, runLoop } from './control.ts';
import { doubleOf } from './doubles.ts';
import { hand } from './functions.ts';
import { runTry, runWith } from './handlers.ts';
import { load } from './imports.ts';
import { inherited, methodFor } from './methods.ts';
import { frameFor, lookUp, memberOf } from './names.ts';
import { emit, guarded, isOwnDouble, noteAwaited, type Run } from './run.ts';
import type { LexicalScope } from './scopes.ts';
import { isWrittenOut, SELF, SUPER, type IrTerm, type TermOf } from './terms.ts';
import {
  madeFrom,
  canned,
  claim,
  createValue,
  type Frame,
  literalValue,
  memberValue,
  not,
  type Symbolic,
} from './values.ts';

/** Helpers that call each other can multiply the work without end. */
const MOST_STEPS = 200_000;
const ROWS_READ = 32;

type Reader<Read> = (run: Run, term: Read, frame: Frame, discarded: boolean) => Symbolic;

const READERS: { [Kind in IrTerm['is']]: Reader<TermOf<Kind>> } = {
  literal: (_, { value }) => literalValue(value),
  name: (run, { name }, frame) => notePrivate(run, lookUp(run, name, frame), frame),
  member: readMember,
  call: evaluateCall,
  collection: collect,
  operation: operate,
  function: (_, routine, frame) => createValue('function', '', { routine, frame }),
  class: defineClass,
  import: (run, term, frame) => load(run, term, frame.file.path),
  assign,
  store,
  block: runBlock,
  branch: runBranch,
  loop: runLoop,
  try: runTry,
  with: runWith,
  exit: runExit,
};

/** `discarded` says that nothing uses the result. */
export function evaluate(run: Run, term: IrTerm, frame: Frame, discarded: boolean): Symbolic {
  if (++run.steps > MOST_STEPS) throw new RangeError('Too many steps.');
  const value = (READERS[term.is] as Reader<IrTerm>)(run, term, frame, discarded);
  if (term.awaited) noteAwaited(run, value);
  return value;
}

function collect(run: Run, term: TermOf<'collection'>, frame: Frame): Symbolic {
  const entries = run.aside ? abridged(term) : term.entries;
  const parts = entries.map(({ value }) => run.evaluate(value, frame));
  const keys = entries.map(({ key }) => key);
  // Hooks and other tests can reach a collection that was made outside this one.
  return createValue('collection', '', { parts, keys, guards: run.guards.length, varies: run.aside });
}

/** Every test that uses a shared table reads it anew. Nothing in it is settled, so its first plain rows stand for all. */
const abridged = memoizeWeakly(({ entries }: TermOf<'collection'>) =>
  entries.filter(({ value }, at) => at < ROWS_READ || !isWrittenOut(value)),
);

function assign(run: Run, { bindings, value: term, declares }: TermOf<'assign'>, frame: Frame): Symbolic {
  const value = run.evaluate(term, frame, bindings.length === 0);
  bind(run, bindings, value, frame);
  // Which of several assignments will hold is not known, so each function counts as called.
  if (value.is === 'function' && declares !== 'block' && run.guards.length > 0) hand(run, value, { keeps: false });
  return value;
}

function readMember(run: Run, term: TermOf<'member'>, frame: Frame, discarded: boolean): Symbolic {
  if (term.of.is === 'name' && term.of.name === SUPER) return inherited(run, term.name, frame);
  const value = notePrivate(run, memberOf(run, run.evaluate(term.of, frame), term.name), frame);
  const effect = discarded && value.is === 'member' ? effectOf(run, value, frame, true) : undefined;
  return effect ? apply(run, effect, value, run.events.length) : (methodFor(run, value, frame) ?? value);
}

function notePrivate(run: Run, value: Symbolic, frame: Frame): Symbolic {
  const { is, origin, name, file = '' } = value;
  if (is !== 'member' || origin !== 'production' || run.aside || frame.file !== run.file) return value;
  if (run.dialect.isPrivate?.(name, () => run.codebase.files.read(file) ?? '')) run.privateMember ??= name;
  return value;
}

function operate(run: Run, { operator, operands }: TermOf<'operation'>, frame: Frame, discarded: boolean): Symbolic {
  const [first, second] = operands;
  if (!first || !second || (operator !== '&&' && operator !== '||')) {
    return claim(operator, ...operands.map((operand) => run.evaluate(operand, frame)));
  }
  const left = run.evaluate(first, frame);
  const reached = operator === '&&' ? left : not(left);
  const parts = [left];
  if (truthOf(reached) !== false) guarded(run, reached, () => parts.push(run.evaluate(second, frame, discarded)));
  else if (discarded) emit(run, { is: 'hollow', why: 'unreachable' });
  return claim(operator, ...parts);
}

export function defineClass(run: Run, { bases, body }: TermOf<'class'>, frame: Frame): Symbolic {
  const members = frameFor(frame.file.scopes.get(body) as LexicalScope, frame);
  const value = createValue('class', '', { frame: members, parts: bases.map((base) => run.evaluate(base, frame)) });
  // Whatever it inherits from may call its methods.
  hand(run, value, { keeps: false });
  return value;
}

function store(run: Run, { target, value: term }: TermOf<'store'>, frame: Frame): Symbolic {
  const value = run.evaluate(term, frame);
  const owner = run.evaluate(target.is === 'member' ? target.of : target, frame);
  const place = notePrivate(run, memberValue(owner, target.is === 'member' ? target.name : '[]'), frame);
  const effect = effectOf(run, { ...place, name: `${place.name}=`, parts: [value] }, frame, false);
  if (effect?.is === 'double') return apply(run, effect, place, run.events.length);
  for (const link of madeFrom(owner)) if (link.is === 'collection' || link.holds) link.varies = true;
  remember(run, owner, place, value);
  // A setter runs code, as a call does.
  if (owner.origin === 'production' && !doubleOf(run, owner))
    for (const double of run.doubles.values()) double.since = undefined;
  hand(run, value, { keeps: owner.name !== SELF || value.is === 'collection' });
  run.moment++;
  return value;
}

/** Production objects may do anything with what is assigned to them. */
function remember(run: Run, owner: Symbolic, { key }: Symbolic, value: Symbolic): void {
  if (owner.origin === 'local' || run.doubles.has(value.key)) run.stored.set(key, value);
  else if (isOwnDouble(run, owner))
    run.stored.set(key, value.is === 'literal' && run.guards.length === 0 ? canned(value) : value);
}

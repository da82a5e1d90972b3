// What stands around a test: its outer scopes, its hooks, and what the runner passes to it.
import { memoize, memoizeWeakly } from '../../system/collections.ts';
import type { TestDeclaration } from '../syntax/declarations.ts';
import { defineClass } from './evaluate.ts';
import { invoke } from './functions.ts';
import { asTestClass } from './methods.ts';
import { declared, find, firstOf, follow, frameFor, framesAround, neighbours, topFrame } from './names.ts';
import { aside, type Run } from './run.ts';
import type { LexicalScope } from './scopes.ts';
import {
  ASSERT,
  type PatternName,
  type CallTerm,
  contains,
  dottedName,
  isWrittenOut,
  list,
  ROW,
  SELF,
  statementsOf,
  type IrTerm,
} from './terms.ts';
import {
  callValue,
  claim,
  createValue,
  type Frame,
  rootValue,
  unknownValue,
  type Symbolic,
  lineageOf,
} from './values.ts';

export interface TestContext {
  frame: Frame;
  /** The object that a test method belongs to. */
  self?: Symbolic;
}

/** `tests` holds the file's tests by the start of their functions: a subtest can use its parent's context. */
export function surroundingsOf(
  run: Run,
  scope: LexicalScope | undefined,
  tests: Map<number, TestDeclaration>,
): TestContext {
  if (!scope?.parent) return { frame: topFrame(run, run.file) };
  const outer = surroundingsOf(run, scope.parent, tests);
  const { owner, routine } = scope;
  if (owner?.is === 'class') {
    const type = aside(run, () => asTestClass(run, defineClass(run, owner, outer.frame)));
    const self = { ...callValue(type, []), name: SELF, path: SELF };
    type.frame?.values.set('this', self);
    return { frame: type.frame as Frame, self };
  }
  const frame = frameFor(scope, outer.frame);
  const test = tests.get(routine.start);
  for (const parameter of test ? routine.parameters : []) {
    frame.values.set(
      parameter.name,
      follow(run, argumentFor(run, test as TestDeclaration, parameter, outer), parameter.path.slice(1)),
    );
  }
  return { ...outer, frame };
}

export function argumentFor(run: Run, test: TestDeclaration, parameter: PatternName, around: TestContext): Symbolic {
  const cells = run.dialect.column?.(test, parameter);
  if (cells?.length && cells.every(isWrittenOut)) return claim('each', run.evaluate(list(cells), around.frame));
  const root = run.dialect.parameter?.(test, Number(parameter.path[0]));
  if (root === undefined) return fixture(run, parameter.name, around);
  return root === ROW ? { ...rootValue(root, 'hidden'), key: unknownValue().key } : rootValue(root, 'local');
}

/** What the function of that name gives, in the test's class, its file or the files that serve its folder. */
function fixture(run: Run, name: string, around: TestContext): Symbolic {
  const { frame, self } = around;
  const maker =
    (self && declared(run, self, name)) ??
    find(run, name, topFrame(run, frame.file)) ??
    firstOf(neighbours(run, frame.file, name), (module) => declared(run, module, name));
  if (maker?.is !== 'function' || run.pending.has(maker.routine)) return rootValue(`<${name}>`, 'package');
  run.pending.add(maker.routine);
  if (contains(maker.routine, isYield) && contains(maker.routine, isAssertion)) run.checkedByFixture = true;
  const value = aside(run, () => invoke(run, maker, (parameter) => fixture(run, parameter.name, around)));
  run.pending.delete(maker.routine);
  return { ...value, varies: true };
}

export function runHooks(run: Run, when: 'before' | 'after', { frame, self }: TestContext): void {
  const { hooks } = run.dialect;
  if (!hooks) return;
  for (const around of framesAround(frame).reverse()) {
    for (const statement of hooksIn(around.scope)(hooks[when]))
      if (statement.is === 'call') runHookCall(run, statement, around);
  }
  if (!self?.of) return;
  const methods = lineageOf(self.of).flatMap((type) => (type.frame ? hooksIn(type.frame.scope)(hooks[when]) : []));
  for (const name of new Set(methods.map(nameOfStatement))) {
    const method = declared(run, self, name);
    if (method) invoke(run, method, () => unknownValue());
  }
}

/** The function that a module mock is given is its factory, and no hook. */
function runHookCall(run: Run, call: CallTerm, frame: Frame): void {
  const last = call.args.at(-1)?.value;
  if (last?.is !== 'function' || /mock/i.test(dottedName(call.callee))) run.evaluate(call, frame, true);
  else invoke(run, createValue('function', '', { routine: last, frame }), () => unknownValue());
}

/** A file may hold thousands of tests, and each would look through all the others. */
const hooksIn = memoizeWeakly(({ routine }: LexicalScope) =>
  memoize((names: RegExp) => statementsOf(routine.body).filter((term) => names.test(nameOfStatement(term)))),
);

/** What it calls or defines. */
function nameOfStatement(term: IrTerm): string {
  if (term.is === 'call') return dottedName(term.callee);
  return term.is === 'assign' ? (term.bindings[0]?.name ?? '') : '';
}

const isYield = (term: IrTerm): boolean => term.is === 'exit' && term.how === 'yield';
const isAssertion = (term: IrTerm): boolean => term.is === 'name' && term.name === ASSERT;

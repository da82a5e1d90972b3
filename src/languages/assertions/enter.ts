// What stands around a test: its outer scopes, its hooks, and what the runner passes to it.
import type { TestDeclaration } from '../syntax/declarations.ts';
import { defineClass } from './evaluate.ts';
import { invoke } from './functions.ts';
import { declared, find, firstOf, follow, frameFor, framesAround, neighbours, topFrame } from './names.ts';
import { aside, type Run } from './run.ts';
import type { Scope } from './scopes.ts';
import { ASSERT, type Binding, holds, statementsOf, type Term } from './terms.ts';
import { callValue, createValue, type Frame, rootValue, unknownValue, type Value } from './values.ts';

export interface Surroundings {
  frame: Frame;
  /** The object that a test method belongs to. */
  self?: Value;
}

/** `tests` holds the file's tests by the start of their functions: a subtest can use its parent's context. */
export function surroundingsOf(run: Run, scope: Scope | undefined, tests: Map<number, TestDeclaration>): Surroundings {
  if (!scope?.parent) return { frame: topFrame(run, run.file) };
  const outer = surroundingsOf(run, scope.parent, tests);
  const { owner, routine } = scope;
  if (owner?.is === 'class') {
    const type = aside(run, () => defineClass(run, owner, outer.frame));
    const self = { ...callValue(type, []), name: '<self>', path: '<self>' };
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

export function argumentFor(run: Run, test: TestDeclaration, parameter: Binding, around: Surroundings): Value {
  const root = run.dialect.parameter?.(test, Number(parameter.path[0]));
  if (root === undefined) return fixture(run, parameter.name, around);
  return root === '<row>' ? { ...rootValue(root, 'hidden'), key: unknownValue().key } : rootValue(root, 'local');
}

/** What the function of that name gives, in the test's class, its file or the files that serve its folder. */
function fixture(run: Run, name: string, around: Surroundings): Value {
  const { frame, self } = around;
  const maker =
    (self && declared(run, self, name)) ??
    find(run, name, topFrame(run, frame.file)) ??
    firstOf(neighbours(run, frame.file, name), (module) => declared(run, module, name));
  if (maker?.is !== 'function' || run.pending.has(maker.routine)) return rootValue(`<${name}>`, 'package');
  run.pending.add(maker.routine);
  if (holds(maker.routine, isYield) && holds(maker.routine, isAssertion)) run.checkedByFixture = true;
  const value = aside(run, () => invoke(run, maker, (parameter) => fixture(run, parameter.name, around)));
  run.pending.delete(maker.routine);
  return { ...value, varies: true };
}

export function runHooks(run: Run, when: 'before' | 'after', { frame, self }: Surroundings): void {
  const pattern = run.dialect.hooks?.[when];
  if (!pattern) return;
  for (const around of framesAround(frame).reverse()) {
    for (const statement of hookCandidates(around.scope)) {
      if (statement.is === 'call' && pattern.test(nameOf(statement.callee))) {
        const last = statement.args.at(-1)?.value;
        const isHook = last?.is === 'function' && !/mock/i.test(nameOf(statement.callee));
        if (isHook) invoke(run, createValue('function', '', { routine: last, frame: around }), () => unknownValue());
        else run.evaluate(statement, around, true);
      } else if (statement.is === 'assign' && self && around.scope.owner) {
        const name = statement.bindings[0]?.name ?? '';
        const method = pattern.test(name) ? declared(run, self, name) : undefined;
        if (method) invoke(run, method, () => unknownValue());
      }
    }
  }
}

const candidates = new WeakMap<Scope, Term[]>();

/** A file may hold thousands of tests, and each would look through all the others. */
function hookCandidates(scope: Scope): Term[] {
  const nameIn = (term: Term): string =>
    term.is === 'call' ? nameOf(term.callee) : term.is === 'assign' ? (term.bindings[0]?.name ?? '') : '';
  let found = candidates.get(scope);
  if (!found) {
    found = statementsOf(scope.routine.body).filter((term) =>
      /before|after|set_?up|tear_?down|mock/i.test(nameIn(term)),
    );
    candidates.set(scope, found);
  }
  return found;
}

function nameOf(callee: Term): string {
  return callee.is === 'member' ? `${nameOf(callee.of)}.${callee.name}` : callee.is === 'name' ? callee.name : '';
}

const isYield = (term: Term): boolean => term.is === 'exit' && term.how === 'yield';
const isAssertion = (term: Term): boolean => term.is === 'name' && term.name === ASSERT;

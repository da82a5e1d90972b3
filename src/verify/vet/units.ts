// A file is compared unit by unit: each test, and all that lies outside its tests.
import { type Assertion, failureCheck, statementsOf } from '../../languages/edits/checks.ts';
import { HELPER_NAME, NOT_A_HELPER, OWN_MEMBER } from '../../languages/edits/idioms.ts';
import { type TextRange, type Term, ancestorsOf, bare, fieldOf, holds, pathOf } from '../../languages/edits/term.ts';
import type { DeclaredTest, TestCode } from '../../languages/edits/test-code.ts';

export interface Unit {
  code: TestCode;
  /** Undefined for what lies outside the tests. */
  test: DeclaredTest | undefined;
  /** In source order, an outer term first. Imports and tokens are left out. */
  terms: Term[];
  checks: Assertion[];
  /** Calls of functions that assert. */
  helperCalls: Term[];
  /** For a test, the unit of what lies outside. */
  outer: Unit | undefined;
  /** For that unit, the tests. */
  inner: Unit[];
}

/** Gives what lies outside the tests. Of a source file, only the test code is read. */
export function unitsOf(code: TestCode, isSource = false): Unit {
  const unit = (test?: DeclaredTest, outer?: Unit): Unit => ({
    code,
    test,
    outer,
    inner: [],
    terms: [],
    checks: [],
    helperCalls: [],
  });
  const outer = unit();
  const tests = new Map(code.tests.map((test) => [`${test.start}:${test.end}`, unit(test, outer)]));
  const visit = (term: Term, around: Unit): void => {
    if (term.kind === 'token' || term.kind === 'type' || code.rules.importsOf(term)) return;
    const { start, end } = markedBy(term);
    const owner = tests.get(`${start}:${end}`) ?? around;
    if (!isSource || owner.test || code.testParts.some((part) => holds(part, term))) owner.terms.push(term);
    if (term.kind !== 'comment') for (const part of term.parts) visit(part, owner);
  };
  for (const term of code.root.parts) visit(term, outer);
  const units = [outer, ...tests.values()];
  for (const each of units) each.checks = each.terms.flatMap((term) => checksOf(term, code));
  const helpers = assertingFunctions(outer);
  for (const each of units) each.helperCalls = helperCallsIn(each, helpers);
  outer.inner = units.filter(({ test }) => test && !isRedefined(test, code));
  return outer;
}

/** An attribute that stands beside a declaration belongs to it. */
function markedBy(term: Term): TextRange {
  if (term.kind !== 'marker' || term.parent?.kind !== 'block') return term;
  return term.parent.children.find(({ kind, start }) => start > term.start && kind !== 'marker') ?? term;
}

function isRedefined(test: DeclaredTest, { rules, tests }: TestCode): boolean {
  const replaces = ({ name, start, suites }: DeclaredTest): boolean =>
    name === test.name && start > test.start && suites.join() === test.suites.join();
  return rules.redefinesTests === true && tests.some(replaces);
}

function checksOf(term: Term, { rules }: TestCode): Assertion[] {
  if (term.kind !== 'block') return [failureCheck(term, rules.fails) ?? rules.checksOf(term)].flat();
  // A failure that no `if` of its own guards, as in a `catch`, or after a call that should have thrown.
  if (term.field === 'consequence' || term.parent?.kind === 'function') return [];
  const failures = statementsOf(term).filter(({ text }) => rules.fails.test(text));
  return failures.map((failure) => ({ term: failure, matcher: 'fail', subject: [], expected: [] }));
}

/** The name by which a function is called. */
export function nameOfFunction(term: Term): string | undefined {
  const target = term.parent?.kind === 'binding' ? term.parent.children[0] : undefined;
  return (fieldOf(term, 'name') ?? (target && bare(target)))?.text;
}

function assertingFunctions(outer: Unit): Set<string> {
  const names = new Set<string>();
  for (let count = -1; count !== names.size;) {
    count = names.size;
    const assertions = [...outer.checks.map(({ term }) => term), ...helperCallsIn(outer, names)];
    for (const term of assertions.flatMap(ancestorsOf)) {
      const name = term.kind === 'function' ? nameOfFunction(term) : undefined;
      if (name !== undefined) names.add(name);
    }
  }
  return names;
}

function standsAlone({ parent }: Term): boolean {
  if (parent?.kind === 'wrapper' || parent?.kind === 'await') return standsAlone(parent);
  return parent?.kind === 'block';
}

/** A function from another file cannot be seen, so its name has to do. */
function helperCallsIn({ terms, checks }: Unit, helpers: Set<string>): Term[] {
  return terms.filter((term) => {
    if (term.kind !== 'call') return false;
    const path = pathOf(term).replace(OWN_MEMBER, '');
    const isNamedAsOne = standsAlone(term) && HELPER_NAME.test(path) && !path.includes('.') && !NOT_A_HELPER.test(path);
    return (helpers.has(path) || isNamedAsOne) && !checks.some((check) => check.term.start === term.start);
  });
}

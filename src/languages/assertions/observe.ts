// Reads each test of a file as if running it, and says what it checks.
import type { ParsedFile, TestDeclaration } from '../parse.ts';
import type { AssertionRules } from './dialect.ts';
import { argumentFor, runHooks, surroundingsOf } from './enter.ts';
import { evaluate } from './evaluate.ts';
import { CALLED_BACK, invoke } from './functions.ts';
import { type Codebase, testFileOf, unlessTooComplex } from './codebase.ts';
import { isAboutDouble } from './output.ts';
import { aside, type Event, type Run } from './run.ts';
import type { LexicalScope } from './scopes.ts';
import { createValue, findIn, madeFrom, type LoweredFile, type Symbolic } from './values.ts';
import { weigh, type Weight } from './weigh.ts';

export interface RunAssertion extends Weight {
  line: number;
  /** It is like `pass()` in a callback or branch. */
  marksArrival?: boolean;
}

/** A production function or class that a test calls. Its file is known where an import shows it. */
export interface FocalUnit {
  name: string;
  file?: string;
}

export interface TestTrace {
  checks: RunAssertion[];
  /** Why the test may check more than was seen. */
  unseen?: string;
  /** Whether it gives the code an empty, zero, negative, missing or extreme input. */
  triesBoundary: boolean;
  /** Whether it calls anything that may be production code. */
  runsCode: boolean;
  startsApplication?: boolean;
  subjects: FocalUnit[];
  privateMember?: string;
}

const EXTREME = /^(NaN|Infinity|inf|nan|maxsize|(MAX|MIN)(_\w+)?|(Max|Min)[A-Z]\w+|EPSILON)$/;

/** One observation for each of `tests`. */
export function observeTests(
  parsed: ParsedFile,
  tests: TestDeclaration[],
  dialect: AssertionRules,
  codebase: Codebase,
): TestTrace[] {
  const lowered = unlessTooComplex(() =>
    testFileOf(parsed.path, dialect.lower(parsed, tests, codebase.roleOf(parsed.path) === 'test')),
  );
  if (!lowered) return tests.map(() => blind('its file nests too deep to follow'));
  const scopes = new Map(
    [...lowered.scopes.values()]
      .filter(({ parent, owner }) => parent && !owner)
      .reverse()
      .map((scope) => [scope.routine.runs ?? scope.routine.start, scope]),
  );
  const byStart = new Map(tests.map((test) => [test.callback?.startIndex ?? -1, test]));
  return tests.map((test) => {
    const run = startRun(parsed, lowered, dialect, codebase, test.line);
    return unlessTooComplex(() => observe(run, test, scopes, byStart)) ?? blind('its helpers go too deep to follow');
  });
}

export function blind(unseen: string): TestTrace {
  return { checks: [], unseen, triesBoundary: false, runsCode: false, subjects: [] };
}

function startRun(
  parsed: ParsedFile,
  file: LoweredFile,
  dialect: AssertionRules,
  codebase: Codebase,
  line: number,
): Run {
  const run: Run = {
    parsed,
    file,
    dialect,
    codebase,
    line,
    aside: false,
    moment: 0,
    steps: 0,
    events: [],
    guards: [],
    returned: [],
    stack: [],
    calls: [],
    doubles: new Map(),
    stored: new Map(),
    topFrames: new Map(),
    handed: new Set(),
    ownCalls: new Map(),
    awaited: new Set(),
    calledBack: new Set(),
    pending: new Set(),
    evaluate: (term, frame, discarded = false) => evaluate(run, term, frame, discarded),
  };
  return run;
}

function observe(
  run: Run,
  test: TestDeclaration,
  scopes: Map<TestDeclaration | number, LexicalScope>,
  tests: Map<number, TestDeclaration>,
): TestTrace {
  const scope = scopes.get(test) ?? scopes.get(test.callback?.startIndex ?? -1);
  if (!scope) return blind(test.skipped ? 'it has no body' : 'its body is declared elsewhere');
  const around = surroundingsOf(run, scope.parent, tests);
  aside(run, () => runHooks(run, 'before', around));
  const setUp = run.calls.length;
  const body = createValue('function', '', { routine: scope.routine, ...around });
  invoke(run, body, (parameter) => argumentFor(run, test, parameter, around));
  const calls = run.calls.slice(setUp);
  const events = run.events.splice(0);
  const checks = checksIn(run, events);
  runHooks(run, 'after', around);
  return {
    checks,
    unseen: whyUnseen(run, test, events, checks),
    triesBoundary: calls.some(
      ({ parts, origin }) =>
        origin !== 'package' && parts.some((part) => isBoundary(part) && !isInspected(part, events)),
    ),
    runsCode: calls.some((call) => isSubject(run, call) || call.origin === 'local' || !run.dialect.isHarmless(call)),
    subjects: calls
      .filter((call) => isSubject(run, call) && /^[\w$]+$/.test(call.name) && !onlyReadsData(run, call))
      .map(({ name, file }) => ({ name, file })),
    privateMember: run.privateMember,
    startsApplication: run.dialect.startsApplication?.(test),
  };
}

/** By now `run.events` holds only those of the hooks that run after the test. */
function whyUnseen(run: Run, test: TestDeclaration, events: Event[], checks: RunAssertion[]): string | undefined {
  const hidden = events.find((event) => event.is === 'unseen');
  if (hidden) return `it calls ${hidden.name}, which cannot be seen`;
  // What stands in for a body was handed the context, and that is all that is known.
  if (!test.callback && checks.length > 0 && checks.every(({ kind }) => kind === 'completion'))
    return 'its body is declared elsewhere';
  const elsewhere = checks.some(({ kind }) => kind === 'presence') ? undefined : run.dialect.checkedElsewhere?.(test);
  if (elsewhere !== undefined || checks.length > 0) return elsewhere;
  const isCheckedAfter =
    run.checkedByFixture || checksIn(run, run.events).some(({ kind }) => kind !== 'hollow' && kind !== 'completion');
  return isCheckedAfter ? 'only a hook or a fixture checks it' : undefined;
}

function checksIn(run: Run, events: Event[]): RunAssertion[] {
  const isPlanned = events.some(({ is }) => is === 'plan');
  return events.flatMap((event): RunAssertion[] => {
    const { line } = event;
    if (event.is === 'hollow') return [{ kind: 'hollow', why: event.why, line }];
    if (event.is !== 'assert') return [];
    if (event.request !== undefined && !run.awaited.has(event.request))
      return [{ kind: 'hollow', why: 'never_sent', line }];
    const weight = weigh(run, event.claim, event.guards);
    if (event.inPassing && onlyMakesSure(weight, event.guards))
      return run.dialect.compiled ? [{ kind: 'completion', line }] : [];
    // Where assertions are counted, even `pass()` checks that its branch or callback ran.
    const marksArrival = weight.why === 'literals' && event.guards.length > 0;
    return [marksArrival && isPlanned ? { kind: 'presence', line } : { ...weight, line, marksArrival }];
  });
}

/** A helper that makes sure of what it fetches does not make a test of its caller. */
function onlyMakesSure({ kind }: Weight, guards: Symbolic[]): boolean {
  return kind === 'completion' || (/^(quiet|presence)$/.test(kind) && !guards.some(({ name }) => name === CALLED_BACK));
}

function isBoundary(argument: Symbolic): boolean {
  const isEdge = ({ is, literal, parts, name }: Symbolic): boolean =>
    is === 'literal'
      ? literal === null || literal === '' || (typeof literal === 'number' && literal <= 0)
      : (is === 'collection' && parts.length === 0) || EXTREME.test(name);
  return findIn(argument, isEdge, ({ is }) => is === 'call' || is === 'function') !== undefined;
}

function isSubject({ dialect }: Run, { origin, path }: Symbolic): boolean {
  return (
    origin === 'production' ||
    (origin === 'global' && dialect.implicitImports === true && /^(?!print|len\(|make\()\w+[(.]/.test(path))
  );
}

/** As `rows.map(…)` does on what the code gave, unless the code has a `map` of its own. */
function onlyReadsData(run: Run, call: Symbolic): boolean {
  const { name, file = run.file.path, of: callee } = call;
  if (!callee?.of || (callee.of.is === 'root' && callee.origin === 'production')) return false;
  if (isAboutDouble(run, callee)) return true;
  return run.dialect.isBuiltInMethod?.(name) === true && !run.codebase.functionsIn(file).has(name);
}

/** An empty list that the test looks into afterwards is there to collect output. */
function isInspected(argument: Symbolic, events: Event[]): boolean {
  const lists = madeFrom(argument).filter(({ is }) => is === 'collection');
  return events.some(
    (event) =>
      event.is === 'assert' &&
      findIn(
        event.claim,
        (part) => lists.some(({ key }) => key === part.key),
        ({ is }) => is === 'call',
      ),
  );
}

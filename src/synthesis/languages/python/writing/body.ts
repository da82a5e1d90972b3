import { type Case, lastCall, resultOf } from '../../../model/cases.ts';
import type { Fixture } from '../../../model/setting.ts';
import { type Call, partsOf, type Value } from '../../../model/values.ts';
import type { PythonCatalogue } from '../catalogue.ts';
import type { PythonError, PythonOutcome } from '../messages.ts';
import { snakeCase } from '../../../naming/identifiers.ts';
import { checksOf, type Framework, patternOf } from './assertions.ts';
import { WIDTH } from './layout.ts';
import { checksOfSetting } from './setting.ts';
import { callSource, passing, reference, sourceOf, unqualified } from './source.ts';
import { Variables } from './variables.ts';

export interface BodyContext {
  framework: Framework;
  catalogue: PythonCatalogue;
  /** Whether the test file uses the name for something else. */
  isTaken(name: string): boolean;
}

type Step = PythonOutcome['steps'][number];

/** Of the statements in a test method. */
const INDENT = 8;
const MAX_INLINE = 56;
const SAMPLED = 3;
const AUGMENTED = /^\S+ (<<|>>|[^=!<>\s]+)= /;

const within = (head: string, statements: string[]): string[] => [
  `with ${head}:`,
  ...statements.map((line) => `    ${line}`),
];
const run = (coroutine: string): string => `${reference('asyncio', 'run')}(${coroutine})`;

/** For a report: `Cart(), then .add("a1")`. */
export function callsInBrief(calls: Call[], catalogue: PythonCatalogue): string {
  const sources = calls.map((call) => callSource(call, call.on === undefined ? '' : 'it', catalogue));
  const [first = '', second] = sources;
  return calls.length === 2 && second ? callSource(lastCall(calls), first, catalogue) : sources.join(', then ');
}

/** A test's statements in up to three paragraphs: the scene, the call, and what must hold. */
export const bodyOf = (tried: Case, outcome: PythonOutcome, context: BodyContext): string[][] =>
  new Body(tried, outcome, context).paragraphs();

class Body {
  private readonly setting: Fixture[];
  private readonly calls: Call[];
  private readonly outcome: PythonOutcome;
  private readonly framework: Framework;
  private readonly catalogue: PythonCatalogue;
  private readonly variables: Variables;
  /** How the test refers to the result of each call, and to each thing that it observes. */
  private readonly results: string[] = [];
  private readonly subjects = new Map<string | number, string>();

  constructor({ setting, calls }: Case, outcome: PythonOutcome, { framework, catalogue, isTaken }: BodyContext) {
    this.setting = setting;
    this.calls = calls;
    this.outcome = outcome;
    this.framework = framework;
    this.catalogue = catalogue;
    this.variables = new Variables(isTaken);
  }

  paragraphs(): string[][] {
    const last = lastCall(this.calls);
    const scene = this.calls.slice(0, -1).flatMap((call, at) => this.setUp(call, at));
    const receiver = this.receiverOf(last);
    this.subjects.set('receiver', receiver);
    const { statements, given } = this.observedArguments(last);
    const call = callSource(last, receiver, this.catalogue, given);
    const watchers = this.watchers();
    const [action, checks] = this.outcome.thrown ? [this.failing(call), []] : this.returning(call, watchers === '');
    return [[...scene, ...statements], watchers ? within(watchers, action) : action, checks];
  }

  private get step(): Step {
    return this.outcome.steps.at(-1) ?? {};
  }

  private receiverOf({ on }: Call): string {
    return this.results[on ?? -1] ?? '';
  }

  private setUp(call: Call, at: number): string[] {
    const step = this.outcome.steps[at] ?? {};
    const source = callSource(call, this.receiverOf(call), this.catalogue);
    if (step.caught) {
      const name = this.variables.fresh('caught');
      this.results[at] = `${name}.${this.framework.caughtError}`;
      return within(`${this.framework.raises(step.caught, undefined)} as ${name}`, statementsOf(source, step));
    }
    const uses = this.calls.filter(({ on }) => on === at);
    // A constant has a name already, but `+=` would assign to it.
    const isAssignedTo = uses.some(({ callee }) => AUGMENTED.test(this.catalogue.signatureOf(callee).form ?? ''));
    if (call.callee.kind === 'constant' && !isAssignedTo) {
      this.results[at] = source;
      return [];
    }
    if (uses.length > 0)
      this.results[at] = step.use === 'enter' ? this.variables.fresh('entered') : this.variables.freshFor(step.type);
    return statementsOf(source, step, this.results[at]);
  }

  /** An argument that is looked at after the call needs a variable. */
  private observedArguments(call: Call): { statements: string[]; given: string[] } {
    const statements: string[] = [];
    const given: string[] = [];
    for (const { index, slot, value } of passing(call, this.catalogue)) {
      if (!this.observes(index)) continue;
      const isRecorder = value.kind === 'recorder';
      const name = this.variables.fresh(isRecorder ? 'seen' : snakeCase(slot.name));
      this.subjects.set(index, name);
      given[index] = isRecorder ? `${name}.append` : name;
      statements.push(`${name} = ${isRecorder ? '[]' : sourceOf(value, this.catalogue)}`);
    }
    return { statements, given };
  }

  private observes(wanted: string | number): boolean {
    return this.outcome.observed.some(({ subject }) => subject === wanted);
  }

  /** What follows `with`, to expect a warning and to capture what is printed. */
  private watchers(): string {
    const heads = this.outcome.warning ? [this.framework.warns(this.outcome.warning)] : [];
    if (this.observes('output')) {
      const name = this.variables.fresh('output');
      this.subjects.set('output', `${name}.getvalue()`);
      heads.push(
        `${reference('contextlib', `redirect_${this.outcome.stream ?? 'stdout'}`)}(${reference('io', 'StringIO')}()) as ${name}`,
      );
    }
    return heads.join(', ');
  }

  private failing(call: string): string[] {
    const { reference: imported, name, message } = this.outcome.thrown as PythonError;
    const statements = statementsOf(call, this.step, isBareExpression(lastCall(this.calls), call) ? '_' : undefined);
    return within(this.framework.raises(imported ?? name, patternOf(message)), statements);
  }

  private returning(call: string, mayInline: boolean): [action: string[], checks: string[]] {
    const statements = statementsOf(call, this.step);
    const result = resultOf(this.outcome);
    if (!result || result.kind === 'opaque') return [statements, this.checks('')];
    const [inline = ''] = statements;
    if (mayInline && statements.length === 1 && this.readsWellInline(inline, result)) return [[], this.checks(inline)];
    const name = this.isConstruction() ? this.variables.freshFor(this.step.type) : this.variables.fresh('result');
    return [statementsOf(call, this.step, name), this.checks(name)];
  }

  /** One assertion, which fits on a line or can be broken inside the expected value. */
  private readsWellInline(call: string, result: Value): boolean {
    const [check = '', ...more] = this.checks(call);
    if (more.length > 0 || (result.kind === 'record' && result.of)) return false;
    const canBreak = partsOf(result).length > 0 && unqualified(call).length <= MAX_INLINE;
    return canBreak || unqualified(check).length + INDENT <= WIDTH;
  }

  private isConstruction(): boolean {
    return lastCall(this.calls).callee.kind === 'construct';
  }

  private checks(result: string): string[] {
    const type = this.isConstruction() ? undefined : this.catalogue.referenceTo(this.step.type);
    return this.outcome.observed.flatMap(({ subject, value }) =>
      subject === 'files' || subject === 'stub'
        ? checksOfSetting({ subject, value }, this.setting, this.framework, this.catalogue)
        : [
            ...(subject === 'result' && type && value.kind === 'record'
              ? [this.framework.isInstance(result, type)]
              : []),
            ...checksOf(this.subjects.get(subject) ?? result, value, this.framework, this.catalogue),
          ],
    );
  }
}

/** Makes a call, gets at its value, and with `name` keeps that. */
function statementsOf(call: string, { awaited, use }: Step, name?: string): string[] {
  const keeping = (text: string): string => (name ? `${name} = ${text}` : text);
  if (use === 'enter') return within(name ? `${call} as ${name}` : call, ['pass']);
  if (use === 'collect')
    return ['async def collect():', `    return [item async for item in ${call}]`, '', keeping(run('collect()'))];
  if (use === 'sample') return [keeping(`list(${reference('itertools', 'islice')}(${call}, ${SAMPLED}))`)];
  if (use === 'drain') return [keeping(call.startsWith('iter(') ? `list${call.slice(4)}` : `list(${call})`)];
  return [keeping(awaited ? run(call) : call)];
}

/** A linter takes `cart.total` or `a < b` on a line of its own for a slip. */
function isBareExpression({ callee }: Call, source: string): boolean {
  const isOperator =
    /^__\w+__$/.test(callee.path[0] ?? '') && !/^(del |\S+\(|\S+ \S*[^=!<>\s]= |\S+ = |\S+\[.*\] = )/.test(source);
  return callee.kind === 'get' || (isOperator && callee.path[0] !== '__enter__');
}

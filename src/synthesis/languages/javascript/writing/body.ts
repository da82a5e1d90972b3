import { lastCall, type Observation, type Outcome, resultOf, type Thrown } from '../../../model/cases.ts';
import { slotAt } from '../../../model/shapes.ts';
import type { PlannedTest } from '../../../model/subject.ts';
import { type Call, type Callee, type Value, keyOf } from '../../../model/values.ts';
import { ITSELF } from '../executor/messages.ts';
import type { Assertions } from './assertions.ts';
import { callSource, type Vocabulary } from './calls.ts';
import type { SettingWriter } from './setting.ts';
import { isIdentifier, type Pen, sourceOf } from './values.ts';

const MAX_ONE_LINE = 76;
const MAX_INLINE_RECEIVER = 28;
const SPARE_NAMES = ['subject', 'other', 'next', 'another', 'further', 'last'];
const RESERVED =
  /^(arguments|await|case|catch|class|const|default|delete|do|enum|eval|export|function|import|in|interface|let|new|package|private|public|return|static|super|switch|this|var|void|with|yield|expect|assert|test|it|t)$/;

/** Writes one test's statements. */
export class Body {
  private readonly calls: Call[];
  private readonly outcome: Outcome;
  private readonly pen: Pen;
  private readonly words: Vocabulary;
  private readonly assertions: Assertions;
  private readonly setting: SettingWriter;
  private readonly scene: string[] = [];
  private readonly variables = new Set<string>();
  /** By the index of the call that gave it, the expression for each object that a later call needs. */
  private readonly results: string[] = [];
  /** The variables that hold observed arguments. */
  private readonly held = new Map<Observation, string>();

  constructor(
    { calls, outcome }: PlannedTest,
    pen: Pen,
    words: Vocabulary,
    assertions: Assertions,
    setting: SettingWriter,
  ) {
    this.setting = setting;
    this.calls = calls;
    this.outcome = outcome;
    this.pen = pen;
    this.words = words;
    this.assertions = assertions;
  }

  /** Up to three: the scene, the call, and what must hold. */
  paragraphs(): string[][] {
    const { calls, outcome } = this;
    const last = calls.length - 1;
    for (let at = 0; at < last; at++) this.setScene(at);
    const call = this.callAt(last);
    return [
      this.scene,
      ...(outcome.thrown ? [this.failure(call, outcome.thrown)] : this.success(this.awaiting(last, call))),
    ];
  }

  private setScene(at: number): void {
    const { calls, outcome, words } = this;
    const { callee } = calls[at] as Call;
    const text = this.awaiting(at, this.callAt(at));
    if (!calls.some(({ on }) => on === at)) return void this.scene.push(text);
    const isAwaited = outcome.steps[at]?.awaited;
    const mayBeAbsent = words.isTyped && words.mayReturnNothing(callee);
    const isReadOnce = calls.length === 2 && outcome.observed.every(({ subject }) => subject === 'result');
    if (isReadOnce && !mayBeAbsent && !isAwaited && text.length <= MAX_INLINE_RECEIVER) {
      this.results[at] = text;
      return;
    }
    this.results[at] = this.fresh(variableFor(outcome.steps[at]?.type, callee));
    const asserted = isAwaited ? `(${text})!` : `${text}!`;
    this.scene.push(`const ${this.results[at]} = ${mayBeAbsent ? asserted : text}`);
  }

  /** Adds to the scene the arguments that an assertion looks at. */
  private callAt(at: number): string {
    const call = this.calls[at] as Call;
    const { parameters } = this.words.signatureOf(call.callee);
    const given = call.args.map((arg, index) => {
      const observation = this.outcome.observed.find(
        (seen) => seen.subject === index && (seen.call ?? this.calls.length - 1) === at,
      );
      if (observation) return this.hold(arg, slotAt(parameters, index).name, observation);
      return arg.kind === 'recorder' ? '() => undefined' : sourceOf(arg, this.pen);
    });
    return callSource(call, this.results[call.on ?? -1] ?? '', this.pen, this.words, given);
  }

  /** Declares a variable for an argument, and gives what to pass. */
  private hold(arg: Value, wanted: string, observation: Observation): string {
    const name = this.fresh(arg.kind === 'recorder' ? 'seen' : wanted);
    this.held.set(observation, name);
    const start = arg.kind === 'recorder' ? '[]' : sourceOf(arg, this.pen);
    this.scene.push(`const ${name}${this.words.isTyped ? annotationFor(arg) : ''} = ${start}`);
    if (arg.kind !== 'recorder') return name;
    return arg.all ? `(...args) => { ${name}.push(args); }` : `(value) => { ${name}.push(value); }`;
  }

  private failure(call: string, { exported, name, message }: Thrown): string[] {
    const builtIn = /^(Error)?$/.test(name) ? undefined : name;
    const type = exported ? this.words.referenceTo(exported) : builtIn;
    const isAsync = this.outcome.steps.at(-1)?.awaited === true;
    return this.assertions.fails({ call, isAsync, type, isBuiltIn: !exported, message });
  }

  private success(act: string): string[][] {
    const { observed, steps } = this.outcome;
    const { callee } = lastCall(this.calls);
    const result = this.fresh(callee.kind === 'construct' ? variableFor(steps.at(-1)?.type, callee) : 'result');
    const checks = this.checksOf(result);
    const returned = resultOf(this.outcome);
    if (!returned || returned.kind === 'opaque') return [[act], checks];
    const inline = checks.length === 1 && observed.length === 1 && this.inline(act, returned);
    return inline ? [[inline]] : [[`const ${result} = ${act}`], checks];
  }

  /** The assertion with the call inside it, where that reads well. */
  private inline(act: string, returned: Value): string | undefined {
    if (act.includes('\n') || (act.startsWith('await') && /^(list|record)$/.test(returned.kind))) return undefined;
    return this.checksOf(act).find((check) => (check.split('\n')[0] as string).length <= MAX_ONE_LINE);
  }

  private checksOf(result: string): string[] {
    const { assertions, words, outcome } = this;
    const { callee, on } = lastCall(this.calls);
    const receiver = this.results[on ?? -1] ?? '';
    return outcome.observed.flatMap((observation) => {
      const { subject, value } = observation;
      if (subject === 'files' || subject === 'stub') return this.setting.checksOf(observation, assertions);
      if (subject !== 'result') return assertions.holds(this.held.get(observation) ?? receiver, value);
      if (keyOf(value) === keyOf(ITSELF)) return [assertions.isSame(result, receiver)];
      const checks = assertions.holds(result, value, words.mayReturnNothing(callee));
      if (checks.length === 0 || callee.kind === 'construct' || !assertions.looksInside(value)) return checks;
      const maker = words.classNamed(outcome.steps.at(-1)?.type);
      return [assertions.isThere(result, maker && words.referenceTo(maker)), ...checks];
    });
  }

  private awaiting(at: number, text: string): string {
    return this.outcome.steps[at]?.awaited ? `await ${text}` : text;
  }

  private fresh(wanted: string): string {
    const isFree = (name: string): boolean =>
      isIdentifier(name) && !this.variables.has(name) && !this.words.isTaken(name) && !RESERVED.test(name);
    const name = [wanted, ...SPARE_NAMES].find(isFree) ?? `value${this.variables.size}`;
    this.variables.add(name);
    return name;
  }
}

/** TypeScript cannot infer the type of an empty list. */
function annotationFor(value: Value): string {
  if (value.kind === 'recorder') return ': unknown[]';
  return value.kind === 'list' && !value.of && value.items.length === 0 ? ': never[]' : '';
}

/** `cart` for a Cart, and `counter` for what `createCounter` gives. */
function variableFor(type: string | undefined, { path }: Callee): string {
  const made = /^(?:create|make|build|get|new)([A-Z]\w*)/.exec(path.at(-1) ?? '')?.[1];
  const name = type !== undefined && isIdentifier(type) ? type : (made ?? 'subject');
  return name.replace(/^[A-Z]+(?=[A-Z][a-z]|$)|^[A-Z]/, (start) => start.toLowerCase());
}

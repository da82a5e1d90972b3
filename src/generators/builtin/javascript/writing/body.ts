import { type Case, type Outcome, lastCall } from '../../model/cases.ts';
import { fitsSlot, requiredCount, slotAt } from '../../model/shapes.ts';
import { type Call, type Callee, type Value, keyOf } from '../../model/values.ts';
import { ITSELF } from '../executor/messages.ts';
import type { ScriptSignature } from '../reading/signatures.ts';
import type { Assertions } from './assertions.ts';
import { accessOf, isIdentifier, type Pen, sourceOf } from './values.ts';

export interface Vocabulary {
  /** The expression for an entry, which is imported if need be. */
  referenceTo(callee: Callee): string;
  signatureOf(callee: Callee): ScriptSignature;
  /** Whether the declared result may be null or undefined. */
  mayReturnNothing(callee: Callee): boolean;
  /** The entry that makes objects of a type. */
  classNamed(type: string | undefined): Callee | undefined;
  isTaken(name: string): boolean;
  isTyped: boolean;
}

const MAX_ONE_LINE = 64;
const MAX_INLINE_RECEIVER = 28;
const RESERVED =
  /^(arguments|await|case|catch|class|const|default|delete|do|enum|eval|export|function|import|in|interface|let|new|package|private|public|return|static|super|switch|this|var|void|with|yield|expect|assert|test|it)$/;

/** `given` has the names of the arguments that are held in variables. */
export function callSource(call: Call, receiver: string, pen: Pen, words: Vocabulary, given: string[] = []): string {
  const { callee } = call;
  const { parameters, guessed } = words.signatureOf(callee);
  const missing = words.isTyped ? Math.max(0, requiredCount(parameters) - call.args.length) : 0;
  const args = [...call.args, ...Array<Value>(missing).fill({ kind: 'undefined' })].map((arg, index) => {
    const text = given[index] ?? sourceOf(arg, pen);
    const needsCast = words.isTyped && (guessed.includes(index) || !fitsSlot(arg, slotAt(parameters, index)));
    return needsCast ? `${text.includes('=>') ? `(${text})` : text} as never` : text;
  });
  const member = receiver + accessOf(callee.path[0] ?? '', pen.quote);
  const list = `(${args.join(', ')})`;
  const forms: Record<Callee['kind'], () => string> = {
    function: () => words.referenceTo(callee) + list,
    construct: () => `new ${words.referenceTo(callee)}${list}`,
    constant: () => words.referenceTo(callee),
    method: () => member + list,
    get: () => member,
    set: () => `${member} = ${args[0] ?? 'undefined'}`,
    invoke: () => receiver + list,
  };
  return forms[callee.kind]();
}

/** A test's statements in up to three paragraphs: the scene, the call, and what must hold. */
export function bodyOf(calls: Case, outcome: Outcome, pen: Pen, words: Vocabulary, assertions: Assertions): string[][] {
  const used = new Set<string>();
  const fresh = (wanted: string): string => {
    const isFree = (name: string): boolean =>
      isIdentifier(name) && !used.has(name) && !words.isTaken(name) && !RESERVED.test(name);
    const name = [wanted, 'subject', 'other', 'next', 'another', 'further', 'last'].find(isFree) ?? `value${used.size}`;
    used.add(name);
    return name;
  };
  const names: string[] = [];
  const scene: string[] = [];
  const awaiting = (at: number, text: string): string => (outcome.steps[at]?.awaited ? `await ${text}` : text);
  for (const [at, call] of calls.slice(0, -1).entries()) {
    const text = awaiting(at, callSource(call, names[call.on ?? -1] ?? '', pen, words));
    const isNeeded = calls.some(({ on }) => on === at);
    const bang = words.isTyped && isNeeded && words.mayReturnNothing(call.callee) ? '!' : '';
    const isReadOnce = calls.length === 2 && outcome.observed.every(({ subject }) => subject === 'result');
    if (isNeeded && isReadOnce && !bang && text.length <= MAX_INLINE_RECEIVER && !text.startsWith('await')) {
      names[at] = text;
      continue;
    }
    if (isNeeded) names[at] = fresh(variableFor(outcome.steps[at]?.type, call.callee));
    scene.push(
      isNeeded ? `const ${names[at]} = ${bang && text.startsWith('await') ? `(${text})` : text}${bang}` : text,
    );
  }

  const last = lastCall(calls);
  const subjects = new Map<string | number, string>([['receiver', names[last.on ?? -1] ?? '']]);
  const given: string[] = [];
  for (const [index, arg] of last.args.entries()) {
    const isObserved = outcome.observed.some(({ subject }) => subject === index);
    if (arg.kind === 'recorder') given[index] = '() => undefined';
    if (!isObserved) continue;
    const name = fresh(
      arg.kind === 'recorder' ? 'seen' : slotAt(words.signatureOf(last.callee).parameters, index).name,
    );
    subjects.set(index, name);
    given[index] = arg.kind === 'recorder' ? `(value) => { ${name}.push(value); }` : name;
    const isUntyped =
      words.isTyped && (arg.kind === 'recorder' || (arg.kind === 'list' && !arg.of && arg.items.length === 0));
    scene.push(
      `const ${name}${isUntyped ? `: ${arg.kind === 'list' ? 'never' : 'unknown'}[]` : ''} = ${arg.kind === 'recorder' ? '[]' : sourceOf(arg, pen)}`,
    );
  }
  const call = callSource(last, subjects.get('receiver') ?? '', pen, words, given);
  const { thrown } = outcome;
  if (thrown) {
    const type = thrown.exported
      ? words.referenceTo(thrown.exported)
      : /^(Error)?$/.test(thrown.name)
        ? undefined
        : thrown.name;
    const isAsync = outcome.steps.at(-1)?.awaited === true;
    return [scene, assertions.fails({ call, isAsync, type, isBuiltIn: !thrown.exported, message: thrown.message })];
  }

  const act = awaiting(calls.length - 1, call);
  const result = fresh(
    last.callee.kind === 'construct' ? variableFor(outcome.steps.at(-1)?.type, last.callee) : 'result',
  );
  const mayBeAbsent = words.mayReturnNothing(last.callee);
  const maker = last.callee.kind === 'construct' ? undefined : words.classNamed(outcome.steps.at(-1)?.type);
  const checksOf = (name: string): string[] =>
    outcome.observed.flatMap(({ subject, value }) => {
      if (subject !== 'result') return assertions.holds(subjects.get(subject) as string, value);
      if (keyOf(value) === keyOf(ITSELF)) return [assertions.isSame(name, subjects.get('receiver') as string)];
      const checks = assertions.holds(name, value, mayBeAbsent);
      const looksInside = checks.length > 0 && last.callee.kind !== 'construct' && assertions.looksInside(value);
      return looksInside ? [assertions.isThere(name, maker && words.referenceTo(maker)), ...checks] : checks;
    });
  const checks = checksOf(result);
  const returned = outcome.observed.find(({ subject }) => subject === 'result')?.value;
  if (!returned || returned.kind === 'opaque') return [scene, [act], checks];
  const isPlain =
    checks.length === 1 &&
    act.length <= MAX_ONE_LINE &&
    !(act.startsWith('await') && /^(list|record)$/.test(returned.kind));
  return isPlain && outcome.observed.length === 1
    ? [scene, checksOf(act)]
    : [scene, [`const ${result} = ${act}`], checks];
}

/** `cart` for a Cart, and `counter` for what `createCounter` gives. */
function variableFor(type: string | undefined, { path }: Callee): string {
  const name =
    type !== undefined && isIdentifier(type)
      ? type
      : (/^(?:create|make|build|get|new)([A-Z]\w*)/.exec(path.at(-1) ?? '')?.[1] ?? 'subject');
  return name.replace(/^[A-Z]+(?=[A-Z][a-z]|$)|^[A-Z]/, (start) => start.toLowerCase());
}

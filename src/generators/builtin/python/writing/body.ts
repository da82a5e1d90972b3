import { type Case, lastCall } from '../../model/cases.ts';
import { type Call, partsOf } from '../../model/values.ts';
import type { Catalogue } from '../catalogue.ts';
import type { PythonOutcome } from '../messages.ts';
import { checksOf, type Dialect, patternOf } from './assertions.ts';
import { snakeCase } from './names.ts';
import { callSource, passing, reference, sourceOf, unqualified } from './source.ts';

export interface Setting {
  dialect: Dialect;
  catalogue: Catalogue;
  /** Whether the test file uses the name for something else. */
  isTaken(name: string): boolean;
}

const MAX_INLINE = 56;
const MAX_VARIABLE = 16;
const SAMPLED = 3;
const RESERVED =
  /^(and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield|self|list|set|dict|str|len|type|range|tuple|int|float|bool|iter|next|repr|bytes|slice|object|copy|format|filter|map|input|id|sum|min|max)$/;

const within = (head: string, statements: string[]): string[] => [
  `with ${head}:`,
  ...statements.map((line) => `    ${line}`),
];
const run = (coroutine: string): string => `${reference('asyncio', 'run')}(${coroutine})`;

/** For a report: `Cart(), then .add("a1")`. */
export function callsInBrief(calls: Case, catalogue: Catalogue): string {
  const sources = calls.map((call) => callSource(call, call.on === undefined ? '' : 'it', catalogue));
  const [first = '', second] = sources;
  return calls.length === 2 && second ? callSource(lastCall(calls), first, catalogue) : sources.join(', then ');
}

/** A test's statements in up to three paragraphs: the scene, the call, and what must hold. */
export function bodyOf(calls: Case, outcome: PythonOutcome, setting: Setting): string[][] {
  const { dialect, catalogue } = setting;
  const fresh = nameGiver(setting);
  const names: string[] = [];
  const scene: string[] = [];
  for (const [at, call] of calls.slice(0, -1).entries()) {
    const step = outcome.steps[at] ?? {};
    if (step.caught) {
      const name = fresh('caught');
      names[at] = `${name}.${dialect.caughtError}`;
      const statements = statementsOf(callSource(call, names[call.on ?? -1] ?? '', catalogue), step);
      scene.push(...within(`${dialect.raises(step.caught, undefined)} as ${name}`, statements));
      continue;
    }
    if (calls.some(({ on }) => on === at)) names[at] = fresh(variableFor(step.type));
    scene.push(...statementsOf(callSource(call, names[call.on ?? -1] ?? '', catalogue), step, names[at]));
  }

  const last = lastCall(calls);
  const step = outcome.steps.at(-1) ?? {};
  const subjects = new Map<string | number, string>([['receiver', names[last.on ?? -1] ?? '']]);
  const given: string[] = [];
  for (const { index, slot, value } of passing(last, catalogue)) {
    if (!outcome.observed.some(({ subject }) => subject === index)) continue;
    const isRecorder = value.kind === 'recorder';
    const name = fresh(isRecorder ? 'seen' : snakeCase(slot.name));
    subjects.set(index, name);
    given[index] = isRecorder ? `${name}.append` : name;
    scene.push(`${name} = ${isRecorder ? '[]' : sourceOf(value, catalogue)}`);
  }
  const call = callSource(last, subjects.get('receiver') ?? '', catalogue, given);
  const { thrown, warning, observed } = outcome;
  const output = observed.some(({ subject }) => subject === 'output') ? fresh('output') : undefined;
  if (output) subjects.set('output', `${output}.getvalue()`);
  const capture =
    output && `${reference('contextlib', 'redirect_stdout')}(${reference('io', 'StringIO')}()) as ${output}`;
  const heads = [warning && dialect.warns(warning), capture].filter(Boolean).join(', ');
  const watched = (statements: string[]): string[] => (heads ? within(heads, statements) : statements);
  if (thrown) {
    const failure = dialect.raises(thrown.reference ?? thrown.name, patternOf(thrown.message));
    const statements = statementsOf(call, step, isBareExpression(last, call) ? '_' : undefined);
    return [scene, watched(within(failure, statements))];
  }

  const isMade = last.callee.kind === 'construct';
  const type = isMade ? undefined : catalogue.referenceTo(step.type);
  const checksFor = (result: string): string[] =>
    observed.flatMap(({ subject, value }) => [
      ...(subject === 'result' && type && value.kind === 'record' ? [dialect.isInstance(result, type)] : []),
      ...checksOf(subjects.get(subject) ?? result, value, dialect, catalogue),
    ]);
  const result = observed.find(({ subject }) => subject === 'result')?.value;
  if (!result || result.kind === 'opaque') return [scene, watched(statementsOf(call, step)), checksFor('')];
  const [inline = '', ...more] = statementsOf(call, step);
  const isSmall = unqualified(inline).length <= MAX_INLINE || partsOf(result).length === 0;
  const fitsInline = isSmall && unqualified(inline).length <= MAX_INLINE + 12 && more.length === 0 && !heads;
  if (fitsInline && observed.length === 1 && checksFor(inline).length === 1 && !(result.kind === 'record' && result.of))
    return [scene, checksFor(inline)];
  const name = fresh(isMade ? variableFor(step.type) : 'result');
  return [scene, watched(statementsOf(call, step, name)), checksFor(name)];
}

/** Makes a call, gets at its value, and with `name` keeps that. */
function statementsOf(call: string, { awaited, use }: PythonOutcome['steps'][number], name?: string): string[] {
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

function variableFor(type: string | undefined): string {
  return type === undefined || type.includes(':') ? 'function' : shortened(snakeCase(type.replace(/.*\./, '')));
}

const shortened = (name: string): string => (name.length > MAX_VARIABLE ? name.replace(/.*_/, '') : name);

function nameGiver({ isTaken }: Setting): (wanted: string) => string {
  const used = new Set<string>();
  return (wanted) => {
    const isFree = (name: string): boolean =>
      /^[a-z]\w+$/.test(name) && !used.has(name) && !isTaken(name) && !RESERVED.test(name);
    const name =
      [wanted, `other_${wanted}`].slice(0, used.has(wanted) ? 2 : 1).find(isFree) ??
      ['subject', 'other'].find(isFree) ??
      `value_${used.size}`;
    used.add(name);
    return name;
  };
}

import { wordsOf } from '../../../inputs/vocabulary.ts';
import { NEVER, type Shape } from '../../../model/shapes.ts';
import type { Value } from '../../../model/values.ts';
import { CALLBACK_FAILURE } from '../executor/messages.ts';
import { codeValue } from './notation.ts';

const ERROR = `new Error('${CALLBACK_FAILURE}')`;
const FAILING = `() => { throw ${ERROR}; }`;
const REJECTING = `() => Promise.reject(${ERROR})`;

export const CALLBACK_NAMES = /^(cb|callback|done|fn|func|handler|listener|predicate|on[A-Z]\w+)$/;

const BY_NAME: [RegExp, string[]][] = [
  [/\b(random|rng|rand)\b/, ['() => 0.5', '() => 0.25', '() => 0.75', '() => 0']],
  [/\b(compare|comparator|cmp|sort|order)\b/, ['(a, b) => a - b', '(a, b) => b - a']],
  [
    /\b(predicate|filter|test|match|matcher|condition|is|should)\b/,
    ['(value) => value > 2', '() => true', '() => false'],
  ],
  [/\b(reducer|combine|merge|accumulator)\b/, ['(a, b) => a + b']],
];
const GENERAL = [
  '(x) => x * 2',
  '(x) => x - 2',
  '(x) => x',
  '() => 1',
  '(a, b) => a + b',
  "() => 'done'",
  '() => true',
  '() => false',
  FAILING,
  REJECTING,
];

const functionShape = (texts: string[], ...others: Value[]): Shape =>
  texts.length + others.length > 0
    ? { kind: 'code', of: 'function', samples: [...texts.map((text) => codeValue(text)), ...others] }
    : NEVER;

/** For a callback of which only the name is known. TypeScript would not let its parameters go without types. */
export function untypedCallback(name: string, isTyped = false): Shape {
  const texts = BY_NAME.find(([names]) => names.test(wordsOf(name)))?.[1];
  if (isTyped) return functionShape((texts ?? GENERAL).filter((text) => text.startsWith('()')));
  return texts ? functionShape(texts) : functionShape(GENERAL, { kind: 'recorder' }, { kind: 'recorder', all: true });
}

/** For a function that answers through a callback, which comes after `count` other arguments. */
export function answeringCallback(count: number): Shape {
  const parameters = [...['input', 'options', 'extra'].slice(0, count), 'done'].join(', ');
  const answers = ['null, 3', "null, 'ready'", 'null, [1, 2]', ERROR, 'true', ''];
  return functionShape([...answers.map((answer) => `(${parameters}) => done(${answer})`), '() => undefined']);
}

/** `result` is undefined for a callback that returns nothing. */
export function typedCallback(parameters: Shape[], result: Shape | undefined, isAsync: boolean): Shape {
  const texts = result ? bodiesFor(parameters, result) : ['() => undefined'];
  if (isAsync) return functionShape([...texts.map((text) => `async ${text}`), REJECTING]);
  return functionShape(
    [...texts, FAILING],
    ...(result || parameters.length === 0 ? [] : [{ kind: 'recorder' } as const]),
  );
}

function bodiesFor(parameters: Shape[], result: Shape): string[] {
  const [first, second] = parameters.map(({ kind }) => kind);
  const when = (condition: boolean, ...texts: string[]): string[] => (condition ? texts : []);
  switch (result.kind) {
    case 'boolean':
      return [
        ...when(first === 'number', '(value) => value > 2'),
        ...when(first === 'string', '(text) => text.length > 4'),
        '() => true',
        '() => false',
      ];
    case 'number':
      return [
        ...when(first === 'number' && second === 'number', '(a, b) => a - b', '(a, b) => a + b'),
        ...when(first === 'number', '(x) => x * 2', '(x) => x - 2'),
        ...when(first === 'string', '(text) => text.length'),
        ...when(
          first === 'any' && second === 'any',
          '(a, b) => Number(a) - Number(b)',
          '(a, b) => Number(b) - Number(a)',
        ),
        ...['() => 0.5', '() => 1', '() => -1', '() => 0'],
      ];
    case 'string':
      return [
        ...when(first === 'string', '(text) => text.toUpperCase()'),
        ...when(first !== undefined, '(value) => String(value)'),
        "() => 'done'",
      ];
    case 'any':
      return [
        ...when(first === 'any' && second === 'any', '(a, b) => a + b'),
        ...when(first === 'any', '(x) => x * 2'),
        ...when(first !== undefined, '(value) => value'),
        "() => 'done'",
        '() => 1',
      ];
    case 'union':
      return result.options.flatMap((option) => bodiesFor(parameters, option));
    case 'tuple':
      return when(result.items.length === 2 && second !== undefined, '(a, b) => [a, b]');
    case 'list':
      return when(!result.of, '() => []');
    case 'literal':
      return when(result.value.kind === 'undefined' || result.value.kind === 'null', `() => ${result.value.kind}`);
    default:
      return [];
  }
}

const DATES: Shape = {
  kind: 'code',
  of: 'date',
  samples: ['2024-03-15T12:00:00Z', '2024-03-18T12:00:00Z', '2023-12-30T12:00:00Z'].map((iso) =>
    codeValue(`new Date('${iso}')`, 'date'),
  ),
};

/** The language's own classes, by the names that types and `instanceof` use. */
export const BUILT_IN_SHAPES = new Map<string, Shape>([
  ['Date', DATES],
  ...Object.entries({
    RegExp: ['/^a/', '/\\d+/'],
    Error: [ERROR],
    URL: ["new URL('https://example.com/docs?page=2')"],
    URLSearchParams: ["new URLSearchParams('page=2')"],
    Uint8Array: ['new Uint8Array([1, 2, 3])', 'new Uint8Array(0)'],
    Buffer: ["Buffer.from('hello')", "Buffer.from('')"],
    bigint: ['3n', '10n', '0n', '-1n'],
    symbol: ["Symbol('id')"],
  }).map(([name, texts]): [string, Shape] => {
    const of = name === 'RegExp' ? 'pattern' : name;
    return [name, { kind: 'code', of, samples: texts.map((text) => codeValue(text, of)) }];
  }),
]);

/** What a recorder collects is observed only where it is an argument itself. */
export function withoutRecorder(shape: Shape): Shape {
  return shape.kind === 'code' ? { ...shape, samples: shape.samples.filter(({ kind }) => kind !== 'recorder') } : shape;
}

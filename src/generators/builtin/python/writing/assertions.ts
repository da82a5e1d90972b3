import { isWhole, placesOf, roundedText } from '../../model/expectations.ts';
import type { Value } from '../../model/values.ts';
import type { Catalogue } from '../catalogue.ts';
import type { PythonOutcome } from '../messages.ts';
import { isView, quoted, reference, sourceOf } from './source.ts';

/** How one framework says each thing. */
export interface Dialect {
  equal(actual: string, expected: string): string;
  same(actual: string, expected: string): string;
  near(actual: string, expected: string, places: number): string;
  isInstance(actual: string, type: string): string;
  /** Both give what follows `with`. */
  raises(type: string, pattern: string | undefined): string;
  warns(type: string): string;
  /** The attribute in which `raises` keeps the error. */
  caughtError: string;
}

const MAX_MATCHED = 60;

/** In an `assert`, a comparison or `in` would chain with the one that follows. */
const operand = (text: string): string =>
  / (in|[=!<>]=|[<>]) /.test(text.replace(/"(\\.|[^"\\])*"|'[^']*'/g, '').replace(/\(.*\)/, '')) ? `(${text})` : text;

export const PYTEST: Dialect = {
  equal: (actual, expected) => `assert ${operand(actual)} == ${expected}`,
  same(actual, expected) {
    if (operand(actual) === actual) return `assert ${actual} is ${expected}`;
    if (expected === 'True') return `assert ${actual}`;
    const isMembership = expected === 'False' && / in [\w.]+$/.test(actual);
    return isMembership ? `assert ${actual.replace(/ in [\w.]+$/, ' not$&')}` : `assert (${actual}) is ${expected}`;
  },
  near: (actual, expected, places) =>
    `assert ${actual} == ${reference('pytest', 'approx')}(${expected}, abs=1e-${places})`,
  isInstance: (actual, type) => `assert isinstance(${actual}, ${type})`,
  raises: (type, pattern) => `${reference('pytest', 'raises')}(${type}${pattern ? `, match=${pattern}` : ''})`,
  warns: (type) => `${reference('pytest', 'warns')}(${type})`,
  caughtError: 'value',
};

export const UNITTEST: Dialect = {
  equal: (actual, expected) => `self.assertEqual(${actual}, ${expected})`,
  same: (actual, expected) =>
    expected === 'None' ? `self.assertIsNone(${actual})` : `self.assertIs(${actual}, ${expected})`,
  near: (actual, expected, places) => `self.assertAlmostEqual(${actual}, ${expected}, delta=1e-${places})`,
  isInstance: (actual, type) => `self.assertIsInstance(${actual}, ${type})`,
  raises: (type, pattern) => (pattern ? `self.assertRaisesRegex(${type}, ${pattern})` : `self.assertRaises(${type})`),
  warns: (type) => `self.assertWarns(${type})`,
  caughtError: 'exception',
};

/** The statements that hold `actual` to a value. */
export function checksOf(actual: string, value: Value, dialect: Dialect, catalogue: Catalogue): string[] {
  const inner = (part: string, expected: Value): string[] => checksOf(part, expected, dialect, catalogue);
  if (value.kind === 'opaque') return [];
  if (value.kind === 'list' && value.of === 'iterator') return inner(`list(${actual})`, { ...value, of: undefined });
  if (value.kind === 'number') {
    const places = placesOf(value.text);
    if (value.text === 'NaN') return [dialect.same(`${reference('math', 'isnan')}(${actual})`, 'True')];
    const isZero = Number(value.text) === 0;
    if (places !== undefined && !isZero) return [dialect.near(actual, roundedText(value.text), places)];
  } else if (value.kind === 'list' && !isWhole(value) && value.of !== 'set') {
    const length = dialect.equal(`len(${actual})`, String(value.length ?? value.items.length));
    return [length, ...value.items.flatMap((item, at) => inner(`${actual}[${at}]`, item))];
  } else if (value.kind === 'record' && !isWhole(value)) {
    return value.fields.flatMap(([name, field]) => {
      if (!value.of) return inner(`${actual}[${quoted(name)}]`, field);
      return inner(isView(name) ? name.replace('{}', () => actual) : `${actual}.${name}`, field);
    });
  }
  const isSingleton =
    value.kind === 'null' || value.kind === 'boolean' || (value.kind === 'code' && value.of === 'singleton');
  return [dialect[isSingleton ? 'same' : 'equal'](actual, sourceOf(value, catalogue))];
}

/** A literal for a regular expression that finds the start of a message. */
export function patternOf(message: string): string | undefined {
  const start = matchedPartOf(message);
  const escaped = start.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  if (escaped === start) return start ? quoted(start) : undefined;
  const quote = /^[ -~]*$/.test(start) && ['"', "'"].find((mark) => !start.includes(mark));
  return quote ? `r${quote}${escaped}${quote}` : quoted(escaped);
}

function matchedPartOf(message: string): string {
  return message.length <= MAX_MATCHED ? message : message.slice(0, MAX_MATCHED).replace(/\W+\w*$/, '');
}

/** Python fails with an error of its own on a missing attribute or on `list(None)`, and lets another exception through. */
export function breaksOn(expected: PythonOutcome, actual: PythonOutcome, catalogue: Catalogue): boolean {
  const { thrown } = expected;
  if (thrown && actual.thrown) {
    const isOther = thrown.name !== actual.thrown.name || !actual.thrown.hasText;
    return isOther || actual.thrown.message.includes(matchedPartOf(thrown.message));
  }
  const last = expected.steps.at(-1);
  if (expected.steps.some(({ caught }, at) => caught && actual.steps[at]?.caught !== caught)) return true;
  if (thrown || actual.thrown) return false;
  if (last?.use !== undefined && actual.steps.at(-1)?.use === undefined) return true;
  return expected.observed.some(({ subject, value }) => {
    const other = actual.observed.find((seen) => seen.subject === subject)?.value;
    const checksType =
      subject === 'result' && catalogue.referenceTo(last?.type) && actual.steps.at(-1)?.type !== last?.type;
    return !checksType && lacksParts(value, other);
  });
}

function lacksParts(expected: Value, actual: Value | undefined): boolean {
  if (expected.kind === 'list' && (!isWhole(expected) || expected.of === 'iterator')) return actual?.kind !== 'list';
  if (expected.kind !== 'record' || isWhole(expected)) return false;
  const fields = new Map(actual?.kind === 'record' ? actual.fields : []);
  return expected.fields.some(([name, field]) => !fields.has(name) || lacksParts(field, fields.get(name)));
}

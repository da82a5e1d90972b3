import { escapeRegExp } from '../../../../system/wording.ts';
import { isWhole, placesOf, roundedText } from '../../../oracle/expectations.ts';
import type { Value } from '../../../model/values.ts';
import type { Catalogue } from '../catalogue.ts';
import type { PythonError, PythonOutcome } from '../messages.ts';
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
  if (value.kind === 'number') return [numberCheck(actual, value, dialect, catalogue)];
  if (isComparedWhole(value))
    return [dialect[isSingleton(value) ? 'same' : 'equal'](actual, sourceOf(value, catalogue))];
  if (value.kind === 'list') {
    const length = dialect.equal(`len(${actual})`, String(value.length ?? value.items.length));
    return [length, ...value.items.flatMap((item, at) => inner(`${actual}[${at}]`, item))];
  }
  const { fields, of } = value as Value & { kind: 'record' };
  return fields.flatMap(([name, field]) => inner(of ? memberOf(actual, name) : `${actual}[${quoted(name)}]`, field));
}

const isComparedWhole = (value: Value): boolean => isWhole(value) || (value.kind === 'list' && value.of === 'set');

const isSingleton = (value: Value): boolean =>
  value.kind === 'null' || value.kind === 'boolean' || (value.kind === 'code' && value.of === 'singleton');

const memberOf = (owner: string, name: string): string =>
  isView(name) ? name.replace('{}', () => owner) : `${owner}.${name}`;

function numberCheck(
  actual: string,
  value: Value & { kind: 'number' },
  dialect: Dialect,
  catalogue: Catalogue,
): string {
  if (value.text === 'NaN') return dialect.same(`${reference('math', 'isnan')}(${actual})`, 'True');
  const places = Number(value.text) === 0 ? undefined : placesOf(value.text);
  return places === undefined
    ? dialect.equal(actual, sourceOf(value, catalogue))
    : dialect.near(actual, roundedText(value.text), places);
}

/** A literal for a regular expression that finds the start of a message. */
export function patternOf(message: string): string | undefined {
  const start = matchedPartOf(message);
  const escaped = escapeRegExp(start).replaceAll('\\/', '/');
  if (escaped === start) return start ? quoted(start) : undefined;
  const quote = /^[ -~]*$/.test(start) && ['"', "'"].find((mark) => !start.includes(mark));
  return quote ? `r${quote}${escaped}${quote}` : quoted(escaped);
}

/** A long message is cut at the end of a clause, and so is one that goes on to show a type or an object. */
function matchedPartOf(whole: string): string {
  // `str` of a KeyError puts its message in quotes.
  const message = /^(["'])(.* .*)\1$/.exec(whole)?.[2] ?? whole;
  const [prose = ''] = message.slice(0, MAX_MATCHED + 1).split(/ <(?=[a-z]+ )/);
  if (!/\p{L}/u.test(prose)) return '';
  if (prose === message && prose.length <= MAX_MATCHED) return message;
  return (
    /^.{12,}(?=[:;,.] )/.exec(prose)?.[0] ??
    (prose.length > MAX_MATCHED ? prose.replace(/( \([^)]*|\s+\S*)$/, '') : prose)
  );
}

/** Python fails with an error of its own on a missing attribute or on `list(None)`, and lets another exception through. */
export function breaksOn(expected: PythonOutcome, actual: PythonOutcome, catalogue: Catalogue): boolean {
  if (expected.thrown && actual.thrown) return isOtherError(expected.thrown, actual.thrown);
  if (expected.steps.some(({ caught }, at) => caught && actual.steps[at]?.caught !== caught)) return true;
  return !expected.thrown && !actual.thrown && cannotBeRead(expected, actual, catalogue);
}

/** A message that differs only beyond the matched part counts too: it fails no assertion either. */
const isOtherError = (expected: PythonError, actual: PythonError): boolean =>
  expected.name !== actual.name || !actual.hasText || actual.message.includes(matchedPartOf(expected.message));

function cannotBeRead(expected: PythonOutcome, actual: PythonOutcome, catalogue: Catalogue): boolean {
  const [{ use, type } = {}, other = {}] = [expected.steps.at(-1), actual.steps.at(-1)];
  if (use !== undefined && other.use === undefined) return true;
  const failsOnType = catalogue.referenceTo(type) !== undefined && other.type !== type;
  return expected.observed.some(({ subject, value }) => {
    const found = actual.observed.find((seen) => seen.subject === subject)?.value;
    return !(subject === 'result' && failsOnType) && lacksParts(value, found);
  });
}

function lacksParts(expected: Value, actual: Value | undefined): boolean {
  if (expected.kind === 'list' && (!isWhole(expected) || expected.of === 'iterator')) return actual?.kind !== 'list';
  if (expected.kind !== 'record' || isWhole(expected)) return false;
  const fields = new Map(actual?.kind === 'record' ? actual.fields : []);
  return expected.fields.some(([name, field]) => !fields.has(name) || lacksParts(field, fields.get(name)));
}

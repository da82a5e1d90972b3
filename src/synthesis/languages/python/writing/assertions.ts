import { escapeRegExp } from '../../../../system/wording.ts';
import { type Accessor, type Comparison, planChecks } from '../../../oracle/checks.ts';
import { isWhole } from '../../../oracle/expectations.ts';
import type { Value } from '../../../model/values.ts';
import type { PythonCatalogue } from '../catalogue.ts';
import type { PythonError, PythonOutcome } from '../messages.ts';
import { isView, quoted, reference, sourceOf } from './source.ts';

/** How one framework says each thing. */
export interface Framework {
  equal(actual: string, expected: string): string;
  same(actual: string, expected: string): string;
  near(actual: string, expected: string, places: number): string;
  isInstance(actual: string, type: string): string;
  contains(text: string, part: string, isThere: boolean): string;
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

export const PYTEST: Framework = {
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
  contains: (text, part, isThere) => `assert ${part} ${isThere ? 'in' : 'not in'} ${text}`,
  raises: (type, pattern) => `${reference('pytest', 'raises')}(${type}${pattern ? `, match=${pattern}` : ''})`,
  warns: (type) => `${reference('pytest', 'warns')}(${type})`,
  caughtError: 'value',
};

/** Those of unittest and Django. A plain class of pytest's may have a helper such as `assertStatus`, and none of these. */
export const UNITTEST_CHECK =
  /\bself\.assert(?:Not)?(?:Equals?|True|False|Is\w*|In|Raises\w*|Warns\w*|Logs|Regex|Greater\w*|Less\w*|(?:Almost|Count|Dict|List|Set|Tuple|Sequence|MultiLine|JSON|HTML|URL|Query[Ss]et)Equal|Contains|Redirects|Template\w+|FormError|NumQueries)\(/;

export const UNITTEST: Framework = {
  equal: (actual, expected) => `self.assertEqual(${actual}, ${expected})`,
  same: (actual, expected) =>
    expected === 'None' ? `self.assertIsNone(${actual})` : `self.assertIs(${actual}, ${expected})`,
  near: (actual, expected, places) => `self.assertAlmostEqual(${actual}, ${expected}, delta=1e-${places})`,
  isInstance: (actual, type) => `self.assertIsInstance(${actual}, ${type})`,
  contains: (text, part, isThere) => `self.assert${isThere ? '' : 'Not'}In(${part}, ${text})`,
  raises: (type, pattern) => (pattern ? `self.assertRaisesRegex(${type}, ${pattern})` : `self.assertRaises(${type})`),
  warns: (type) => `self.assertWarns(${type})`,
  caughtError: 'exception',
};

/** The statements that hold `actual` to a value. */
export function checksOf(
  actual: string,
  value: Value,
  framework: Framework,
  catalogue: PythonCatalogue,
  path: Accessor[] = [],
): string[] {
  return planChecks(value, comparisonOf, path).map((check) => {
    const part = check.path.reduce(partOf, actual);
    if (check.kind === 'near') return framework.near(part, check.expected, check.places);
    const { expected } = check;
    if (expected.kind === 'number' && expected.text === 'NaN')
      return framework.same(`${reference('math', 'isnan')}(${part})`, 'True');
    return framework[isSingleton(expected) ? 'same' : 'equal'](part, sourceOf(expected, catalogue));
  });
}

function comparisonOf(value: Value): Comparison {
  const of = value.kind === 'list' && value.of;
  if (of === 'iterator') return 'as list';
  // Python's zeros are equal, whatever their sign.
  return isWhole(value) || of === 'set' || (value.kind === 'number' && Number(value.text) === 0) ? 'equal' : 'by parts';
}

function partOf(owner: string, step: Accessor): string {
  if (step.kind === 'item') return `${owner}[${step.index}]`;
  if (step.kind !== 'field') return `${step.kind === 'length' ? 'len' : 'list'}(${owner})`;
  if (!step.of) return `${owner}[${quoted(step.name)}]`;
  return isView(step.name) ? step.name.replace('{}', () => owner) : `${owner}.${step.name}`;
}

const isSingleton = (value: Value): boolean =>
  value.kind === 'null' || value.kind === 'boolean' || (value.kind === 'code' && value.of === 'singleton');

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
export function breaksOn(expected: PythonOutcome, actual: PythonOutcome, catalogue: PythonCatalogue): boolean {
  if (expected.thrown && actual.thrown) return isOtherError(expected.thrown, actual.thrown);
  if (expected.steps.some(({ caught }, at) => caught && actual.steps[at]?.caught !== caught)) return true;
  return !expected.thrown && !actual.thrown && cannotBeRead(expected, actual, catalogue);
}

/** A message that differs only beyond the matched part counts too: it fails no assertion either. */
const isOtherError = (expected: PythonError, actual: PythonError): boolean =>
  expected.name !== actual.name || !actual.hasText || actual.message.includes(matchedPartOf(expected.message));

function cannotBeRead(expected: PythonOutcome, actual: PythonOutcome, catalogue: PythonCatalogue): boolean {
  const [{ use, type } = {}, other = {}] = [expected.steps.at(-1), actual.steps.at(-1)];
  if (use !== undefined && other.use === undefined) return true;
  const failsOnType = catalogue.referenceTo(type) !== undefined && other.type !== type;
  return expected.observed.some(({ subject, value }) => {
    const found = actual.observed.find((seen) => seen.subject === subject)?.value;
    return !(subject === 'result' && failsOnType) && lacksParts(value, found);
  });
}

function lacksParts(expected: Value, actual: Value | undefined): boolean {
  if (expected.kind === 'list' && (!isWhole(expected) || expected.of === 'iterator')) {
    if (actual?.kind !== 'list') return true;
    return (
      actual.items.length === expected.items.length &&
      expected.items.some((item, at) => lacksParts(item, actual.items[at]))
    );
  }
  if (expected.kind !== 'record' || isWhole(expected)) return false;
  const fields = new Map(actual?.kind === 'record' ? actual.fields : []);
  return expected.fields.some(([name, field]) => !fields.has(name) || lacksParts(field, fields.get(name)));
}

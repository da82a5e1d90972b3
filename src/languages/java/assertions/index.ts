// JUnit, TestNG, AssertJ, Truth, Hamcrest, Mockito and Spring's test clients.
import { type AssertionRules, type CallSite, type Effect, looksLikeCheck } from '../../assertions/dialect.ts';
import { asserts, completes, type EffectRules, effectBy, fails, INERT } from '../../assertions/effects.ts';
import { type IrTerm, type PatternName, ROW, literal } from '../../assertions/terms.ts';
import { chainOf, claim, rootOf, type Symbolic, unknownValue } from '../../assertions/values.ts';
import type { TestDeclaration } from '../../syntax/declarations.ts';
import { partsOf } from '../../syntax/reading.ts';
import { annotationOf, annotationsOf, valuesOf } from '../modifiers.ts';
import { ABSTRACT, EXPECTS_ERROR, HAS_TIMEOUT } from './classes.ts';
import { readChain } from './fluent.ts';
import { readJUnit } from './junit.ts';
import { lowerFile } from './lower.ts';
import { readMockito } from './mockito.ts';

/** A name that opens with a brace is a class that the file does not import, and the repository does not hold. */
const HARMLESS_PACKAGES =
  /^(\{|(javax|jakarta|junit|org\.(junit|testng|hamcrest|mockito|assertj|springframework|slf4j|apache\.commons|testcontainers)|com\.google\.(common|gson|protobuf)|com\.fasterxml)\b)/;

const checksValue = (): Effect => asserts(claim('matches', unknownValue()));
const checksError = (): Effect => asserts(claim('throws', unknownValue()));

const BY_NAME: EffectRules = [
  [new RegExp(`^${EXPECTS_ERROR}$`), checksError],
  [new RegExp(`^${HAS_TIMEOUT}$|^assertTimeout`), completes],
  [
    /^fail(With\w+|BecauseExceptionWasNotThrown)?$/,
    ({ of }) => (chainOf(of ?? unknownValue()).some(({ is }) => is === 'call') ? undefined : fails()),
  ],
  [/^andExpect(All)?$/, checksValue],
  [/^(assertAll|assertSoftly|assertWithMessage|assertAbout|assert_)$/, () => INERT],
  [/^(readString|readAllLines|readAllBytes)$/, ({ parts }) => ({ is: 'read', from: parts.slice(0, 1) })],
];

const BY_PATH: EffectRules = [
  [/\bExpectedException\b.*\.expect\w*\(\)$|\bStepVerifier\b.*\.(expect|verify)Error\w*\(\)$/, checksError],
  [/\bStepVerifier\b.*\.expectNext\w*\(\)$|\.expect(Status|Body|BodyList|Header)\(\)\.\w+\(\)$/, checksValue],
  [
    /\.then\(\).*\.(statusCode|body|header)\(\)$|\b(JSONAssert\.assert\w+|EqualsVerifier\b.*\.verify)\(\)$/,
    checksValue,
  ],
];

export const assertions: AssertionRules = {
  lower: lowerFile,
  effectOf: (value, site) => (value.is === 'call' && value.origin !== 'production' ? readCall(value, site) : undefined),
  isHarmless(call) {
    const { name, origin } = rootOf(call);
    if (/^java\./.test(name)) return true;
    if (name === ABSTRACT || (call.is === 'call' && looksLikeCheck(call.name))) return false;
    return origin === 'global' || HARMLESS_PACKAGES.test(name);
  },
  isBuiltInMethod: (name) =>
    /^(get|size|isEmpty|contains|add|put|stream|iterator|toString|equals|hashCode|length)$/.test(name),
  pure: /^(String\.(valueOf|format)|Math\.(abs|min|max)|(Integer|Long|Double|Boolean)\.valueOf|\.(length|size|equals|isEmpty|contains|trim|to(Upper|Lower)Case))\(\)$/,
  iterates: /^forEach$/,
  compiled: true,
  parameter: () => ROW,
  column: columnOf,
  hooks: { before: /^(@Before .*|setUp)$/, after: /^(@After .*|tearDown)$/ },
  startsApplication: ({ suites }) =>
    suites.some(({ node }) => annotationOf(node, /^(SpringBoot|Quarkus|Micronaut)Test$/)),
};

function readCall(call: Symbolic, site: CallSite): Effect | undefined {
  return (
    readMockito(call, site) ??
    readJUnit(call) ??
    readChain(call, site) ??
    effectBy('name', BY_NAME, call, site) ??
    effectBy('path', BY_PATH, call, site)
  );
}

/** JUnit converts a cell to its parameter's type, so only the numbers and words that it leaves alone are settled. */
function columnOf({ node }: TestDeclaration, { path: [position] }: PatternName): IrTerm[] | undefined {
  const [source, another] = annotationsOf(node).filter(({ name }) => name.endsWith('Source'));
  const parameter = partsOf(node.childForFieldName('parameters'))[Number(position)];
  if (!source || another || !/^(int|long|double|boolean|String) /.test(parameter?.text ?? '')) return undefined;
  const [given, option] = partsOf(source.node.childForFieldName('arguments'));
  const rows = option ? [] : valuesOf(given?.childForFieldName('value') ?? given);
  if (!/^(Value|Csv)Source$/.test(source.name) || !rows.every(({ type }) => type.endsWith('_literal')))
    return undefined;
  return rows.map(({ text }) => literal(text.replaceAll('"', '').split(',')[Number(position)]?.trim() ?? null));
}

// node:assert, chai's and Deno's assert, and the contexts of ava, tap, tape, QUnit and node:test.
import { asserts, type Effect, INERT, type Site } from '../../assertions/dialect.ts';
import { UNKNOWN } from '../../assertions/terms.ts';
import { claim, findIn, literalValue, not, type Value } from '../../assertions/values.ts';

const ASSERT = /(?:^|[.:/])(?:power-)?assert(?:\/strict|\.strict)?(?:\.(\w+))?\(\)$/;
const DENO = /(?:^|\.)assert([A-Z]\w*)\(\)$/;
const CONTEXT = /^(?:<context>|tape?(?:\.t)?|should|chai\.should\(\))(?:\.not)?\.(\w+)\(\)$/;
export const NOT_ASSERTIONS =
  /^(test|end|log|comment|diagnostic|skip|todo|only|timeout|setTimeout|teardown|before\w*|after\w*|on\w*|async|step|mock\w*|testdir|capture\w*|intercept|waitFor|annotate|run\w*|try|chdir)$/;

type Builder = (first: Value, second: Value | undefined) => Value;

const CLAIMS: [RegExp, Builder][] = [
  [/^(ok|truthy|assert|isOk)$/, (value) => value],
  [/^(notOk|falsy|isNotOk)$/, not],
  [/^(true|isTrue)$/, (value) => claim('==', value, literalValue(true))],
  [/^(false|isFalse)$/, (value) => claim('==', value, literalValue(false))],
  [/^(fail|unreachable)$/, () => literalValue(false)],
  [/^pass$/, () => literalValue(true)],
  [/^(is|((deep)?(strict|loose)?(deep)?equals?)|(strict)?same)$/i, (left, right) => claim('==', left, right)],
  [/^(not|isNot|not(deep|strict|loose)*(equals?|same)|strictNotSame)$/i, (left, right) => claim('!=', left, right)],
  [/^(throws|throwsAsync|rejects|isRejected)$/, (value) => claim('throws', value)],
  [/^(doesNotThrow|doesNotReject|notThrows|notThrowsAsync|resolves)$/, (value) => not(claim('throws', value))],
  [/^(ifError|ifErr|error)$/, (value) => claim('succeeds', value)],
  [/^(exists?|isDefined|isNotNull|property)$/, (value) => claim('exists', value)],
  [
    /^(type|typeOf|instanceOf|instance|is(Function|Object|Array|String|Number|Boolean))$/,
    (value) => claim('typeof', value),
  ],
];

export function readAssertMethod(call: Value, site: Site): Effect | undefined {
  if (call.is !== 'call' || call.origin === 'production') return undefined;
  if (call.path === '<reject>()') return asserts(literalValue(false), true);
  if (/^<(context|resolve)>\(\)$/.test(call.path)) return readDone(call, site);
  if (/(^|\.)expect\.(assertions|hasAssertions)\(\)$|^(<context>|tape?)\.plan\(\)$/.test(call.path))
    return { is: 'plan' };
  if (/^fail\(\)$|(^|\.)expect\.(fail|unreachable)\(\)$/.test(call.path)) return asserts(literalValue(false));
  if (/^sinon(\.createSandbox\(\))?\.assert\.(?!match)/.test(call.path))
    return asserts(claim(/Order/.test(call.name) ? 'ordered' : 'called', call.parts[0]));
  if (/^fast-check(\.fc)?\.assert\(\)$/.test(call.path)) return readProperty(call);
  const method = methodOf(call);
  if (method === undefined) return undefined;
  const [first = literalValue(null), second] = call.parts;
  const build = CLAIMS.find(([names]) => names.test(method))?.[1];
  const claimed = build ? build(first, second) : claim('matches', first, second);
  const isContext = CONTEXT.test(call.path) && !call.path.includes('should');
  return asserts(call.path.includes('.not.') ? not(claimed) : claimed, isContext);
}

/** A property fails when its predicate gives false. The assertions inside it have been read already. */
function readProperty(call: Value): Effect {
  const predicate = findIn(call, ({ name }) => /^(property|asyncProperty)$/.test(name))?.parts.at(-1);
  const result = predicate?.is === 'function' ? predicate.parts[0] : (predicate ?? call);
  const givesNothing =
    !result || (result.name === UNKNOWN && result.parts.length === 0) || /expect|assert/.test(result.path);
  return givesNothing ? INERT : asserts(claim('!=', result, literalValue(false)));
}

function methodOf({ path, origin }: Value): string | undefined {
  const deno =
    origin === 'package' && /assert|asserts\.ts/.test(path.replace(DENO, '')) ? DENO.exec(path)?.[1] : undefined;
  if (deno) return deno.charAt(0).toLowerCase() + deno.slice(1);
  const plain = ASSERT.exec(path);
  if (plain) return path.startsWith('console.') || /^[A-Z]/.test(plain[1] ?? '') ? undefined : (plain[1] ?? 'ok');
  const method = CONTEXT.exec(path)?.[1];
  if (method === undefined || NOT_ASSERTIONS.test(method) || method === 'expect') return undefined;
  const isKnown = CLAIMS.some(([names]) => names.test(method));
  return isKnown || /match|snapshot|like|regex|has|same|equal|emits|verifySteps|throw/i.test(method)
    ? method
    : undefined;
}

/** `done(error)` fails the test. A plain `done()` in a callback shows at least that the callback ran. */
function readDone({ parts, path }: Value, { inCallback }: Site): Effect | undefined {
  const error = path.startsWith('<context>') ? parts[0] : undefined;
  if (error?.is === 'call' && /Error$/.test(error.name)) return asserts(literalValue(false), true);
  if (error?.name === 'choice') return asserts(claim('matches', error.parts[0]), true);
  if (typeof error?.literal === 'string') return asserts(literalValue(false), true);
  return inCallback ? asserts(claim('completes')) : undefined;
}

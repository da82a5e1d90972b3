// node:assert, chai's and Deno's assert, and the contexts of ava, tap, tape, QUnit and node:test.
import type { Effect, CallSite } from '../../assertions/dialect.ts';
import {
  asserts,
  type EffectRules,
  claimBy,
  type ClaimRules,
  completes,
  effectBy,
  fails,
  INERT,
} from '../../assertions/effects.ts';
import { CONTEXT, UNKNOWN } from '../../assertions/terms.ts';
import { claim, findIn, literalValue, not, type Symbolic } from '../../assertions/values.ts';
import { EXPECT, METHODS } from '../matchers.ts';

const ASSERT = /(?:^|[.:/])(?:power-)?assert(?:\/strict|\.strict)?(?:\.(\w+))?\(\)$/;
const DENO = /(?:^|\.)assert([A-Z]\w*)\(\)$/;
const ON_CONTEXT = /^(?:<context>|tape?(?:\.t)?|should|chai\.should\(\))(?:\.not)?\.(\w+)\(\)$/;
export const NOT_ASSERTIONS =
  /^(test|end|log|comment|diagnostic|skip|todo|only|timeout|setTimeout|teardown|before\w*|after\w*|on\w*|async|step|mock\w*|testdir|capture\w*|intercept|waitFor|annotate|run\w*|try|chdir)$/;

const CLAIMS: ClaimRules = [
  [METHODS.truthy, (value) => value],
  [METHODS.falsy, not],
  [METHODS.true, (value) => claim('==', value, literalValue(true))],
  [METHODS.false, (value) => claim('==', value, literalValue(false))],
  [METHODS.fails, () => literalValue(false)],
  [/^pass$/, () => literalValue(true)],
  [METHODS.equal, (left, right) => claim('==', left, right)],
  [METHODS.unequal, (left, right) => claim('!=', left, right)],
  [METHODS.throws, (value) => claim('throws', value)],
  [METHODS.doesNotThrow, (value) => not(claim('throws', value))],
  [METHODS.succeeds, (value) => claim('succeeds', value)],
  [METHODS.exists, (value) => claim('exists', value)],
  [METHODS.typed, (value) => claim('typeof', value)],
];

/** What counts assertions, or is one that takes no value to compare. */
const CALLS: EffectRules = [
  [/^<reject>\(\)$/, () => fails(true)],
  [/^<(context|resolve)>\(\)$/, readDone],
  [EXPECT.counting, () => ({ is: 'plan' })],
  [/^(<context>|tape?)\.plan\(\)$/, () => ({ is: 'plan' })],
  [EXPECT.failing, () => fails()],
  [/^fail\(\)$/, () => fails()],
  [
    /^sinon(\.createSandbox\(\))?\.assert\.(?!match)/,
    ({ name, parts }) => asserts(claim(/Order/.test(name) ? 'ordered' : 'called', ...parts)),
  ],
  [/^fast-check(\.fc)?\.assert\(\)$/, readProperty],
];

export function readAssertMethod(call: Symbolic, site: CallSite): Effect | undefined {
  if (call.is !== 'call' || call.origin === 'production') return undefined;
  return effectBy('path', CALLS, call, site) ?? readComparison(call);
}

function readComparison(call: Symbolic): Effect | undefined {
  const { path, parts } = call;
  const method = denoMethodOf(call) ?? assertMethodOf(path) ?? contextMethodOf(path);
  if (method === undefined) return undefined;
  const [first = literalValue(null), second] = parts;
  const claimed = claimBy(CLAIMS, method, first, second) ?? claim('matches', first, second);
  const isContext = ON_CONTEXT.test(path) && !path.includes('should');
  return asserts(path.includes('.not.') ? not(claimed) : claimed, isContext);
}

/** A property fails when its predicate gives false. The assertions inside it have been read already. */
function readProperty(call: Symbolic): Effect {
  const predicate = findIn(call, ({ name }) => /^(property|asyncProperty)$/.test(name))?.parts.at(-1);
  const result = predicate?.is === 'function' ? predicate.parts[0] : (predicate ?? call);
  const givesNothing =
    !result || (result.name === UNKNOWN && result.parts.length === 0) || /expect|assert/.test(result.path);
  return givesNothing ? INERT : asserts(claim('!=', result, literalValue(false)));
}

/** Deno's `assertEquals` gives `equals`. */
function denoMethodOf({ path, origin }: Symbolic): string | undefined {
  if (origin !== 'package' || !path.replace(DENO, '').includes('assert')) return undefined;
  return DENO.exec(path)?.[1]?.replace(/^./, (first) => first.toLowerCase());
}

/** `console.assert` fails nothing, and `assert.AssertionError` is a class. */
function assertMethodOf(path: string): string | undefined {
  const [whole, method = 'ok'] = ASSERT.exec(path) ?? [];
  return whole === undefined || path.startsWith('console.') || /^[A-Z]/.test(method) ? undefined : method;
}

function contextMethodOf(path: string): string | undefined {
  const method = ON_CONTEXT.exec(path)?.[1];
  if (method === undefined || NOT_ASSERTIONS.test(method)) return undefined;
  const isKnown = CLAIMS.some(([names]) => names.test(method));
  return isKnown || METHODS.other.test(method) ? method : undefined;
}

/** `done(error)` fails the test. A plain `done()` in a callback shows at least that the callback ran. */
function readDone({ parts, path }: Symbolic, { inCallback }: CallSite): Effect | undefined {
  const error = path.startsWith(CONTEXT) ? parts[0] : undefined;
  if (error?.is === 'call' && /Error$/.test(error.name)) return fails(true);
  if (error?.name === 'choice') return asserts(claim('matches', error.parts[0]), true);
  if (typeof error?.literal === 'string') return fails(true);
  return inCallback ? completes() : undefined;
}

// The checks of pytest, unittest and the standard library, beside the `assert` statement.
import type { Effect, CallSite } from '../../assertions/dialect.ts';
import {
  asserts,
  type EffectRules,
  completes,
  effectBy,
  fails,
  INERT,
  NO_MATCHER,
  SWALLOW,
} from '../../assertions/effects.ts';
import { SELF } from '../../assertions/terms.ts';
import { claim, keyword, not, positional, textOf, unknownValue, type Symbolic } from '../../assertions/values.ts';
import { EXPECTS_ERROR } from '../matchers.ts';
import { claimOfLibrary, claimOfMethod } from './unittest.ts';

const COVERS_FAILURES = /^(AssertionError|(Base)?Exception)$/;

const CALLS: EffectRules = [
  [EXPECTS_ERROR, readRaises],
  [/^pytest\.fail\(\)$/, () => fails(true)],
  [/^(contextlib\.nullcontext|does_not_raise)\(\)$/, () => asserts(not(claim('throws', unknownValue())))],
  [
    /^contextlib\.suppress\(\)$/,
    ({ parts }) => (parts.some(({ name }) => COVERS_FAILURES.test(name)) ? SWALLOW : undefined),
  ],
  [
    /^warnings\.(simplefilter|filterwarnings)\(\)$/,
    ({ parts }) => (textOf(parts[0]) === 'error' ? asserts(claim('succeeds', unknownValue())) : undefined),
  ],
  [/^(subprocess\.check_(call|output)|.*\.(raise_for_status|check_returncode))\(\)$/, completes],
  [/^subprocess\.run\(\)$/, (call) => (keyword(call, 'check')?.literal === true ? completes() : undefined)],
  [/^typing(_extensions)?\.assert_type\(\)$/, () => asserts(claim('typed'))],
  [/(^|\.)(no_)?(fn|re_)match_line\w*\(\)$/, (call) => asserts(claim('matches', call))],
  [/^<self>\.subTest\(\)$/, () => INERT],
  [/^(doctest\.|exec\(\)$)/, () => ({ is: 'unseen' })],
];

export function readCheck(value: Symbolic, site: CallSite): Effect | undefined {
  const { is, path, origin } = value;
  if (is !== 'call') return /^<self>\.assert\w+$/.test(path) ? NO_MATCHER : undefined;
  // In pytest's own repository these are production code.
  if (origin === 'production' && !/^pytest\.|match_line/.test(path)) return undefined;
  return effectBy('path', CALLS, value, site) ?? readMethod(value);
}

/** It is given a function to call, or else it has to open a `with` block. */
function readRaises(call: Symbolic, { discarded }: CallSite): Effect {
  const callable = positional(call)[/Regex|Message/.test(call.name) ? 2 : 1];
  return discarded && !callable ? NO_MATCHER : asserts(claim('throws', callable ?? unknownValue()));
}

/** unittest's methods, and functions such as `numpy.testing.assert_equal`. */
function readMethod(call: Symbolic): Effect | undefined {
  const { name, path, parts, origin } = call;
  const claimed = name !== 'fail' || path.startsWith(SELF) ? claimOfMethod(call) : undefined;
  if (claimed) return asserts(claimed);
  const borrowed = claimOfLibrary(call);
  if (borrowed) return asserts(borrowed);
  const isComparison = origin === 'package' && path.includes('.testing.assert_');
  return isComparison ? asserts(claim('matches', parts[0], parts[1])) : undefined;
}

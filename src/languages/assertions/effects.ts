// The pieces that each language's dialect is made of.
import type { Effect, CallSite } from './dialect.ts';
import { claim, literalValue, type Symbolic } from './values.ts';

export const asserts = (claimed: Symbolic, soft?: boolean): Effect => ({ is: 'assert', claim: claimed, soft });
export const fails = (soft?: boolean): Effect => asserts(literalValue(false), soft);
/** For a call that fails by itself when the code misbehaves. */
export const completes = (): Effect => asserts(claim('completes'));
export const INERT: Effect = { is: 'inert' };
export const NO_MATCHER: Effect = { is: 'hollow', why: 'no_matcher' };
export const SWALLOW: Effect = { is: 'swallow' };

/** What the calls that match each pattern do. */
export type EffectRules = [RegExp, (call: Symbolic, site: CallSite) => Effect | undefined][];

/** The first rule that matches decides. */
export function effectBy(key: 'name' | 'path', rules: EffectRules, call: Symbolic, site: CallSite): Effect | undefined {
  return rules.find(([pattern]) => pattern.test(call[key]))?.[1](call, site);
}

/** What the assertions of each name claim of their first two arguments. */
export type ClaimRules = [RegExp, (first: Symbolic, second: Symbolic | undefined) => Symbolic][];

export function claimBy(
  rules: ClaimRules,
  name: string,
  first: Symbolic,
  second: Symbolic | undefined,
): Symbolic | undefined {
  return rules.find(([names]) => names.test(name))?.[1](first, second);
}

// The pieces that each language's dialect is made of.
import type { Effect, Site } from './dialect.ts';
import { claim, literalValue, type Value } from './values.ts';

export const asserts = (claimed: Value, soft?: boolean): Effect => ({ is: 'assert', claim: claimed, soft });
export const fails = (soft?: boolean): Effect => asserts(literalValue(false), soft);
/** For a call that fails by itself when the code misbehaves. */
export const completes = (): Effect => asserts(claim('completes'));
export const INERT: Effect = { is: 'inert' };
export const NO_MATCHER: Effect = { is: 'hollow', why: 'no_matcher' };
export const SWALLOW: Effect = { is: 'swallow' };

/** What the calls that match each pattern do. */
export type CallRules = [RegExp, (call: Value, site: Site) => Effect | undefined][];

/** The first rule that matches decides. */
export function effectBy(key: 'name' | 'path', rules: CallRules, call: Value, site: Site): Effect | undefined {
  return rules.find(([pattern]) => pattern.test(call[key]))?.[1](call, site);
}

/** What the assertions of each name claim of their first two arguments. */
export type ClaimRules = [RegExp, (first: Value, second: Value | undefined) => Value][];

export function claimBy(rules: ClaimRules, name: string, first: Value, second: Value | undefined): Value | undefined {
  return rules.find(([names]) => names.test(name))?.[1](first, second);
}

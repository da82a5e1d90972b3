import { claimBy, type ClaimRules } from '../../assertions/effects.ts';
import { claim, literalValue, not, unknownValue, type Value } from '../../assertions/values.ts';

const NONE = literalValue(null);

const CLAIMS: ClaimRules = [
  [/^(assertTrue|assert_|failUnless)$/, (value) => value],
  [/^(assertFalse|failIf)$/, not],
  [
    /^assert(|Dict|List|Set|Tuple|Sequence|MultiLine|Count|Items|Almost)Equals?$/,
    (left, right) => claim('==', left, right),
  ],
  [/^assertNot(Almost)?Equals?$/, (left, right) => claim('!=', left, right)],
  [/^assertIs$/, (left, right) => claim('is', left, right)],
  [/^assertIsNot$/, (left, right) => not(claim('is', left, right))],
  [/^assertIsNone$/, (value) => claim('==', value, NONE)],
  [/^assertIsNotNone$/, (value) => claim('!=', value, NONE)],
  [/^assert(Not)?(IsInstance|IsSubclass|HasAttr)$/, (value) => claim('typeof', value)],
  [/^assertGreaterEqual$/, (left, right) => claim('>=', left, right)],
  [/^assertLessEqual$/, (left, right) => claim('<=', left, right)],
  [/^assert(Greater|Less|(Not)?(In|Regex(pMatches)?|StartsWith|EndsWith))$/, (left, right) => claim('in', left, right)],
  [/^assert(No)?Logs$/, () => claim('matches', unknownValue())],
  [/^fail$/, () => literalValue(false)],
];

/** Undefined for a method that `unittest.TestCase` does not have. */
export function claimOfMethod({ name, parts: [first = unknownValue(), second] }: Value): Value | undefined {
  return claimBy(CLAIMS, name, first, second);
}

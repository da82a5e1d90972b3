import { claimBy, type ClaimRules } from '../../assertions/effects.ts';
import { SELF } from '../../assertions/terms.ts';
import { claim, lineageOf, literalValue, not, unknownValue, type Symbolic } from '../../assertions/values.ts';

const NONE = literalValue(null);

/** A mixin has no base class to show where these come from. */
const DJANGO =
  /^assert((Not)?(Contains|InHTML)|Redirects|Template(Not)?Used|Form([sS]et)?Error|FieldOutput|(JSON|HTML|XML|URL|Query[sS]et)(Not)?Equal|NumQueries|Messages)$/;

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
export function claimOfMethod({ name, parts: [first = unknownValue(), second] }: Symbolic): Symbolic | undefined {
  return claimBy(CLAIMS, name, first, second);
}

/** For an `assert…` that the test's class inherits from a framework, or that pytest-django lends as a function. */
export function claimOfLibrary({ name, path, parts, of }: Symbolic): Symbolic | undefined {
  if (!/^assert[A-Z_\d]/.test(name)) return undefined;
  const type = of?.of?.name === SELF ? of.of.of : undefined;
  const isKnown = DJANGO.test(name) && (type !== undefined || path.startsWith('pytest_django.'));
  if (!isKnown && !(type && lineageOf(type).some(isFramework))) return undefined;
  const isComparison = isKnown && /Equal$|Contains$|InHTML$/.test(name);
  return claim('matches', ...(isComparison ? parts.slice(0, 2) : [...parts, unknownValue()]));
}

function isFramework({ origin, path }: Symbolic): boolean {
  return origin === 'package' && !/^(unittest|abc|typing)\b/.test(path);
}

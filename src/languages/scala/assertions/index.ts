// ScalaTest, MUnit, specs2, uTest, JUnit, ZIO Test and weaver.
import { type AssertionRules, type Effect, looksLikeCheck, type CallSite } from '../../assertions/dialect.ts';
import {
  asserts,
  type EffectRules,
  claimBy,
  type ClaimRules,
  effectBy,
  fails,
  INERT,
  NO_MATCHER,
  SWALLOW,
} from '../../assertions/effects.ts';
import { ROW } from '../../assertions/terms.ts';
import { chainOf, claim, not, rootOf, unknownValue, type Symbolic } from '../../assertions/values.ts';
import { folderOf } from '../../paths/segments.ts';
import { lowerFile } from './lower.ts';

const VERB = /^((should|must)(Be|Equal|Not|_?={2,3}|_!=)?|==>|====)$/;
/** These need another word before they check anything. */
const UNFINISHED = /^(be|not|have|contain|include|startWith|endWith|fullyMatch)$/;
const HARMLESS_PACKAGES =
  /^(scala|java|org\.(scalatest|specs2|junit|mockito|scalacheck)|munit|utest|zio|weaver|cats)\b/;

const CLAIMS: ClaimRules = [
  [/^assertFalse$/, not],
  [/^assert(Equals|NoDiff|Same|EqualsDouble|ArrayEquals)$/, (left, right) => claim('==', left, right)],
  [/^assertNotEquals$/, (left, right) => claim('!=', left, right)],
  [/^assertNotNull$/, (value) => claim('exists', value)],
  [/^(intercept(Message)?|assertThrows|thrownBy)$/, (body) => claim('throws', body)],
  [/^assert(Compiles|DoesNotCompile|TypeError)$/, () => claim('typed')],
  [/^verify(NoMoreInteractions|NoInteractions)?$/, (mock) => claim('called', mock)],
];

const CALLS: EffectRules = [
  [/^(assert|assertTrue|require|expect)$/, readAssert],
  [
    /^assertResult$/,
    ({ of, parts: [actual = unknownValue()] }) =>
      of?.is === 'call' ? asserts(claim('==', of.parts[0], actual)) : INERT,
  ],
  [/^fail$/, ({ of }) => (of?.is === 'root' ? fails() : undefined)],
  [/^expects$/, ({ of }) => asserts(claim('called', of?.of))],
  [/^Try$/, (_, { discarded }) => (discarded ? SWALLOW : undefined)],
  [/^(fromFile|readString|readAllLines)$/, ({ parts }) => ({ is: 'read', from: parts.slice(0, 1) })],
];

export const assertions: AssertionRules = {
  lower: lowerFile,
  effectOf: (value, site) => (value.is === 'call' ? (readSentence(value, site) ?? readCall(value, site)) : undefined),
  isHarmless(call) {
    const { name, origin } = rootOf(call);
    if (looksLikeCheck(call.name) && call.is === 'call') return false;
    return origin === 'global' || HARMLESS_PACKAGES.test(name) || /^(println|info|[A-Z]\w*)$/.test(name);
  },
  pure: /^(List|Seq|Vector|Some)\(\)$/,
  keepsEmpty: /^(List|Seq|Vector|Set|Map)$/,
  iterates: /^(foreach|map)$/,
  compiled: true,
  implicitImports: true,
  parameter: () => ROW,
  neighbours: (path, files) => files.inFolder(folderOf(path)).filter((file) => file.endsWith('.scala')),
  isPrivate: (name) => name === 'invokePrivate',
  checkedElsewhere: ({ node }) =>
    /\b(specs2|scalacheck\.Prop)\b/.test(node.tree.text) &&
    !/\bmust|\bshould/.test(node.childForFieldName('right')?.text ?? '')
      ? 'its result is its check'
      : undefined,
};

/** `x should not be empty` is a chain of calls that opens with the verb. */
function readSentence(call: Symbolic, { discarded }: CallSite): Effect | undefined {
  const calls = chainOf(call).filter(({ is }) => is === 'call');
  const at = calls.findIndex(({ name }) => VERB.test(name));
  const subject = calls[at]?.of?.of;
  if (!subject) return undefined;
  const object = call.parts[0] ?? unknownValue();
  if (object.is === 'root' && UNFINISHED.test(object.name)) return discarded ? NO_MATCHER : INERT;
  const words = calls.slice(0, at + 1).flatMap(({ name, parts }) => [name, parts[0]?.name ?? '']);
  if (words.some((word) => /^(thrownBy|throwAn?)$/.test(word))) {
    return asserts(subject.name === 'noException' ? not(claim('throws', object)) : claim('throws', object));
  }
  const claimed = claimOf(subject, call.name, object);
  return asserts(words.some((word) => /^not$|Not$|!=$/.test(word)) ? not(claimed) : claimed);
}

function claimOf(subject: Symbolic, word: string, object: Symbolic): Symbolic {
  const isWrapped = object.is === 'call' && /^(be|equal|beEqualTo)$/.test(object.name);
  const expected = (isWrapped ? object.parts[0] : object) ?? object;
  if (/^(an?|beAnInstanceOf)$/.test(expected.name) || /^an?$/.test(word)) return claim('typeof', subject);
  if (/^(defined|beSome)$/.test(expected.path)) return claim('exists', subject);
  if (/^(compile|typeCheck)$/.test(expected.path)) return claim('typed');
  return isWrapped || /Be$|Equal$|=|^be$|^equal$/.test(word)
    ? claim('==', subject, expected)
    : claim('matches', subject, expected);
}

function readCall(call: Symbolic, site: CallSite): Effect | undefined {
  if (call.origin === 'production') return undefined;
  const [first = unknownValue(), second] = call.parts;
  const claimed = claimBy(CLAIMS, call.name, first, second);
  return claimed ? asserts(claimed) : effectBy('name', CALLS, call, site);
}

/** JUnit's message may come first, and ZIO's `assert(value)(assertion)` takes two lists. */
function readAssert({ of, parts }: Symbolic): Effect {
  if (of?.is === 'call') return asserts(claim('matches', unknownValue()));
  return asserts(parts.find((part) => typeof part.literal !== 'string') ?? parts[0] ?? unknownValue());
}

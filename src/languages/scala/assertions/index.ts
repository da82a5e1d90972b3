// ScalaTest, MUnit, specs2, uTest, JUnit, ZIO Test and weaver.
import { asserts, type Dialect, type Effect, INERT, looksLikeCheck, type Site } from '../../assertions/dialect.ts';

import { chainOf, claim, literalValue, not, unknownValue, type Value } from '../../assertions/values.ts';
import { folderOf } from '../../paths/segments.ts';
import { lowerFile } from './lower.ts';

const VERB = /^((should|must)(Be|Equal|Not|_?={2,3}|_!=)?|==>|====)$/;
/** These need another word before they check anything. */
const UNFINISHED = /^(be|not|have|contain|include|startWith|endWith|fullyMatch)$/;
const HARMLESS_PACKAGES =
  /^(scala|java|org\.(scalatest|specs2|junit|mockito|scalacheck)|munit|utest|zio|weaver|cats)\b/;

export const dialect: Dialect = {
  lower: lowerFile,
  effectOf: (value, site) => (value.is === 'call' ? (readSentence(value, site) ?? readCall(value, site)) : undefined),
  isHarmless(call) {
    const { name, origin } = chainOf(call).at(-1) as Value;
    if (looksLikeCheck(call.name) && call.is === 'call') return false;
    return origin === 'global' || HARMLESS_PACKAGES.test(name) || /^(println|info|[A-Z]\w*)$/.test(name);
  },
  pure: /^(List|Seq|Vector|Some)\(\)$/,
  strictBooleans: true,
  parameter: () => '<row>',
  neighbours: (path, files) => files.inFolder(folderOf(path)).filter((file) => file.endsWith('.scala')),
  isPrivate: (name) => name === 'invokePrivate',
  checkedElsewhere: ({ node }) =>
    /\b(specs2|scalacheck\.Prop)\b/.test(node.tree.text) &&
    !/\bmust|\bshould/.test(node.childForFieldName('right')?.text ?? '')
      ? 'its result is its check'
      : undefined,
};

/** `x should not be empty` is a chain of calls that opens with the verb. */
function readSentence(call: Value, { discarded }: Site): Effect | undefined {
  const calls = chainOf(call).filter(({ is }) => is === 'call');
  const at = calls.findIndex(({ name }) => VERB.test(name));
  const subject = calls[at]?.of?.of;
  if (!subject) return undefined;
  const object = call.parts[0] ?? unknownValue();
  if (object.is === 'root' && UNFINISHED.test(object.name))
    return discarded ? { is: 'hollow', why: 'no_matcher' } : INERT;
  const words = calls.slice(0, at + 1).flatMap(({ name, parts }) => [name, parts[0]?.name ?? '']);
  if (words.some((word) => /^(thrownBy|throwAn?)$/.test(word))) {
    return asserts(subject.name === 'noException' ? not(claim('throws', object)) : claim('throws', object));
  }
  const claimed = claimOf(subject, call.name, object);
  return asserts(words.some((word) => /^not$|Not$|!=$/.test(word)) ? not(claimed) : claimed);
}

function claimOf(subject: Value, word: string, object: Value): Value {
  const isWrapped = object.is === 'call' && /^(be|equal|beEqualTo)$/.test(object.name);
  const expected = (isWrapped ? object.parts[0] : object) ?? object;
  if (/^(an?|beAnInstanceOf)$/.test(expected.name) || /^an?$/.test(word)) return claim('typeof', subject);
  if (/^(defined|beSome)$/.test(expected.path)) return claim('exists', subject);
  if (/^(compile|typeCheck)$/.test(expected.path)) return claim('typed');
  return isWrapped || /Be$|Equal$|=|^be$|^equal$/.test(word)
    ? claim('==', subject, expected)
    : claim('matches', subject, expected);
}

function readCall(call: Value, { discarded }: Site): Effect | undefined {
  const { name, parts, of, origin } = call;
  const [first = unknownValue(), second] = parts;
  if (origin === 'production') return undefined;
  if (/^(assert|assertTrue|require|expect)$/.test(name))
    return asserts(
      of?.is === 'call'
        ? claim('matches', unknownValue())
        : (parts.find((part) => typeof part.literal !== 'string') ?? first),
    );
  if (name === 'assertFalse') return asserts(not(first));
  if (/^assert(Equals|NoDiff|Same|EqualsDouble|ArrayEquals)$/.test(name)) return asserts(claim('==', first, second));
  if (name === 'assertNotEquals') return asserts(claim('!=', first, second));
  if (name === 'assertNotNull') return asserts(claim('exists', first));
  if (name === 'assertResult') return of?.is === 'call' ? asserts(claim('==', of.parts[0], first)) : INERT;
  if (/^(intercept(Message)?|assertThrows)$/.test(name)) return asserts(claim('throws', first));
  if (name === 'thrownBy') return asserts(claim('throws', first));
  if (/^assert(Compiles|DoesNotCompile|TypeError)$/.test(name)) return asserts(claim('typed'));
  if (name === 'fail' && of?.is === 'root') return asserts(literalValue(false));
  if (/^verify(NoMoreInteractions|NoInteractions)?$|^expects$/.test(name))
    return asserts(claim('called', name === 'expects' ? of?.of : first));
  if (name === 'Try' && discarded) return { is: 'swallow' };
  return /^(fromFile|readString|readAllLines)$/.test(name) ? { is: 'read', from: [first] } : undefined;
}

// What the test libraries call their assertions. The gate and `heal vet` both take the names from here.

const oneOf = (names: string, flags = ''): RegExp => new RegExp(`^(${names})$`, flags);

const FORMS = 'soft|poll|element';
const COUNTS = 'assertions|hasAssertions';
const FAILS = 'fail|unreachable';
const TRUTHY = 'ok|truthy';
const FALSY = 'notOk|falsy';
const EQUAL = '(deep|strict|loose)*(equals?|same)';
const LIKE = 'match|snapshot|like|regex|has';
const THROWS = 'throws|rejects';
const DOES_NOT_THROW = 'doesNotThrow|doesNotReject';

export const EXPECT = {
  /** The path of a call that opens a chain. */
  opening: new RegExp(String.raw`(^|\.)expect(Async)?(\.(extend|configure)\(\))*(\.(${FORMS}))?\(\)$`),
  form: oneOf(FORMS),
  /** Its own methods that check something. */
  own: oneOf(`${COUNTS}|${FAILS}`),
  counting: new RegExp(String.raw`(^|\.)expect\.(${COUNTS})\(\)$`),
  failing: new RegExp(String.raw`(^|\.)expect\.(${FAILS})\(\)$`),
};

export const CHAI_PROPERTY =
  /^(ok|true|false|null|undefined|NaN|exists?|empty|arguments|extensible|sealed|frozen|finite|called\w*|notCalled|fulfilled|rejected|json|html|text|redirect)$/;

export const JEST_MATCHER = /^to[A-Z]/;

export const TYPE_CHECK = /(^|\.)(expectTypeOf|assertType|expectType|expectError|expect(Not)?Assignable)\(\)/;

export const OPERATORS: [RegExp, string][] = [
  [/^(toBe|toEqual|toStrictEqual|equals?|eql?s?|exactly)$/, '=='],
  [/^(toBeGreaterThan|above|gt|greaterThan)$/, '>'],
  [/^(toBeGreaterThanOrEqual|least|gte)$/, '>='],
  [/^(toBeLessThan|below|lt|lessThan)$/, '<'],
  [/^(toBeLessThanOrEqual|most|lte)$/, '<='],
  [/^(toBeDefined|exists?)$/, 'exists'],
  [
    /^(toBeInstanceOf|toBeTypeOf|toBe(Function|Object|Array|String|Number|Boolean)|an?|instance[oO]f|respondTo)$/,
    'typeof',
  ],
  [/^(toThrow\w*|throws?|Throw|rejected(With)?|toBeRejected\w*)$/, 'throws'],
  [/^(toHaveBeenCalled(Before|After)|called(Immediately)?(Before|After))$/, 'ordered'],
  [
    /^(to(HaveBeen|Be)(Last|Nth)?Called\w*|to(Have)?(Last|Nth)?(Return|Resolved)\w*|(last|nth)CalledWith|(not)?[cC]all(ed\w*|Count))$/,
    'called',
  ],
];

/** The methods of `assert` and of a test's context, by what they claim. */
export const METHODS = {
  truthy: oneOf(`${TRUTHY}|assert|isOk`),
  falsy: oneOf(`${FALSY}|isNotOk`),
  true: oneOf('true|isTrue'),
  false: oneOf('false|isFalse'),
  fails: oneOf(FAILS),
  equal: oneOf('is|(deep)?(strict|loose)?(deep)?equals?|(strict)?same', 'i'),
  unequal: oneOf(`not|isNot|not${EQUAL}|strictNotSame`, 'i'),
  throws: oneOf(`${THROWS}|throwsAsync|isRejected`),
  doesNotThrow: oneOf(`${DOES_NOT_THROW}|notThrows|notThrowsAsync|resolves`),
  succeeds: oneOf('ifError|ifErr|error'),
  exists: oneOf('exists?|isDefined|isNotNull|property'),
  typed: oneOf('type|typeOf|instanceOf|instance|is(Function|Object|Array|String|Number|Boolean)'),
  /** A part of the name of any other method of a context that checks something. */
  other: new RegExp(`${LIKE}|same|equal|emits|verifySteps|throw`, 'i'),
};

/** The calls that are assertions by their spelling alone: node:assert's functions, and the methods of `t`. */
export const PLAIN_ASSERTIONS = [
  /^((chai|sinon|t|QUnit)\.)?assert(\.|$)/,
  oneOf(`ok|(not)?(deep)?(strict)?equal|${THROWS}|${DOES_NOT_THROW}|doesNotMatch|ifError`, 'i'),
  oneOf(
    String.raw`t\.(is|not|true|false|plan|error|${TRUTHY}|${FALSY}|${LIKE}|(not)?(throws\w*|rejects|${EQUAL}))`,
    'i',
  ),
];

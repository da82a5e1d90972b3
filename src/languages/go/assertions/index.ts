import type { AssertionRules, Effect, CallSite } from '../../assertions/dialect.ts';
import {
  asserts,
  type EffectRules,
  claimBy,
  type ClaimRules,
  effectBy,
  fails,
  INERT,
} from '../../assertions/effects.ts';
import { CONTEXT } from '../../assertions/terms.ts';
import { claim, literalValue, not, rootOf, unknownValue, type Symbolic } from '../../assertions/values.ts';
import { folderOf } from '../../paths/segments.ts';
import { lowering } from './lower.ts';

const ASSERTION_PACKAGE = /\/(assert|require)(\.New\(\))*\.(?!New\()\w+\(\)$/;

const CLAIMS: ClaimRules = [
  [/^(True|Assert|Check)f?$/, (value) => value],
  [/^Falsef?$/, not],
  [/^(Equal(Values)?|Exactly|Same|DeepEqual|JSONEq|ElementsMatch)f?$/, (left, right) => claim('==', left, right)],
  [/^NotEqualf?$/, (left, right) => claim('!=', left, right)],
  [/^GreaterOrEqualf?$/, (left, right) => claim('>=', left, right)],
  [/^(NoError|NilError)f?$/, (value) => claim('succeeds', value)],
  [/^(Error\w*|EqualErrorf?)$/, (value) => not(claim('succeeds', value))],
  [/^(NotNil|NotEmpty|NotZero)f?$/, (value) => claim('exists', value)],
  [/^(IsType|Implements)f?$/, (_, value) => claim('typeof', value)],
  [/^Panics/, (value, second) => claim('throws', second?.is === 'function' ? second : value)],
  [/^NotPanicsf?$/, (value) => not(claim('throws', value))],
  [/^Fail/, () => literalValue(false)],
];

const CALLS: EffectRules = [
  [/^os\.Exit\(\)$/, () => fails(true)],
  [/^(os|io\/ioutil)\.(ReadFile|Open)\(\)$/, ({ parts }) => ({ is: 'read', from: parts.slice(0, 1) })],
  [
    /^(reflect\.DeepEqual|(bytes|slices|maps|.*\/cmp)\.Equal)\(\)$/,
    ({ parts: [left, right] }) => ({ is: 'inert', gives: claim('==', left, right) }),
  ],
  [/\/(assert|require)(\.New\(\))+$|gomock\.NewController\(\)$/, () => INERT],
  // Naming a subtest after a row does not change the row.
  [/^<context>\.Run\(\)$/, ({ parts }) => (parts[1]?.is === 'function' ? INERT : undefined)],
];

export const assertions: AssertionRules = {
  lower: lowering.file,
  effectOf: (value, site) => (value.is === 'call' ? readCall(value, site) : undefined),
  isHarmless(call) {
    const { name, origin } = rootOf(call);
    return origin === 'global' || !/^[^/]*\./.test(name);
  },
  pure: /^(len|string|int|int64|float64|strings\.\w+|fmt\.Sprintf?)\(\)$/,
  keepsEmpty: /^len$/,
  compiled: true,
  implicitImports: true,
  parameter: () => CONTEXT,
  checkedElsewhere: ({ node }) => (/\bvar _ \S+ = /.test(node.text) ? 'the compiler checks it' : undefined),
  neighbours: (path, files) => files.inFolder(folderOf(path)).filter((file) => file.endsWith('_test.go')),
};

function readCall(call: Symbolic, site: CallSite): Effect | undefined {
  const { name, path, of, origin } = call;
  const isOnTest = /^(<context>|t|T|tb|TB|log)$/.test(of?.of?.name ?? '') && origin !== 'production';
  if (isOnTest && /^(Error|Fatal|Fail)(f|Now|ln)?$/.test(name)) return fails(true);
  if (/^(Assert(Expectations|(Not)?Called|NumberOfCalls)|EXPECT)$/.test(name))
    return asserts(claim('called', of?.of), true);
  const isAssertion = origin === 'package' && ASSERTION_PACKAGE.test(path);
  return isAssertion ? readAssertion(call) : effectBy('path', CALLS, call, site);
}

function readAssertion({ name, parts }: Symbolic): Effect {
  const [first = unknownValue(), second] = parts.filter((part) => part.name !== CONTEXT);
  return asserts(claimBy(CLAIMS, name, first, second) ?? claim('matches', first, second), true);
}

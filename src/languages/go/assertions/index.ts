import { asserts, type Dialect, type Effect } from '../../assertions/dialect.ts';
import { CONTEXT } from '../../assertions/terms.ts';
import { chainOf, claim, literalValue, not, unknownValue, type Value } from '../../assertions/values.ts';
import { folderOf } from '../../paths/segments.ts';
import { lowerFile } from './lower.ts';

const ASSERTION_PACKAGE = /\/(assert|require)(\.New\(\))?\.(?!New\()\w+\(\)$/;

const CLAIMS: [RegExp, (first: Value, second: Value | undefined) => Value][] = [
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

export const dialect: Dialect = {
  lower: lowerFile,
  effectOf: (value) => (value.is === 'call' ? readCall(value) : undefined),
  isHarmless(call) {
    const { name, origin } = chainOf(call).at(-1) as Value;
    return origin === 'global' || !/^[^/]*\./.test(name);
  },
  pure: /^(len|string|int|int64|float64|strings\.\w+|fmt\.Sprintf?)\(\)$/,
  strictBooleans: true,
  parameter: () => CONTEXT,
  checkedElsewhere: ({ node }) => (/\bvar _ \S+ = /.test(node.text) ? 'the compiler checks it' : undefined),
  neighbours: (path, files) => files.inFolder(folderOf(path)).filter((file) => file.endsWith('_test.go')),
};

function readCall(call: Value): Effect | undefined {
  const { name, path, of } = call;
  const parts = call.parts.filter((part) => part.name !== CONTEXT);
  const [first = unknownValue(), second] = parts;
  const isOnTest = /^(<context>|t|T|tb|TB|log)$/.test(of?.of?.name ?? '') && call.origin !== 'production';
  if ((isOnTest && /^(Error|Fatal|Fail)(f|Now|ln)?$/.test(name)) || path === 'os.Exit()')
    return asserts(literalValue(false), true);
  if (/^(Assert(Expectations|(Not)?Called|NumberOfCalls)|EXPECT)$/.test(name))
    return asserts(claim('called', of?.of), true);
  if (/^(os|io\/ioutil)\.(ReadFile|Open)\(\)$/.test(path)) return { is: 'read', from: [first] };
  if (/^(reflect\.DeepEqual|(bytes|slices|maps|.*\/cmp)\.Equal)\(\)$/.test(path))
    return { is: 'inert', gives: claim('==', first, second) };
  if (/\/(assert|require)\.New\(\)$|gomock\.NewController\(\)$/.test(path)) return { is: 'inert' };
  if (call.origin !== 'package' || !ASSERTION_PACKAGE.test(path)) return undefined;
  return asserts(
    CLAIMS.find(([names]) => names.test(name))?.[1](first, second) ?? claim('matches', first, second),
    true,
  );
}

import { isBuiltin } from 'node:module';
import type { AssertionRules } from '../../assertions/dialect.ts';
import { CONTEXT, ROW } from '../../assertions/terms.ts';
import { rootOf } from '../../assertions/values.ts';
import { isCallRecord, readDouble } from './doubles.ts';
import { lowerFile } from './lower.ts';
import { readMatcher } from './matchers.ts';
import { NOT_ASSERTIONS, readAssertMethod } from './methods.ts';
import { sends } from './requests.ts';
import { readText } from './source-text.ts';
import { columnOf } from './tables.ts';
import { readWait } from './waits.ts';

const HARMLESS_PACKAGES =
  /^(vitest|@jest\/globals|@playwright\/test|playwright.*|sinon|supertest|chai|ava|tape?|mocha|bun:test|react(-dom.*)?|vue|@vue\/test-utils|@testing-library\/.+|lodash.*|express|fs-extra|rimraf|axios|nock|msw.*|after)$/;
const HARMLESS_GLOBALS =
  /^(vi|jest|jasmine|expect|test|it|describe|(before|after)(Each|All)?|require|window|document|this|cy|localStorage|import\.meta)$/;
const BUILT_IN_TYPES = [Array, String, Number, Map, Set, Promise, RegExp, Date, Function];
const TYPE_TEST =
  /@ts-expect-error|\$ExpectType|\bexpectTypeOf\b|\btype\s+\w+\s*=\s*(\[\s*)?(Expect|Assert|IsExact|Equal)\w*</;

export const assertions: AssertionRules = {
  lower: lowerFile,
  effectOf: (value, site) =>
    readMatcher(value, site) ??
    readAssertMethod(value, site) ??
    readDouble(value, site) ??
    (value.is === 'call' ? (readText(value, site) ?? readWait(value, site)) : undefined),
  isHarmless(call) {
    const { name, origin } = rootOf(call);
    if (name === CONTEXT) return NOT_ASSERTIONS.test(call.name);
    if (origin === 'global') return name in globalThis || HARMLESS_GLOBALS.test(name);
    return origin === 'package' && (isBuiltin(name) || HARMLESS_PACKAGES.test(name));
  },
  isCallRecord,
  sends,
  isBuiltInMethod: (name) => BUILT_IN_TYPES.some(({ prototype }) => name in prototype),
  pure: /^(String|Number|Boolean|Math\.(?!random)\w+|JSON\.\w+|Object\.(keys|values|entries)|Array\.isArray|Promise\.resolve|\.(to(Upper|Lower)Case|trim|includes|join|split|slice|concat|indexOf|(starts|ends)With|toString))\(\)$/,
  keepsEmpty: /^(Object\.(keys|values|entries)|Array\.from|Map|Set|\.(keys|values|entries|map|filter|slice))$/,
  iterates: /^(forEach|map)$/,
  callsThrough: 'exec',
  column: columnOf,
  parameter: (test, position) =>
    position > 0 || /\.(each|for|prop)\b/.test(test.node.childForFieldName('function')?.text ?? '') ? ROW : CONTEXT,
  hooks: { before: /(^|\.)before(Each|All)?$|^(vi|jest)\.mock$/, after: /(^|\.)afterEach$/ },
  isPrivate: (name, source) =>
    /^_(?!id$|_proto__$|_typename$|_esModule$)./.test(name) ||
    (/^\w+$/.test(name) &&
      new RegExp(`\\b(private|protected)\\s+((static|readonly|async|get|override)\\s+)*${name}\\b`).test(source())),
  checkedElsewhere: ({ node }) => (TYPE_TEST.test(node.text) ? 'the compiler checks it' : undefined),
};

import { isBuiltin } from 'node:module';
import { asserts, type Dialect, type Effect, INERT, type Site } from '../../assertions/dialect.ts';
import { childrenOf, CONTEXT, type Term } from '../../assertions/terms.ts';
import { chainOf, claim, findIn, textOf, unknownValue, type Value } from '../../assertions/values.ts';
import { isCallRecord, readDouble } from './doubles.ts';
import { lowerFile } from './lower.ts';
import { readMatcher } from './matchers.ts';
import { NOT_ASSERTIONS, readAssertMethod } from './methods.ts';

const HARMLESS_PACKAGES =
  /^(vitest|@jest\/globals|@playwright\/test|playwright.*|sinon|supertest|chai|ava|tape?|mocha|bun:test|react(-dom.*)?|vue|@vue\/test-utils|@testing-library\/.+|lodash.*|express|fs-extra|rimraf|axios|nock|msw.*|after)$/;
const HARMLESS_GLOBALS =
  /^(vi|jest|jasmine|expect|test|it|describe|(before|after)(Each|All)?|require|window|document|this|cy|localStorage|import\.meta)$/;
const TYPE_TEST =
  /@ts-expect-error|\$ExpectType|\bexpectTypeOf\b|\btype\s+\w+\s*=\s*(\[\s*)?(Expect|Assert|IsExact|Equal)\w*</;
const SEARCH = /^\s*(git )?(grep|rg|cat|sed|awk)\b/;

export const dialect: Dialect = {
  lower: lowerFile,
  effectOf: (value, site) =>
    readMatcher(value, site) ??
    readAssertMethod(value, site) ??
    readDouble(value, site) ??
    (value.is === 'call' ? (readText(value, site) ?? readOther(value, site)) : undefined),
  isHarmless(call) {
    const { name, origin } = chainOf(call).at(-1) as Value;
    if (name === CONTEXT) return NOT_ASSERTIONS.test(call.name);
    if (origin === 'global') return name in globalThis || HARMLESS_GLOBALS.test(name);
    return origin === 'package' && (isBuiltin(name) || HARMLESS_PACKAGES.test(name));
  },
  isCallRecord,
  pure: /^(String|Number|Boolean|Math\.(?!random)\w+|JSON\.\w+|Object\.(keys|values|entries)|Array\.isArray|Promise\.resolve|\.(to(Upper|Lower)Case|trim|includes|join|split|slice|concat|indexOf|(starts|ends)With|toString))\(\)$/,
  parameter: (test, position) =>
    position > 0 || /\.(each|for|prop)\b/.test(test.node.childForFieldName('function')?.text ?? '')
      ? '<row>'
      : '<context>',
  hooks: { before: /(^|\.)before(Each|All)?$|^(vi|jest)\.mock$/, after: /(^|\.)afterEach$/ },
  isPrivate: (name, source) =>
    /^_(?!id$|_proto__$|_typename$|_esModule$)./.test(name) ||
    (/^\w+$/.test(name) &&
      new RegExp(`\\b(private|protected)\\s+((static|readonly|async|get|override)\\s+)*${name}\\b`).test(source())),
  checkedElsewhere: ({ node }) => (TYPE_TEST.test(node.text) ? 'the compiler checks it' : undefined),
};

function readText(call: Value, site: Site): Effect | undefined {
  const { name, parts, of, origin } = call;
  const [first] = parts;
  if (origin !== 'production' && first) {
    if (/^read(Text)?File(Sync)?$/.test(name) || call.path === 'Bun.file()') return { is: 'read', from: [first] };
    const command = textOf(first) ?? textOf(first.parts[0]) ?? '';
    if (/^(exec|spawn)/.test(name) && SEARCH.test(command))
      return { is: 'read', from: parts.slice(0, 2), checks: site.discarded && /^exec(File)?Sync$/.test(name) };
  }
  const printed =
    call.path === 'String()' || /toString\.call\(\)$/.test(call.path)
      ? first
      : name === 'toString'
        ? of?.of
        : undefined;
  return printed && !call.path.startsWith('Object.') && isProductionFunction(printed, site)
    ? { is: 'source' }
    : undefined;
}

function isProductionFunction({ is, name, file, path }: Value, site: Site): boolean {
  if (is !== 'member' || file === undefined || path.includes('()') || !/^\w+$/.test(name)) return false;
  const declaration = `\\b(function\\s*\\*?|class)\\s*${name}\\b|\\b${name}\\s*=\\s*(async\\s*)?(function\\b|(\\([^)]*\\)|\\w+)[^=;\\n]*=>)`;
  return path.includes('.prototype.') || new RegExp(declaration).test(site.read(file) ?? '');
}

/** Calls that fail by themselves when the code misbehaves. */
function readOther(call: Value, site: Site): Effect | undefined {
  const { name, parts, path, origin, of } = call;
  const receiver = of?.of;
  if (name === 'expect' && receiver)
    return asserts(claim('matches', unknownValue(receiver), ...parts), parts.some(isDone));
  if (name === 'catch' && parts[0]?.routine && onlyLogs(parts[0].routine)) return { is: 'swallow' };
  const isAwaited = parts.some((part) => findIn(part, isDone, ({ is }) => is !== 'collection'));
  if (isAwaited)
    return /^(set(Timeout|Immediate)|nextTick|queueMicrotask|requestAnimationFrame)$/.test(name) ||
      path.startsWith('supertest')
      ? INERT
      : asserts(claim('completes'));
  if (origin === 'production') return undefined;
  if (/^cy\..*\.(should|and|contains)\(\)$|^cy\.contains\(\)$/.test(path))
    return asserts(claim('matches', unknownValue()));
  if (/^(get|find)(All)?By[A-Z]/.test(name) && /testing-library|^screen/.test(path)) return asserts(claim('completes'));
  if (
    /^waitFor(Selector|URL|Function|Response|Request|Event)$|^waitUntil$/.test(name) ||
    (name === 'waitFor' && parts[0]?.is !== 'function')
  )
    return asserts(claim('completes'));
  if (/^(exec(File)?Sync|execa\w*)$/.test(name) || (of?.name === 'promisify' && /^exec/.test(of.parts[0]?.name ?? '')))
    return asserts(claim('completes'));
  if (/^(sinon\..*\.verify|nock\(.*\.done)\(\)$/.test(path)) return asserts(claim('called', receiver));
  return path === 'Promise.allSettled()' && site.discarded ? { is: 'swallow' } : undefined;
}

function isDone({ path }: Value): boolean {
  return path === CONTEXT || path === '<resolve>';
}

function onlyLogs(term: Term | undefined): boolean {
  if (term?.is === 'call')
    return term.callee.is === 'member' && term.callee.of.is === 'name' && term.callee.of.name === 'console';
  if (term?.is === 'exit' && term.how === 'throw') return false;
  return (
    !term || (term.is !== 'assign' && term.is !== 'store' && term.is !== 'name' && childrenOf(term).every(onlyLogs))
  );
}

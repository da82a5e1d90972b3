// Whether the calls that a double recorded are something that the code sent.
import { isOwnDouble, type Run } from './run.ts';
import { chainOf, findIn, type Symbolic } from './values.ts';

/** How the calls get out: through a spy that the code is given, in an order, to a log or the like, or through a patch. */
export type Observable = 'argument' | 'order' | 'output' | 'boundary';

const OUTPUT =
  /(^|[.:])(console|stdout|stderr|print|logger|log|warn(ings)?|exit|fetch|axios|requests|httpx|urllib|socket|subprocess|child_process|fs|os|webbrowser)(\.|$)/;

export function isCallRecord({ dialect, doubles }: Run, value: Symbolic): boolean {
  if (value.is !== 'member') return false;
  const isOnDouble = chainOf(value).some(({ key }) => doubles.has(key));
  return dialect.isCallRecord?.(value, isOnDouble) === true;
}

/** Like `spy.mockClear()` or `len(spy.mock_calls)`: it works on a double or its record, and runs none of the code. */
export function isAboutDouble(run: Run, call: Symbolic): boolean {
  const isOnDouble = chainOf(call)
    .slice(call.is === 'call' ? 2 : 1)
    .some(({ is, key }) => is !== 'root' && run.doubles.has(key));
  return isOnDouble || findIn(call, (part) => isCallRecord(run, part)) !== undefined;
}

/** Undefined when the record holds only the test's own calls, or none. `record` is that, or a claim about the double. */
export function observableOf(run: Run, record: Symbolic): Observable | undefined {
  const chain = chainOf(record.is === 'operation' ? (record.parts[0] ?? record) : record);
  if (isEcho(run, chain, record.name === 'called' ? record.parts.slice(1) : [])) return undefined;
  if (record.name === 'ordered' || /CallOrder/.test(record.path)) return isApart(run, chain) ? undefined : 'order';
  if (isHandedToCode(run, chain)) return 'argument';
  if (isApart(run, chain)) return undefined;
  if (chain.some(({ path }) => OUTPUT.test(path))) return 'output';
  const patchedAt = chain.flatMap(({ key }) => run.doubles.get(key)?.since ?? []);
  return patchedAt.every((since) => hasCallSince(run, since)) ? 'boundary' : undefined;
}

/** The test called the double itself: with the very arguments that it expects, or with none of the code run after. */
function isEcho(run: Run, chain: Symbolic[], expected: Symbolic[]): boolean {
  const spy = chain.find((link) => !link.path.endsWith('.mock') && !isCallRecord(run, link)) ?? chain[0];
  const own = spy && run.ownCalls.get(spy.key);
  if (!own) return false;
  if (expected.length > 0 && areAlike(own.call.parts, expected)) return true;
  return !hasCallSince(run, own.since, (call) => call !== own.call && !isLibraryAlone(run, call));
}

function areAlike(left: Symbolic[], right: Symbolic[]): boolean {
  const isAlike = (one: Symbolic, other: Symbolic | undefined): boolean => {
    if (one.is !== other?.is || one.key === other.key) return one.key === other?.key;
    if (one.is === 'literal') return one.literal === other.literal;
    return one.is === 'collection' && String(one.keys) === String(other.keys) && areAlike(one.parts, other.parts);
  };
  return left.length === right.length && left.every((one, at) => isAlike(one, right[at]));
}

/** Like `JSON.stringify(1)` or `expect.any(String)`: a known library's, and given nothing of the code's. */
function isLibraryAlone({ dialect }: Run, call: Symbolic): boolean {
  return dialect.isHarmless(call) && !findIn(call, ({ origin, is }) => origin === 'production' || is === 'function');
}

/** One that may have run the code. `since` counts the calls that were made before. */
function hasCallSince(run: Run, since: number, counts: (call: Symbolic) => boolean = () => true): boolean {
  return run.calls.some((call, at) => at >= since && counts(call) && !isAboutDouble(run, call));
}

/** The test made it, or the object that it is on, and put it nowhere that the code could find it. */
function isApart(run: Run, chain: Symbolic[]): boolean {
  if (chain.some(({ key }) => run.handed.has(key))) return false;
  return chain.some((link) => isOwnDouble(run, link) || (link.is === 'collection' && !link.varies));
}

function isHandedToCode({ handed, doubles }: Run, chain: Symbolic[]): boolean {
  if (chain.some(({ key, is, origin }) => (is !== 'root' || origin === 'local') && handed.has(key))) return true;
  // It is not seen who gets a spy that a hook made. Unless a module is mocked, it has no other way to the code.
  const mocksModules = [...doubles.keys()].some((key) => !key.startsWith('#'));
  return !mocksModules && chain.some(({ key }) => doubles.get(key)?.isShared);
}

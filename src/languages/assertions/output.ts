// Whether the calls that a double recorded are something that the code sent.
import { isOwnDouble, type Run } from './run.ts';
import { chainOf, findIn, type Value } from './values.ts';

/** How the calls get out: through a spy that the code is given, in an order, to a log or the like, or through a patch. */
export type Observable = 'argument' | 'order' | 'output' | 'boundary';

const OUTPUT =
  /(^|[.:])(console|stdout|stderr|print|logger|log|warn(ings)?|exit|fetch|axios|requests|httpx|urllib|socket|subprocess|child_process|fs|os|webbrowser)(\.|$)/;

export function isCallRecord({ dialect, doubles }: Run, value: Value): boolean {
  if (value.is !== 'member') return false;
  const isOnDouble = chainOf(value).some(({ key }) => doubles.has(key));
  return dialect.isCallRecord?.(value, isOnDouble) === true;
}

/** Like `spy.mockClear()` or `len(spy.mock_calls)`: it works on a double or its record, and runs none of the code. */
export function isAboutDouble(run: Run, call: Value): boolean {
  const isOnDouble = chainOf(call)
    .slice(call.is === 'call' ? 2 : 1)
    .some(({ is, key }) => is !== 'root' && run.doubles.has(key));
  return isOnDouble || findIn(call, (part) => isCallRecord(run, part)) !== undefined;
}

/** Undefined when the record holds only the test's own calls, or none. `record` is that, or a claim about the double. */
export function observableOf(run: Run, record: Value): Observable | undefined {
  const chain = chainOf(record.is === 'operation' ? (record.parts[0] ?? record) : record);
  if (isEcho(run, chain)) return undefined;
  if (record.name === 'ordered' || /CallOrder/.test(record.path)) return isApart(run, chain) ? undefined : 'order';
  if (isHandedToCode(run, chain)) return 'argument';
  if (isApart(run, chain)) return undefined;
  if (chain.some(({ path }) => OUTPUT.test(path))) return 'output';
  return chain.every(({ key }) => mayHaveRunCode(run, run.doubles.get(key)?.since)) ? 'boundary' : undefined;
}

/** The test called the double itself, and ran nothing after that. */
function isEcho(run: Run, chain: Value[]): boolean {
  // Calling a mocked class only fetches the object whose calls are in question.
  const made = chain.findIndex(({ is }) => is === 'call');
  const own = made < 0 ? chain : chain.slice(0, made + 1);
  return own.some(({ key }) => !mayHaveRunCode(run, run.calledByTest.get(key)));
}

/** `since` counts the calls that were made before. Without it, nothing is known. */
function mayHaveRunCode(run: Run, since: number | undefined): boolean {
  if (since === undefined) return true;
  return run.calls.some((call, at) => at >= since && !run.doubles.has(call.of?.key ?? '') && !isAboutDouble(run, call));
}

/** The test made it, or the object that it is on, and put it nowhere that the code could find it. */
function isApart(run: Run, chain: Value[]): boolean {
  if (chain.some(({ key }) => run.handed.has(key))) return false;
  return chain.some((link) => isOwnDouble(run, link) || (link.is === 'collection' && !link.varies));
}

function isHandedToCode({ handed, doubles }: Run, chain: Value[]): boolean {
  if (chain.some(({ key, is, origin }) => (is !== 'root' || origin === 'local') && handed.has(key))) return true;
  // It is not seen who gets a spy that a hook made. Unless a module is mocked, it has no other way to the code.
  const mocksModules = [...doubles.keys()].some((key) => !key.startsWith('#'));
  return !mocksModules && chain.some(({ key }) => doubles.get(key)?.isShared);
}

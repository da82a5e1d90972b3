// Lets one process run tests many times: what a run did to the modules, globals and built-ins is undone after it.
import Module, { createRequire } from 'node:module';

/** Those that tests and their libraries are known to patch. */
const BUILT_INS = ['assert', 'child_process', 'crypto', 'dns', 'fs', 'http', 'https', 'net', 'os', 'path', 'timers'];
/** They are up to Node, which opens some only when they are first used. */
const STREAMS = /^(Pipe|TTY)Wrap$/;

type Properties = Map<string | symbol, PropertyDescriptor>;

/** The function that is returned puts the process and `more` back as they are now. It gives false if it could not. */
export function checkpoint(more: unknown[]): () => boolean {
  const load = createRequire(process.execPath);
  const globals = [...propertiesOf(globalThis).values()].map(({ value }) => value as unknown);
  const modules = [Module, load.cache, load('module')._extensions, ...BUILT_INS.map((name) => load(name))];
  const objects = [globalThis, process, process.env, ...globals, ...modules, ...more]
    .flatMap((value: unknown) => (typeof value === 'function' ? [value, value.prototype as unknown] : [value]))
    .filter((value): value is object => Object(value) === value);
  const saved = new Map(objects.map((object) => [object, propertiesOf(object)]));
  const listeners = new Set(listenersOfProcess().map(([, listener]) => listener));
  const [folder, pending] = [process.cwd(), pendingWork()];
  return () => {
    for (const [event, listener] of listenersOfProcess()) if (!listeners.has(listener)) process.off(event, listener);
    const restored = [...saved].map(([object, properties]) => restore(object, properties));
    process.chdir(folder);
    return restored.every(Boolean) && pendingWork() <= pending;
  };
}

function propertiesOf(object: object): Properties {
  return new Map(Reflect.ownKeys(object).map((key) => [key, Reflect.getOwnPropertyDescriptor(object, key) ?? {}]));
}

function restore(object: object, properties: Properties): boolean {
  const now = propertiesOf(object);
  const added = [...now.keys()].filter((key) => !properties.has(key));
  const altered = [...properties].filter(([key, old]) => !isSame(old, now.get(key)));
  return (
    added.every((key) => Reflect.deleteProperty(object, key)) &&
    altered.every(([key, old]) => Reflect.defineProperty(object, key, old))
  );
}

function isSame(old: PropertyDescriptor, now: PropertyDescriptor | undefined): boolean {
  return now !== undefined && Object.is(old.value, now.value) && old.get === now.get && old.set === now.set;
}

function listenersOfProcess(): [string | symbol, () => void][] {
  const emitter: NodeJS.EventEmitter = process;
  return emitter
    .eventNames()
    .flatMap((event) =>
      emitter.listeners(event).map((listener): [typeof event, () => void] => [event, listener as () => void]),
    );
}

/** Timers, sockets and the like, which would go on into the next run. */
function pendingWork(): number {
  return process.getActiveResourcesInfo().filter((kind) => !STREAMS.test(kind)).length;
}

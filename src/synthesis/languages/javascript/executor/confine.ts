// Node's permission model denies writes and child processes, but not sockets. These stubs deny those too,
// and tell a case that reached outside from one that merely failed. They guard against accidents only.
import { createRequire, syncBuiltinESMExports } from 'node:module';
import path from 'node:path';
import { Readable } from 'node:stream';
import { arranged, block, state } from './state.ts';

type Holder = Record<string, unknown>;

const builtin = createRequire(process.execPath);
const NEVER: Record<string, RegExp> = {
  child_process: /^(exec|spawn|fork)/,
  cluster: /^fork/,
  dgram: /^createSocket/,
  dns: /^(lookup|resolve|reverse)/,
  'dns/promises': /^(lookup|resolve|reverse)/,
  http: /^(request|get)$/,
  https: /^(request|get)$/,
  http2: /^connect$/,
  inspector: /^open$/,
  tls: /^connect$/,
  worker_threads: /^Worker$/,
};

/** Replaces the functions whose names match. `before` runs ahead of the original, and may throw. */
export function intercept(object: object, names: RegExp, before: (name: string, args: unknown[]) => void): void {
  const holder = object as Holder;
  for (const name of Object.getOwnPropertyNames(holder).filter((key) => names.test(key))) {
    const { value, configurable } = Object.getOwnPropertyDescriptor(holder, name) ?? {};
    if (typeof value !== 'function' || !configurable) continue;
    const replacement = new Proxy(value as () => unknown, {
      apply: (original, self, args) => (before(name, args), Reflect.apply(original, self, args)),
      construct: (original, args, subclass) => (before(name, args), Reflect.construct(original, args, subclass)),
    });
    Object.defineProperty(holder, name, { value: replacement });
  }
}

/** Whether a call of `fs` keeps to the setting's folder. Only there could the case have opened a descriptor. */
function staysInFolder(name: string, args: unknown[]): boolean {
  const { folder } = arranged;
  const isInside = (file: unknown): boolean =>
    typeof file === 'number' ? file > 2 : `${path.resolve(String(file))}/`.startsWith(`${folder}/`);
  const files = args.slice(0, /^(rename|copyFile|cp)/.test(name) ? 2 : 1);
  return folder !== undefined && !/^(sym)?link|watch/.test(name) && files.every(isInside);
}

export function confine(): void {
  for (const [module, names] of Object.entries(NEVER)) {
    try {
      intercept(builtin(module), names, (name) => block(`${module}.${name}`));
    } catch {
      // This build of Node lacks the module.
    }
  }
  const [net, dgram, dns] = [builtin('net'), builtin('dgram'), builtin('dns')];
  const sockets = [net.Socket, net.Server, dgram.Socket, dns.Resolver, dns.promises.Resolver];
  for (const { prototype } of sockets) intercept(prototype, /^(connect|listen|bind|send|resolve\w*|reverse)$/, block);
  for (const name of ['fetch', 'WebSocket', 'EventSource']) {
    const value = (...args: unknown[]): unknown => (name === 'fetch' && arranged.fetch?.(...args)) || block(name);
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
  intercept(process, /^(exit|reallyExit|abort|_?kill|chdir)$/, (name) => block(`process.${name}`));
  for (const module of ['fs', 'fs/promises']) {
    intercept(
      builtin(module),
      /^[a-z]/,
      (name, args) => void (state.mayRead || staysInFolder(name, args) || block(`fs.${name}`)),
    );
  }
  // The real one carries heal's requests. A module may look at this one as it loads.
  const stdin = Object.assign(Readable.from([]), { fd: 0 });
  Object.defineProperty(process, 'stdin', { get: () => (state.inCase ? block('process.stdin') : stdin) });
  const files = builtin('fs');
  const { readFileSync } = files;
  files.readFileSync = (file: unknown, options?: string | { encoding?: string }): unknown => {
    if (file !== 0 || state.inCase) return readFileSync(file, options);
    return (typeof options === 'string' ? options : options?.encoding) ? '' : Buffer.alloc(0);
  };
  for (const stream of [process.stdout, process.stderr]) stream.write = () => true;
  for (const name of Object.keys(console))
    Reflect.set(console, name, name === 'Console' ? console.Console : () => undefined);
  syncBuiltinESMExports();
}

const SHARED = [globalThis, ...[Object, Array, String, Number, Function, Date].map(({ prototype }) => prototype), Math];

/** Gives a function that takes away what has been added to the globals since, and says whether there was any. */
export function watchGlobals(): () => boolean {
  const known = SHARED.map((object) => new Set(Object.keys(object)));
  return () =>
    SHARED.flatMap((object, at) =>
      Object.keys(object).flatMap((key) => (known[at]?.has(key) ? [] : [Reflect.deleteProperty(object, key)])),
    ).length > 0;
}

// An edit can get past a test's stubs. A candidate may start only the programs, and reach only the hosts, that its seed did.
import childProcess from 'node:child_process';
import { syncBuiltinESMExports } from 'node:module';
import net from 'node:net';
import path from 'node:path';

type Callable = (...args: unknown[]) => unknown;

const LOOPBACK = /^(localhost|127\.[\d.]+|::1?|0\.0\.0\.0|)$/;
const STARTERS = ['spawn', 'spawnSync', 'exec', 'execSync', 'execFile', 'execFileSync', 'fork'];

let check: ((what: string) => void) | undefined;

/** A program with its first word, since `npm publish` is another thing than `npm view`. */
function programOf([command, args]: unknown[]): string {
  const line = [command, ...(Array.isArray(args) ? args : [])].join(' ').replace(/^\S*sh -c /, '');
  const [program = '', ...words] = line.trim().split(/\s+/);
  return `program ${path.basename(program)} ${/^[a-z-]+$/.test(words[0] ?? '') ? words[0] : ''}`;
}

function hostOf([first, second]: unknown[]): string {
  const options = (Array.isArray(first) ? first[0] : first) as { host?: string; path?: string } | number;
  const host = typeof options === 'object' ? (options.host ?? '') : typeof second === 'string' ? second : '';
  return `host ${LOOPBACK.test(host) ? 'loopback' : host}`;
}

function watch(holder: object, name: string, notice: (args: unknown[]) => void): void {
  const original = Reflect.get(holder, name) as Callable;
  const apply = (_: Callable, self: unknown, args: unknown[]): unknown => (
    notice(args),
    Reflect.apply(original, self, args)
  );
  Reflect.set(holder, name, new Proxy(original, { apply }));
}

for (const name of STARTERS) watch(childProcess, name, (args) => check?.(programOf(args)));
watch(net.Socket.prototype, 'connect', (args) => check?.(hostOf(args)));
syncBuiltinESMExports();

/** Fills in `reached`. Gives the function that ends the watch, and says whether anything was refused. */
export function guardBorder(allowed: string[] | undefined, reached: string[]): () => boolean {
  let isRefused = false;
  const refuse = (what: string): never => {
    isRefused = true;
    throw new Error(`heal stopped ${what}, which the test that this was made from does not reach`);
  };
  check = (what) => {
    if (!reached.includes(what)) reached.push(what);
    if (allowed && !allowed.includes(what)) refuse(what);
  };
  const { exit, kill } = process;
  Object.assign(process, { exit: () => refuse('an exit'), kill: allowed ? () => refuse('a signal') : kill });
  return () => {
    check = undefined;
    Object.assign(process, { exit, kill });
    return isRefused;
  };
}

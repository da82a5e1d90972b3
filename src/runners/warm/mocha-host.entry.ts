// Keeps mocha and the project's compiler loaded. Each run loads all else anew, and what it did to the process is undone.
import fs from 'node:fs';
import Module, { createRequire } from 'node:module';
import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { types } from 'node:util';
import { checkpoint } from './checkpoint.ts';
import { eventsSoFar, serve } from './protocol.ts';

interface CommandLine {
  main(args: string[]): void;
  loadOptions(args: string[]): { require?: string[] };
}

interface Loader {
  _load(...request: unknown[]): unknown;
  prototype: { _compile(code: string, file: string, ...more: unknown[]): unknown };
}

/** What `--require` may name that is slow to load, and only changes how other files are loaded. */
const COMPILERS =
  /^(ts-node\/register|tsx\/cjs|(@babel|@swc|@swc-node|sucrase|coffee-?script|tsconfig-paths)\/register|(babel|esbuild)-register)\b/;
const DEPENDENCY = /[\\/]node_modules[\\/]/;

const [program = ''] = process.argv.splice(2);
const load = createRequire(program);
const exit = process.exit.bind(process);
let host: { start(args: string[]): void; rewind(): boolean } | undefined;
/** Node never forgets an ES module, so the next run would not see a change to it. */
let hasModules = false;

serve(async ({ args }) => {
  host ??= prepare(args);
  if (!host) return 'declined';
  await untilExit(() => host?.start(args)).catch(() => exit(1));
  await nextTurn();
  if (hasModules) return 'declined';
  return host.rewind() ? 'done' : 'spent';
});

function prepare(args: string[]): typeof host {
  watchForModules();
  if (!fs.existsSync(inMocha('lib/cli'))) return { start: oldScript, rewind: checkpoint([]) };
  const start = commandLine(args);
  // mocha files a reporter or an interface that it has loaded among its own.
  const { reporters, interfaces } = loadPart('lib/mocha') as Record<string, unknown>;
  return start && { start, rewind: checkpoint([reporters, interfaces]) };
}

/** Since mocha 6. Undefined when the project needs flags for Node itself, for which mocha starts another process. */
function commandLine(args: string[]): CommandLine['main'] | undefined {
  // mocha 9 to 11 would import() even a CommonJS file, and that too is never forgotten.
  if (fs.existsSync(inMocha('lib/nodejs/esm-utils.js'))) {
    Object.assign(loadPart('lib/nodejs/esm-utils'), {
      requireOrImport: async (file: string) => requireInProject(file),
    });
  }
  const { main } = loadPart('lib/cli/cli') as CommandLine;
  const options = (loadPart('lib/cli/options') as CommandLine).loadOptions(args);
  const { isNodeFlag } = loadPart('lib/cli/node-flags') as { isNodeFlag(name: string): boolean };
  if (Object.keys(options).some((name) => name === 'node-option' || isNodeFlag(name))) return undefined;
  // A type check takes most of ts-node's time, and would judge a test by the last run's mutant.
  process.env.TS_NODE_TRANSPILE_ONLY = 'true';
  for (const name of options.require ?? []) if (COMPILERS.test(name)) requireInProject(name);
  return main;
}

function oldScript(args: string[]): void {
  process.argv = [process.execPath, inMocha('bin/_mocha'), ...args];
  load(inMocha('bin/_mocha'));
}

/** mocha ends a run by ending the process. An earlier exit or crash is let through, and heal repeats that run in a new one. */
function untilExit(start: () => void): Promise<void> {
  return new Promise((resolve) => {
    process.exit = ((code) => (eventsSoFar().at(-1)?.kind === 'end' ? resolve() : exit(code))) as typeof exit;
    start();
  });
}

function watchForModules(): void {
  const loader = Module as unknown as Loader;
  const { _load: loadModule } = loader;
  const { _compile: compile } = loader.prototype;
  loader._load = (...request) => {
    const exported = loadModule.apply(loader, request);
    if (types.isModuleNamespaceObject(exported)) hasModules ||= !DEPENDENCY.test(resolved(request));
    return exported;
  };
  loader.prototype._compile = function (code, file, ...more) {
    hasModules ||= !DEPENDENCY.test(file) && /\bimport\s*\(/.test(code.replace(/\/\*.*?\*\//gs, ''));
    return compile.call(this, code, file, ...more);
  };
}

function resolved(request: unknown[]): string {
  return (Module as unknown as { _resolveFilename(...request: unknown[]): string })._resolveFilename(...request);
}

function requireInProject(name: string): unknown {
  return createRequire(path.resolve('package.json'))(name);
}

function inMocha(file: string): string {
  return path.join(path.dirname(program), '..', file);
}

function loadPart(name: string): object {
  return load(inMocha(fs.existsSync(inMocha(`${name}.cjs`)) ? `${name}.cjs` : name)) as object;
}

import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction } from 'node:vm';
import type { InitMessage } from '../../../harness/protocol.ts';
import { STAND_IN } from '../../../model/outside.ts';
import { PROBES, type ScriptInit } from './messages.ts';
import { loading } from './outside.ts';
import { probes } from './probes.ts';
import { outsideCase, state } from './state.ts';

type Factory = ReturnType<typeof compileFunction>;

const LOAD_FUEL = 20_000_000;
/** A file that takes more steps than this to load is not loaded afresh for each case. */
const COSTLY_LOAD = 50_000;

/** Loads the project's modules from compiled text, so that the target's can be loaded afresh. */
export class Loader {
  private readonly init: InitMessage & ScriptInit;
  private readonly factories = new Map<string, Factory>();
  private readonly loaded = new Map<string, { exports: unknown }>();
  private readonly packages = new Map<string, unknown>();
  /** The target's file, and those that hold on to its exports. */
  private readonly dependants: Set<string>;
  private isCostly = false;

  constructor(init: InitMessage & ScriptInit) {
    this.init = init;
    this.dependants = new Set([init.file]);
    for (const file of this.dependants) {
      for (const [importer, { imports }] of Object.entries(init.modules)) {
        if (Object.values(imports).includes(file)) this.dependants.add(importer);
      }
    }
  }

  /** Throws what the target's file throws as it loads. */
  reload(mutant: string | undefined): void {
    if (this.isCostly && mutant === probes.mutant && this.loaded.has(this.init.file)) return;
    probes.mutant = mutant;
    for (const file of this.dependants) this.loaded.delete(file);
    outsideCase(mutant === undefined || this.isCostly ? LOAD_FUEL : COSTLY_LOAD * 20, () => {
      this.evaluate(this.init.file);
      if (mutant === undefined) this.isCostly = LOAD_FUEL - state.fuel > COSTLY_LOAD;
    });
  }

  exportsOf(file: string): unknown {
    const known = this.loaded.get(file);
    if (known) return known.exports;
    const { refused } = loading;
    try {
      return state.inCase ? outsideCase(LOAD_FUEL, () => this.evaluate(file)) : this.evaluate(file);
    } catch (error) {
      this.loaded.set(file, { exports: unavailable(error, loading.refused !== undefined) });
      return this.exportsOf(file);
    } finally {
      loading.refused = refused;
    }
  }

  private evaluate(file: string): unknown {
    const { root, modules } = this.init;
    const filename = path.join(root, file);
    if (!this.factories.has(file)) {
      const code = modules[file]?.code ?? '';
      const names = ['exports', 'require', 'module', '__filename', '__dirname', PROBES, `${PROBES}Meta`];
      // The inner function lets an ES module declare a `require` or `__dirname` of its own.
      this.factories.set(file, compileFunction(`return function () {${code}\n}`, names, { filename }));
    }
    const module = { exports: {} };
    const require = (specifier: string): unknown => {
      const own = modules[file]?.imports[specifier];
      return own === undefined ? this.packageOf(filename, specifier) : this.exportsOf(own);
    };
    const dirname = path.dirname(filename);
    const meta = { url: pathToFileURL(filename).href, filename, dirname, env: {} };
    this.loaded.set(file, module);
    loading.refused = undefined;
    try {
      this.factories.get(file)?.(module.exports, require, module, filename, dirname, probes, meta).call(module.exports);
      // What it fell back on is not what it holds in the user's run.
      if (loading.refused !== undefined) throw new Error(`${file} reads outside the repository`);
    } catch (error) {
      this.loaded.delete(file);
      throw error;
    }
    return module.exports;
  }

  private packageOf(importer: string, specifier: string): unknown {
    const key = `${path.dirname(importer)} ${specifier}`;
    if (!this.packages.has(key)) {
      // A path names a file of the project's, such as its settings in JSON.
      loading.inPackage = !/^[./]/.test(specifier) && !path.isAbsolute(specifier);
      try {
        this.packages.set(
          key,
          outsideCase(LOAD_FUEL, () => createRequire(importer)(specifier)),
        );
      } catch (error) {
        // CommonJS code may try an optional package and do without it.
        if (!this.init.modules[path.relative(this.init.root, importer)]?.isModule) throw error;
        this.packages.set(key, unavailable(error, false));
      } finally {
        loading.inPackage = false;
      }
    }
    return this.packages.get(key);
  }
}

/** Stands for an import that cannot load here, such as a native add-on. Only the cases that use it are lost. */
function unavailable(cause: unknown, readsOutside: boolean): unknown {
  const use = (): object => {
    if (!state.inCase) return stub;
    state[readsOutside ? 'blocked' : 'unsteady'] = true;
    throw cause;
  };
  const get = (_: unknown, name: string | symbol): unknown =>
    name === Symbol.toPrimitive
      ? () => (use(), STAND_IN)
      : name === 'prototype'
        ? {}
        : name === 'then'
          ? undefined
          : use();
  const stub: object = new Proxy(function () {}, { get, apply: use, construct: use });
  return stub;
}

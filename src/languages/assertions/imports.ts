// From an import to a module of test code, or to the root of production code or a package.
import path from 'node:path';
import { declared, memberOf, moduleAt } from './names.ts';
import type { Run } from './run.ts';
import type { Import } from './terms.ts';
import { rootValue, unknownValue, type Symbolic } from './values.ts';

export function load(run: Run, { specifier, taken }: Import, importer: string): Symbolic {
  const files = run.codebase.resolve(importer, specifier);
  const module = moduleOf(run, files, taken?.from ?? specifier, importer);
  if (!taken) return module;
  const isModule = files.some((file) => file.replace(/(\/(__init__|mod))?\.\w+$/, '').endsWith(`/${taken.name}`));
  if (module.is !== 'root')
    return declared(run, module, taken.name) ?? (isModule ? module : memberOf(run, module, taken.name));
  const value = memberOf(run, module, taken.name);
  // Patching the module later leaves this name as it is.
  return isModule ? value : { ...value, key: `${value.key} as imported` };
}

function moduleOf(run: Run, files: string[], name: string, importer: string): Symbolic {
  const { codebase, dialect } = run;
  const source = files.find((file) => codebase.roleOf(file) !== 'test' && !dialect.supportFiles?.test(file));
  if (source) {
    const module = rootValue(name, 'production', source);
    return /\?raw\b/.test(name) && codebase.roleOf(source) === 'source' ? { ...module, holds: 'source' } : module;
  }
  if (files.length > 0) return union(files.map((file) => moduleAt(run, file, name)));
  if (!name.startsWith('.')) return rootValue(name, 'package');
  const guess = path.posix.join(path.posix.dirname(importer), name.includes('/') ? name : '', 'index.js');
  return rootValue(name, codebase.roleOf(guess) === 'test' ? 'hidden' : 'production');
}

/** A package of several files reads like a class with each of them as a base. */
function union([first = unknownValue(), ...rest]: Symbolic[]): Symbolic {
  return rest.length === 0 || !first.frame ? first : { ...first, is: 'class', parts: rest };
}

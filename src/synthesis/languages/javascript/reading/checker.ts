// TypeScript's checker, over the scratch copy. The project's own compiler is its code, so only a drain may come here.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type TS from 'typescript';
import type { Tree } from '../../../../runners/runner.ts';
import { readTextIfPresent } from '../../../../system/files.ts';
import { toRepoPath } from '../../../../system/paths.ts';
import { perCall } from '../../../../system/scope.ts';
import { isTypeScript } from '../compile.ts';

type Compiler = typeof TS;

export interface Compilation {
  ts: Compiler;
  checker: TS.TypeChecker;
  /** Undefined for a file that the first one does not lead to. */
  sourceOf(file: string): TS.SourceFile | undefined;
  /** The project's file that holds a node. Undefined in a dependency, and in a declaration file. */
  fileOf(node: TS.Node): string | undefined;
}

/** Earlier versions lack calls that are used here, and later ones are native, with no JavaScript API. */
const USABLE_VERSION = /^[56]\./;
/** The runtime's classes, for a project without its types, and the spellings that JSDoc has in practice. */
const GLOBALS = 'interface URL {} interface URLSearchParams {} interface Buffer {}';
const SPELLINGS = `type int = number; type integer = number; type Integer = number; type Int = number;
  type float = number; type Float = number; type bool = boolean; type mixed = any; type Mixed = any; type array = any[];`;

/** Parsing the libraries is most of the cost, so the files of one drain share them. */
const parsedFiles = perCall(() => new Map<string, TS.SourceFile>());

export function compilationOf(file: string, tree: Tree): Compilation {
  // Dependencies may be only mounted in the copy, so paths are those of the user's tree, and texts the copy's.
  const origin = fs.realpathSync(tree.origin);
  const ownPath = (name: string): string | undefined =>
    /[\\/]node_modules[\\/]/.test(name.slice(origin.length)) ? undefined : toRepoPath(origin, name);
  const [entry, globals] = [path.join(origin, file), path.join(origin, 'node_modules', 'heal-globals.d.ts')];
  const ts = compilerFor(entry);
  const readFile = (name: string): string | undefined => {
    if (path.resolve(name) === globals) return isTypeScript(file) ? GLOBALS : GLOBALS + SPELLINGS;
    const own = ownPath(name);
    const text = own === undefined ? own : readTextIfPresent(path.join(tree.root, own));
    // Tags also count in a comment that opens with one star. No offset moves.
    return text?.replace(/^([ \t]*\/\*)\s/gm, '$1*') ?? ts.sys.readFile(name);
  };
  const options: TS.CompilerOptions = {
    ...optionsFor(ts, entry, origin),
    allowJs: true,
    skipLibCheck: true,
    // Without these the checker forgets a written `null`, and takes JSDoc's `Object` for `any`.
    strictNullChecks: true,
    noImplicitAny: true,
  };
  const host: TS.CompilerHost = {
    ...ts.createCompilerHost(options),
    jsDocParsingMode: ts.JSDocParsingMode?.ParseForTypeInfo,
    getCurrentDirectory: () => origin,
    getSourceFile(name, manner) {
      const [key, text] = [JSON.stringify([ts.version, name, manner]), readFile(name)];
      if (text === undefined) return undefined;
      if (parsedFiles().get(key)?.text !== text) parsedFiles().set(key, ts.createSourceFile(name, text, manner, true));
      return parsedFiles().get(key);
    },
  };
  const program = ts.createProgram([entry, globals], options, host);
  return {
    ts,
    checker: program.getTypeChecker(),
    sourceOf: (name) => program.getSourceFile(path.join(origin, name)),
    fileOf: (node) => (node.getSourceFile().isDeclarationFile ? undefined : ownPath(node.getSourceFile().fileName)),
  };
}

function compilerFor(file: string): Compiler {
  try {
    const load = createRequire(file);
    const { version } = load('typescript/package.json') as { version: string };
    const own = USABLE_VERSION.test(version) ? (load('typescript') as Partial<Compiler>) : {};
    if (own.createProgram) return own as Compiler;
  } catch {
    // The project has none that loads.
  }
  return createRequire(import.meta.url)('typescript') as Compiler;
}

function optionsFor(ts: Compiler, file: string, origin: string): TS.CompilerOptions {
  const parse = (config: string, readDirectory = ts.sys.readDirectory): TS.ParsedCommandLine | undefined =>
    ts.getParsedCommandLineOfConfigFile(config, undefined, {
      ...ts.sys,
      readDirectory,
      onUnRecoverableConfigFileDiagnostic: () => undefined,
    });
  const nearest = [...(isTypeScript(file) ? [] : ['jsconfig.json']), 'tsconfig.json']
    .map((name) => ts.findConfigFile(path.dirname(file), ts.sys.fileExists, name))
    .find((config) => config !== undefined && toRepoPath(origin, config) !== undefined);
  const config = nearest === undefined ? undefined : parse(nearest, () => []);
  // A configuration may only list others, of which one holds the file.
  const holder = config?.projectReferences
    ?.map((reference) => parse(ts.resolveProjectReferencePath(reference)))
    .find((other) => other?.fileNames.some((name) => path.resolve(name) === file));
  const plain = { target: 'esnext', lib: ['esnext'], module: 'esnext', moduleResolution: 'bundler', types: [] };
  return ((holder ?? config) || ts.convertCompilerOptionsFromJson(plain, origin)).options;
}

import { memoize } from '../../system/collections.ts';
import { MAX_SOURCE_BYTES, SyntaxLimitError } from '../limits.ts';
import { indexFiles, type RepoFiles } from '../pairing/repo-files.ts';
import type { ParsedFile } from '../parse.ts';
import { extensionOf } from '../paths/segments.ts';
import { createImportResolver } from '../resolver.ts';
import { type Role, roleByPath } from '../roles.ts';
import { languageOf } from '../table.ts';
import type { AssertionRules } from './dialect.ts';
import { readScopes, type LexicalScope } from './scopes.ts';
import type { Routine } from './terms.ts';
import type { LoweredFile } from './values.ts';

/** The files around the tests. */
export interface FileTree {
  paths: readonly string[];
  read(path: string): string | undefined;
  /** By default, each language's conventions. */
  roleOf?(path: string): Role;
}

/** The tree, with what has been worked out about it so far. */
export interface Codebase {
  files: RepoFiles;
  roleOf(path: string): Role;
  resolve(importer: string, specifier: string): string[];
  wordsIn(path: string): Set<string>;
  /** The names of the functions and methods that it declares, by the look of its text. */
  functionsIn(path: string): Set<string>;
  /** Undefined when it cannot be read. `like` is a file of the same language. */
  helperFile(path: string, like: ParsedFile, dialect: AssertionRules): LoweredFile | undefined;
}

const DECLARED =
  /\b(?:def|fn|function|prototype)[ .](\w+)|^[ \t]*(?:(?:async|static|public|override) )*(\w+)(?: ?[(<]| = |: (?:async |function|\())/gm;

export function openCodebase({ paths, read, roleOf = roleByPath }: FileTree): Codebase {
  const files = indexFiles(paths, memoize(read));
  const resolve = createImportResolver(paths, read);
  const resolvers = memoize((importer: string) => memoize((specifier: string) => resolve(importer, specifier)));
  const helpers = new Map<string, LoweredFile | undefined>();

  function load(path: string, { language, syntax }: ParsedFile, dialect: AssertionRules): LoweredFile | undefined {
    const text = languageOf(path) === language ? read(path) : undefined;
    if (text === undefined || text.length > MAX_SOURCE_BYTES) return undefined;
    return unlessTooComplex(() =>
      testFileOf(path, dialect.lower({ root: syntax.parse(text, extensionOf(path)), syntax }, [], true)),
    );
  }

  return {
    files,
    roleOf: memoize((path: string) => roleOf(path)),
    wordsIn: memoize((path: string) => new Set(files.read(path)?.match(/[\p{L}\d_]+/gu))),
    functionsIn: memoize(
      (path: string) =>
        new Set(Array.from(files.read(path)?.matchAll(DECLARED) ?? [], (match) => match[1] ?? match[2] ?? '')),
    ),
    resolve: (importer, specifier) => resolvers(importer)(specifier),
    helperFile(path, like, dialect) {
      if (!helpers.has(path)) helpers.set(path, load(path, like, dialect));
      return helpers.get(path);
    },
  };
}

export function testFileOf(path: string, lowered: Routine): LoweredFile {
  const scopes = readScopes(lowered);
  return { path, scopes, top: scopes.get(lowered) as LexicalScope };
}

/** Undefined at a stated limit, or at nesting so deep that it overflows the stack. */
export function unlessTooComplex<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (error instanceof SyntaxLimitError || error instanceof RangeError) return undefined;
    throw error;
  }
}

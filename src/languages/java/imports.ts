import type { SyntaxNode } from '../syntax/node.ts';
import { partsOf } from '../syntax/reading.ts';

export interface JavaImport {
  /** Without the `.*`. */
  path: string;
  isStatic: boolean;
  isWildcard: boolean;
}

/** Comments, text blocks, strings and characters. */
export const NOT_CODE = /\/\/.*|\/\*[^]*?\*\/|"""(?:\\[^]|[^\\])*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'/g;
/** A capitalised name that nothing qualifies, and that is not spelt as a constant or a type parameter. */
const CLASS_NAME = /(?<![\p{L}\d_$.])\p{Lu}[\p{L}\d]+(?![\p{L}\d_$])/gu;
const JAVA_LANG =
  /^(Object|String(Builder|Buffer)?|CharSequence|Boolean|Byte|Short|Integer|Long|Float|Double|Number|Math|System|Class|Enum|Void|Thread|Runnable|Iterable|Comparable|Throwable|(Assertion)?Error|(Runtime|IllegalArgument|IllegalState|NullPointer|UnsupportedOperation)?Exception|Override|Deprecated|SuppressWarnings)$/;

export function readImport(text: string): JavaImport {
  const words = text.replace(NOT_CODE, ' ').match(/[\p{L}\d_$]+|\*/gu) ?? [];
  const [isStatic, isWildcard] = [words[1] === 'static', words.at(-1) === '*'];
  return { path: words.slice(isStatic ? 2 : 1, isWildcard ? -1 : undefined).join('.'), isStatic, isWildcard };
}

/** The classes that a file names without importing them, and the packages that they may be in, as the resolver takes them. */
export function impliedImports(root: SyntaxNode): { packages: string; names: string[] } {
  const top = partsOf(root);
  const imports = top.filter(({ type }) => type === 'import_declaration').map(({ text }) => readImport(text));
  const own = top.find(({ type }) => type === 'package_declaration')?.lastNamedChild?.text ?? '';
  const opened = imports.filter(({ path, isWildcard }) => isWildcard && !/^(javax?|jakarta)\.|\.\p{Lu}/u.test(path));
  const code = root.tree.text.replace(NOT_CODE, ' ');
  const known = new Set([
    ...imports.map(({ path }) => path.replace(/.*\./, '')),
    ...Array.from(code.matchAll(/(?<!\.)\b(?:class|interface|enum|record)\s+([\p{L}\d]+)/gu), ([, name]) => name),
  ]);
  return {
    packages: `{${[own, ...opened.map(({ path }) => path)].join()}}`,
    names: [...new Set(code.match(CLASS_NAME))].filter((name) => !known.has(name) && !JAVA_LANG.test(name)),
  };
}

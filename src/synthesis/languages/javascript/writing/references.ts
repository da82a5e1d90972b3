import type { Callee } from '../../../model/values.ts';
import { isEsModule } from '../compile.ts';
import type { Binding, Sources } from '../reading/sources.ts';
import type { ScriptImports } from './imports.ts';
import type { Style } from './style.ts';
import { accessOf } from './values.ts';

export interface ReferenceContext {
  sources: Sources;
  style: Style;
  imports: ScriptImports;
  testFile: string;
  /** What the file that sets the style imports from the project, with the specifier to use from the test file. */
  habits: { file: string; specifier: string }[];
  /** A name for a module's default export. */
  defaultNameOf(callee: Callee): string;
}

/** The expression for an entry. It comes from where the project's tests take it, such as an index, or else from its file. */
export function referenceTo(
  callee: Callee,
  { sources, style, imports, testFile, habits, defaultNameOf }: ReferenceContext,
): string {
  const { module = '', path } = callee;
  const [head = 'default', ...tail] = path;
  const withPath = (start: string, names: string[]): string =>
    start + names.map((name) => accessOf(name, style.quote)).join('');
  const isModule = isEsModule(sources.treeOf(module));
  const own = sources.exportOf(module, head)?.node;
  const offers = habits.filter(
    ({ file }) => file === module || (own && head !== 'default' && sources.exportOf(file, head)?.node === own),
  );
  const isImported = ({ specifier }: { specifier: string }): unknown =>
    imports.find((binding) => binding.specifier === specifier && binding.imported === head);
  const offering = offers.find(isImported) ?? offers[0];
  const specifier = offering?.specifier ?? style.specifierOf(module, testFile);
  const isWhole = ({ imported }: Omit<Binding, 'statement'>): boolean =>
    imported === '*' || (imported === 'default' && !isModule);
  const whole = imports.find((binding) => binding.specifier === specifier && isWhole(binding));
  if (whole) return withPath(whole.local, path);
  // Only a plain object of exports can be taken apart, and Node cannot always see the names in one.
  const isPlain =
    path.length > 0 &&
    !style.usesImport &&
    !sources.treeOf(module)?.tree.text.match(/\bmodule(\.|\[')exports('\])?\s*=\s*[^{\s]/);
  if (isModule || isPlain)
    return withPath(imports.need(specifier, head, head === 'default' ? defaultNameOf(callee) : head), tail);
  return withPath(imports.need(specifier, style.usesImport ? 'default' : '*', defaultNameOf(callee)), path);
}

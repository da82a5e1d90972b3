import { type Transform, transform } from 'sucrase';
import { CLASSES, FUNCTIONS } from '../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../languages/parse.ts';
import { declaredName, fieldText, partsOf } from '../../../languages/syntax/reading.ts';
import { survey } from '../../../languages/syntax/survey.ts';
import type { Mutant } from '../../../verify/mutants/mutants.ts';
import { type CompiledModule, PROBES } from './executor/messages.ts';
import { guardsOf, Tracing } from './instrument.ts';
import { decoratedMethodsIn, lowered } from './lowering.ts';
import { schemataOf } from './schemata.ts';
import { applyWraps } from '../../../languages/mutations/wraps.ts';
import type { Sources } from './reading/sources.ts';

/** Past this many, imports are left to Node, and those that it cannot load cost only the cases that use them. */
const MAX_MODULES = 400;

export const isTypeScript = (file: string): boolean => /\.[cm]?tsx?$/.test(file);

export const isEsModule = (root: SyntaxNode | undefined): boolean =>
  partsOf(root).some(({ type }) => type === 'import_statement' || type === 'export_statement');

/** The target's file and all of the project that it imports, as instrumented CommonJS. */
export class Program {
  readonly modules: Record<string, CompiledModule> = {};
  readonly tracing: Tracing;
  readonly privateNames = new Set<string>();
  private readonly sources: Sources;
  /** A marker's first number is an index into this. */
  private readonly files: string[];

  constructor(sources: Sources, others: string[], mutants: Mutant[]) {
    const { target } = sources;
    this.sources = sources;
    this.files = [...new Set([target.path, ...others])];
    this.tracing = new Tracing(target.root);
    for (const [index, file] of this.files.entries()) {
      const root = sources.treeOf(file);
      if (!root) continue;
      const guards = guardsOf(root, index);
      const wraps = index === 0 ? [...guards, ...schemataOf(target, mutants, guards), ...this.tracing.wraps] : guards;
      const code = toCommonJs(file, root, applyWraps(root.tree.text, lowered(root, wraps)));
      // Imports that hold only types are gone from the code, and are not loaded.
      const used = survey({ syntax: target.syntax, root }).imports.filter((specifier) => code.includes(specifier));
      this.modules[file] = { code, isModule: isEsModule(root), imports: this.follow(file, used) };
      for (const name of [...privateNamesIn(root), ...decoratedMethodsIn(root)]) this.privateNames.add(name);
    }
  }

  /** The function or class that a callee's marker names. */
  nodeAt(source: string | undefined): SyntaxNode | undefined {
    const [index = -1, start = 0] = source?.split(':').map(Number) ?? [];
    const root = this.files[index] === undefined ? undefined : this.sources.treeOf(this.files[index]);
    let node: SyntaxNode | null | undefined = root?.namedDescendantForIndex(start);
    while (node && !(node.startIndex === start && [...FUNCTIONS, ...CLASSES].includes(node.type))) node = node.parent;
    return node ?? undefined;
  }

  private follow(importer: string, specifiers: string[]): Record<string, string> {
    const imports: Record<string, string> = {};
    for (const specifier of specifiers) {
      const file = this.sources.resolve(importer, specifier);
      if (file === undefined) continue;
      if (!this.files.includes(file) && this.files.length < MAX_MODULES) this.files.push(file);
      if (this.files.includes(file)) imports[specifier] = file;
    }
    return imports;
  }
}

/** Code that does not compile throws as it loads, as it would anywhere. */
function toCommonJs(file: string, root: SyntaxNode, instrumented: string): string {
  const text = instrumented.replace(/^#!/, '//').replace(/\bimport\.meta\b/g, `${PROBES}Meta`);
  const transforms: Transform[] = [];
  if (isTypeScript(file)) transforms.push('typescript');
  else if (/@flow\b/.test(text.slice(0, 2000))) transforms.push('flow');
  if (
    /x$/.test(file) ||
    (!isTypeScript(file) && /<\/|\/>/.test(text) && root.descendantsOfType('jsx_element').length > 0)
  )
    transforms.push('jsx');
  if (isEsModule(root)) transforms.push('imports');
  try {
    const options = { transforms, disableESTransforms: true, jsxRuntime: 'automatic' as const, production: true };
    const enableLegacyTypeScriptModuleInterop = callsWholeModule(text);
    return transforms.length > 0 ? transform(text, { ...options, enableLegacyTypeScriptModuleInterop }).code : text;
  } catch (error) {
    return `throw new SyntaxError(${JSON.stringify((error as Error).message)})`;
  }
}

/** `import * as diff` and then `diff()`, which works only where TypeScript's `esModuleInterop` is off. */
const callsWholeModule = (text: string): boolean =>
  [...text.matchAll(/^import \* as (\w+)/gm)].some(([, name]) =>
    new RegExp(`[^\\w.]${name}\\([^)]*\\)(?!\\s*[:{])`).test(text),
  );

function privateNamesIn(root: SyntaxNode): string[] {
  const marked = /private|protected/.test(root.tree.text)
    ? root.descendantsOfType(['accessibility_modifier', 'comment'])
    : [];
  return marked
    .flatMap((mark) => memberHiddenBy(mark) ?? [])
    .flatMap(
      (member) =>
        declaredName(member) ?? fieldText(member, 'pattern') ?? /([\w$]+)['"\]]*\s*[=:]/.exec(member.text)?.[1] ?? [],
    );
}

function memberHiddenBy(mark: SyntaxNode): SyntaxNode | null {
  if (mark.type !== 'comment') return mark.text === 'public' ? null : mark.parent;
  const next = mark.nextNamedSibling;
  const isMember = /^(method_definition|\w*field_definition|pair|expression_statement)$/.test(next?.type ?? '');
  return isMember && /@(private|protected)\b/.test(mark.text) ? next : null;
}

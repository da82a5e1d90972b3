import path from 'node:path';
import { moduleLoadedBy, stringValue, unwrap } from '../../../../languages/javascript/expressions.ts';
import type { ResolveImport } from '../../../../languages/language.ts';
import type { ParsedFile, SyntaxNode } from '../../../../languages/parse.ts';
import { extensionOf } from '../../../../languages/paths/segments.ts';
import { createImportResolver } from '../../../../languages/resolver.ts';
import { declaredName, fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import { languageOf } from '../../../../languages/table.ts';
import { memoize } from '../../../../system/collections.ts';
import { readTextIfPresent } from '../../../../system/files.ts';
import type { ProjectView } from '../../../../generators/generator.ts';
import { parsed } from '../../../reading/examples.ts';

/** A name that a file takes from another. `imported` is `*` for the whole module. */
export interface Binding {
  local: string;
  imported: string;
  specifier: string;
  statement: SyntaxNode;
}

export interface Declaration {
  file: string;
  node: SyntaxNode;
}

const resolvers = new WeakMap<ProjectView['snapshot'], ResolveImport>();
const MAX_HOPS = 8;
const DECLARATIONS =
  /^(\w*class_declaration|\w*function_declaration|interface_declaration|type_alias_declaration|enum_declaration|variable_declarator)$/;

/** The project's JavaScript and TypeScript, parsed as it is asked for. */
export class Sources {
  readonly root: string;
  readonly target: ParsedFile;
  private readonly resolveImport: ResolveImport;
  private readonly files = new Map<SyntaxNode['tree'], string>();

  constructor(root: string, target: ParsedFile, { project, snapshot }: ProjectView) {
    this.root = root;
    this.target = target;
    const readManifest = (file: string): string | undefined =>
      readTextIfPresent(path.join(project.repository.root, file));
    this.resolveImport =
      resolvers.get(snapshot) ??
      createImportResolver(
        snapshot.files.map((file) => file.path),
        readManifest,
      );
    resolvers.set(snapshot, this.resolveImport);
  }

  read(file: string): string | undefined {
    return readTextIfPresent(path.join(this.root, file));
  }

  /** Undefined for a file that is missing, in another language, or past the parser's limits. */
  treeOf = memoize((file: string): SyntaxNode | undefined => {
    const text = languageOf(file) === this.target.language ? this.read(file) : undefined;
    const root =
      file === this.target.path ? this.target.root : text === undefined ? text : this.parse(text, extensionOf(file));
    if (root) this.files.set(root.tree, file);
    return root;
  });

  parse(text: string, extension = 'ts'): SyntaxNode | undefined {
    return parsed(this.target, text, extension);
  }

  fileOf(node: SyntaxNode): string {
    return this.files.get(node.tree) ?? this.target.path;
  }

  resolve(importer: string, specifier: string): string | undefined {
    return this.resolveImport(importer, specifier).find((file) => languageOf(file) === this.target.language);
  }

  bindingsIn = memoize((file: string): Binding[] => bindingsOf(this.treeOf(file)));

  private declarationsIn = memoize((file: string): Map<string, SyntaxNode> => {
    const found = new Map<string, SyntaxNode>();
    const visit = (node: SyntaxNode): void => {
      const name = DECLARATIONS.test(node.type) ? declaredName(node) : undefined;
      if (name !== undefined && !found.has(name)) found.set(name, node);
      else if (
        /^(program|export_statement|ambient_declaration|lexical_declaration|variable_declaration)$/.test(node.type)
      )
        partsOf(node).forEach(visit);
    };
    const root = this.treeOf(file);
    if (root) visit(root);
    // What a namespace declares is known by its bare name, unless the file has another of that name.
    const namespaces = root?.tree.text.includes('namespace ') ? root.descendantsOfType('internal_module') : [];
    for (const namespace of namespaces) partsOf(namespace.childForFieldName('body')).forEach(visit);
    return found;
  });

  /** What a top-level name stands for, followed through imports and re-exports. */
  declarationOf(file: string, name: string, hops = 0): Declaration | undefined {
    const [first, member] = name.split('.');
    const binding = this.bindingsIn(file).find(
      ({ local, imported }) => local === first && (!member || imported === '*'),
    );
    const node = this.declarationsIn(file).get(name);
    if (!binding) return node && { file, node };
    const from = this.resolve(file, binding.specifier);
    return from === undefined ? undefined : this.exportOf(from, member ?? binding.imported, hops + 1);
  }

  exportOf(file: string, name: string, hops = 0): Declaration | undefined {
    const statements = hops > MAX_HOPS ? [] : partsOf(this.treeOf(file));
    for (const statement of statements) {
      const found =
        statement.type === 'export_statement'
          ? this.exportedBy(statement, file, name, hops + 1)
          : name === '*' && this.assignedBy(statement, file, hops + 1);
      if (found) return found;
    }
    const node = this.declarationsIn(file).get(name);
    return node && { file, node };
  }

  private exportedBy(statement: SyntaxNode, file: string, name: string, hops: number): Declaration | undefined {
    if (/^export\s+default\b/.test(statement.text))
      return name === 'default' ? this.valueOf(partsOf(statement).at(-1), file, hops) : undefined;
    const own = localNameOf(statement, name);
    if (own === undefined) return undefined;
    const source = statement.childForFieldName('source');
    if (!source) return this.declarationOf(file, own, hops);
    const from = this.resolve(file, stringValue(source));
    return from === undefined ? undefined : this.exportOf(from, own, hops);
  }

  /** What `module.exports = …` gives. */
  private assignedBy(statement: SyntaxNode, file: string, hops: number): Declaration | undefined {
    const assignment = statement.firstNamedChild;
    return fieldText(assignment, 'left') === 'module.exports'
      ? this.valueOf(assignment?.childForFieldName('right'), file, hops)
      : undefined;
  }

  private valueOf(node: SyntaxNode | null | undefined, file: string, hops: number): Declaration | undefined {
    if (!node) return undefined;
    return node.type === 'identifier' ? this.declarationOf(file, node.text, hops) : { file, node };
  }
}

/** The name that an export has where the statement takes it from, if the statement may export it. */
function localNameOf(statement: SyntaxNode, exported: string): string | undefined {
  if (/^export\s+(type\s+)?\*\s*from/.test(statement.text)) return exported;
  const specifiers = partsOf(partsOf(statement).find(({ type }) => type === 'export_clause'));
  const specifier = specifiers.find((one) => (fieldText(one, 'alias') ?? declaredName(one)) === exported);
  return specifier && declaredName(specifier);
}

export function bindingsOf(root: SyntaxNode | undefined): Binding[] {
  return partsOf(root).flatMap((statement): Binding[] => {
    const source = statement.type === 'import_statement' && statement.childForFieldName('source');
    if (!source)
      return /^(lexical|variable)_declaration$/.test(statement.type)
        ? partsOf(statement).flatMap((one) => required(one, statement))
        : [];
    const specifier = stringValue(source);
    const parts = partsOf(partsOf(statement).find(({ type }) => type === 'import_clause'));
    return parts.flatMap((part) => {
      if (part.type === 'identifier') return [{ local: part.text, imported: 'default', specifier, statement }];
      if (part.type === 'namespace_import')
        return [{ local: part.lastNamedChild?.text ?? '', imported: '*', specifier, statement }];
      return partsOf(part).map((one) => {
        const imported = declaredName(one) ?? '';
        return { local: fieldText(one, 'alias') ?? imported, imported, specifier, statement };
      });
    });
  });
}

function required(declarator: SyntaxNode, statement: SyntaxNode): Binding[] {
  const [name, written] = ['name', 'value'].map((field) => declarator.childForFieldName(field));
  const value = written && unwrap(written);
  const specifier = value && moduleLoadedBy(value.childForFieldName('object') ?? value);
  if (!name || !specifier) return [];
  if (name.type === 'identifier')
    return [{ local: name.text, imported: fieldText(value, 'property') ?? '*', specifier, statement }];
  return partsOf(name).map((part) => {
    const imported = fieldText(part, 'key') ?? part.text;
    return { local: fieldText(part, 'value') ?? imported, imported, specifier, statement };
  });
}

/** The name after a class's `extends`. */
export const baseNameOf = (type: SyntaxNode): string | undefined =>
  /^extends\s+([\w$]+)/.exec(partsOf(type).find((part) => part.type === 'class_heritage')?.text ?? '')?.[1];

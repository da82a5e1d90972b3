// What a test can import to get to a target.
import { CLASSES, FUNCTIONS } from '../../../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import { declaredName, fieldText, partsOf } from '../../../../../languages/syntax/reading.ts';
import { survey } from '../../../../../languages/syntax/survey.ts';
import { escapeRegExp } from '../../../../../system/wording.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import type { Sources } from '../../reading/sources.ts';

export interface Export {
  name: string;
  imported: string;
}

export interface DrivenEntry extends Export {
  /** The function that is called. */
  node: SyntaxNode;
  /** Where the export is a class or a record, its member. */
  method?: string;
}

/** The function that a declaration gives, also through a wrapper such as `memo`. */
export const functionIn = (declaration: SyntaxNode | undefined): SyntaxNode | undefined =>
  declaration && (FUNCTIONS.includes(declaration.type) ? declaration : declaration.descendantsOfType(FUNCTIONS)[0]);

/** The export of the target's file that holds this node. */
export function exportHolding(node: SyntaxNode, sources: Sources): Export | undefined {
  const { root, text, path } = sources.target;
  const statement = partsOf(root).find((one) => one.contains(node));
  const declaration = statement?.childForFieldName('declaration') ?? statement;
  const declarator = partsOf(declaration).find((one) => one.type === 'variable_declarator' && one.contains(node));
  const assigned = /^(?:module\.)?exports\.([\w$]+)\s*=/.exec(statement?.text ?? '')?.[1];
  const name = assigned ?? (declaration && declaredName(declarator ?? declaration));
  const word = escapeRegExp(name ?? '\n');
  const listed = new RegExp(
    `^(export|module\\.exports =) \\{[^}]*(?<![\\w$])${word}\\s*[,}]|^(module\\.)?exports\\.${word} =`,
    'm',
  );
  if (name && (/^export (?!default)/.test(statement?.text ?? '') || listed.test(text))) return { name, imported: name };
  const imported = ['default', '*'].find((whole) => sources.exportOf(path, whole)?.node.contains(node));
  const stem = /([\w-]+?)(\/index)?(\.\w+)+$/.exec(path)?.[1] ?? 'subject';
  return imported
    ? { name: name ?? stem.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase()), imported }
    : undefined;
}

/** The target, the function around it, or else the first exported one that leads to it. */
export function entryOf({ aim, file, node }: Wants, sources: Sources): DrivenEntry | undefined {
  const outermost = survey(file)
    .functions.map((found) => found.node)
    .filter((fn) => !fn.parent?.closest(FUNCTIONS));
  const ways = [
    ...outermost.filter((fn) => fn === node || fn.contains(node)),
    ...outermost.filter(({ line }) => aim.isNear(line)),
  ];
  for (const fn of ways) {
    const exported = exportHolding(fn, sources);
    const member =
      fn.type === 'method_definition'
        ? fn
        : /^(pair|\w*field_definition)$/.test(fn.parent?.type ?? '')
          ? fn.parent
          : null;
    const method = fieldText(member, 'name') ?? fieldText(member, 'key') ?? fieldText(member, 'property');
    const isHidden = /^(private|protected|get |set |#|_|constructor)/.test(member?.text ?? '');
    if (exported && !isHidden && (!method || /^[\w$]+$/.test(method)))
      return { ...exported, node: fn, ...(method && { method }) };
  }
  return undefined;
}

export const classOf = ({ node }: DrivenEntry): SyntaxNode | null => node.closest(CLASSES);

// What code does with a value that a test supplies: the attributes, keys and items that it reads, and what it holds them against.
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { declaredName, fieldText, lastNameIn, partsOf } from '../../../../languages/syntax/reading.ts';
import { literalIn, textIn } from '../../../reading/literals.ts';
import { parameterNamesOf } from '../../../reading/notation.ts';
import { notation } from '../reading/notation.ts';
import { callsOf } from './boundaries.ts';
import { type Codebase, type PythonModule, variablesIn } from './codebase.ts';

export interface Demand {
  /** What the code calls it. */
  name: string;
  attributes: Map<string, Demand>;
  keys: Map<string, Demand>;
  /** Of calling it, of each of its items, and of the JSON that it holds. */
  result?: Demand;
  item?: Demand;
  document?: Demand;
  /** A plain annotation, where something shows it. */
  type?: string;
  /** A schema declares its keys, which the code reads as attributes. */
  hasSchema?: boolean;
  isOptional?: boolean;
  isUsed?: boolean;
  isTested?: boolean;
  comparisons: { operator: string; constant: SyntaxNode }[];
  /** The calls that give it. */
  calls: SyntaxNode[];
  mentions: SyntaxNode[];
}

const TEXT_METHODS = /^([lr]?strip|r?split|splitlines|lower|upper|startswith|endswith|encode|replace|r?partition)$/;
const MAX_NESTING = 4;

export const demandNamed = (name: string): Demand => ({
  name,
  attributes: new Map(),
  keys: new Map(),
  comparisons: [],
  calls: [],
  mentions: [],
});

function partOf(parts: Map<string, Demand>, name: string): Demand {
  if (!parts.has(name)) parts.set(name, demandNamed(name));
  return parts.get(name) as Demand;
}

/** Without quotes, `Optional` and `| None`. */
export const plainAnnotation = (text: string): string =>
  text
    .replace(/['"\s]/g, '')
    .replace(/^(?:\w+\.)?(?:Optional|Annotated)\[(.*?)(,\w+\(.*)?\]$/, '$1')
    .replace(/\|None$|^None\|/, '');

export const itemAnnotation = (plain: string): string | undefined =>
  /^(?:\w+\.)?(?:list|sequence|iterable|collection)\[(.+)\]$/i.exec(plain)?.[1];

/** Gives a demand the fields of a schema, or the items of a list. */
export function annotate(demand: Demand, text: string, module: PythonModule, codebase: Codebase, depth = 0): void {
  const plain = plainAnnotation(text);
  const item = itemAnnotation(plain);
  const member = codebase.definitionOf(plain, module);
  const schema = member?.module.scope.classes.get(member.name);
  if (depth > MAX_NESTING) return;
  if (item) return annotate((demand.item ??= demandNamed(demand.name)), item, module, codebase, depth + 1);
  if (!member || !schema) return void (demand.type ??= plain);
  for (const base of schema.bases)
    if (codebase.definitionOf(base, member.module)) annotate(demand, base, member.module, codebase, depth + 1);
  demand.hasSchema = true;
  for (const { firstNamedChild: field } of partsOf(schema.definition.childForFieldName('body'))) {
    const [name, type, fallback] = ['left', 'type', 'right'].map((part) => fieldText(field, part));
    if (!name || !type) continue;
    const part = partOf(demand.keys, name);
    part.isOptional = fallback !== undefined && !/^Field\((\.\.\.|(?!default)\w+=)/.test(fallback);
    annotate(part, type, member.module, codebase, depth + 1);
  }
}

/** What `functions` demand of a dotted name. */
export function demandOn(dotted: string, functions: SyntaxNode[], codebase: Codebase, start?: Demand): Demand {
  const demand = start ?? demandNamed(dotted.replace(/.*\./, ''));
  const reader = new Reader(functions, codebase);
  for (const node of functions.flatMap((fn) => mentionsOf(dotted, fn))) reader.follow(node, demand);
  return demand;
}

const mentionsOf = (dotted: string, scope: SyntaxNode): SyntaxNode[] =>
  (dotted.includes('.') ? scope.descendantsOfType('attribute') : variablesIn(scope)).filter(
    ({ text, parent }) => text === dotted && !parent?.type.includes('parameter') && parent?.type !== 'global_statement',
  );

/** Whether a name gets another value after `holder`, whichever way the code goes. */
const overwrites = (name: SyntaxNode, holder: SyntaxNode): boolean =>
  name.startIndex >= holder.endIndex &&
  name.parent?.type === 'assignment' &&
  name.parent.childForFieldName('left') === name &&
  name.closest('block')?.contains(holder) === true;

/** Follows a value from one place in the code to all that is done with it. */
class Reader {
  private readonly functions: SyntaxNode[];
  private readonly codebase: Codebase;
  private readonly followed = new Set<SyntaxNode>();

  constructor(functions: SyntaxNode[], codebase: Codebase) {
    this.functions = functions;
    this.codebase = codebase;
  }

  follow(node: SyntaxNode, demand: Demand): void {
    const { parent } = node;
    if (!parent || this.followed.size === this.followed.add(node).size) return;
    demand.mentions.push(node);
    const is = (field: string): boolean => parent.childForFieldName(field) === node;
    const tested = (): void => void (demand.isTested = true);
    const bound = (): void => (is('left') || is('name') ? undefined : this.bind(parent, demand));
    const looped = (): void =>
      is('right') ? this.bind(parent, (demand.item ??= demandNamed(demand.name))) : undefined;
    const ways: Record<string, () => void> = {
      attribute: () => this.attribute(parent, demand),
      call: () => this.called(parent, demand),
      subscript: () => (is('value') ? this.indexed(parent, demand) : void (demand.isUsed = true)),
      await: () => this.follow(parent, demand),
      parenthesized_expression: () => this.follow(parent, demand),
      boolean_operator: () => (tested(), this.follow(parent, demand)),
      named_expression: () => (bound(), this.follow(parent, demand)),
      assignment: bound,
      as_pattern: () => this.entered(parent, demand),
      for_statement: looped,
      for_in_clause: looped,
      return_statement: () => this.returned(parent, demand),
      argument_list: () => this.passed(node, parent.parent as SyntaxNode, demand),
      dictionary_splat: () => this.passed(parent, parent.parent?.parent as SyntaxNode, demand),
      comparison_operator: () => this.compared(node, parent, demand),
      expression_statement: () => undefined,
      with_item: () => undefined,
      assert_statement: () => undefined,
    };
    const isCondition = parent.type === 'not_operator' || is('condition');
    (ways[parent.type] ?? (isCondition ? tested : () => (demand.isUsed = true)))();
  }

  private bind(holder: SyntaxNode, demand: Demand): void {
    const variable = ['left', 'name', 'alias'].map((field) => fieldText(holder, field)).find(Boolean) ?? '';
    if (!/^(self\.)?\w+$/.test(variable)) return void (demand.isUsed = true);
    if (variable.length > 2 && !/^(text|content|json)$/.test(demand.name)) demand.name = variable.replace('self.', '');
    const scope =
      holder.type === 'for_in_clause' ? holder.parent : holder.closest(['for_statement']) === holder && holder;
    const own = scope || holder.closest('function_definition');
    const mentions = (variable.includes('.') || !own ? this.functions : [own]).flatMap((fn) =>
      mentionsOf(variable, fn),
    );
    const from = scope || variable.includes('.') ? 0 : holder.endIndex;
    const next = from > 0 ? mentions.find((node) => overwrites(node, holder)) : undefined;
    const until = next?.parent?.endIndex ?? Infinity;
    for (const node of mentions) if (node.startIndex >= from && node.startIndex < until) this.follow(node, demand);
  }

  private entered(pattern: SyntaxNode, demand: Demand): void {
    const isAsync = pattern.closest('with_statement')?.text.startsWith('async');
    const enter = partOf(demand.attributes, isAsync ? '__aenter__' : '__enter__');
    this.bind(pattern, (enter.result ??= demandNamed(demand.name)));
  }

  private attribute(node: SyntaxNode, demand: Demand): void {
    const name = fieldText(node, 'attribute') ?? '';
    const call = node.parent?.type === 'call' ? node.parent : undefined;
    const key = textIn(notation, partsOf(call?.childForFieldName('arguments'))[0]);
    if (demand.hasSchema) return void (demand.keys.has(name) && this.follow(node, partOf(demand.keys, name)));
    if (call && (name === 'decode' || TEXT_METHODS.test(name))) {
      demand.type ??= name === 'decode' ? 'bytes' : 'str';
      demand.isUsed = true;
      return /^(decode|[lr]?strip|lower)$/.test(name) ? this.follow(call, demand) : undefined;
    }
    if (call && /^(get|pop)$/.test(name) && /^[\w-]+$/.test(key ?? '')) {
      const part = partOf(demand.keys, key as string);
      part.isOptional ??= true;
      return this.follow(call, part);
    }
    this.follow(node, partOf(demand.attributes, name));
  }

  private called(call: SyntaxNode, demand: Demand): void {
    demand.result ??= demandNamed(demand.name);
    demand.result.calls.push(call);
    demand.result.type ??= this.typeGivenBy(call);
    this.follow(call, demand.result);
    const isBinary = /^subprocess\./.test(call.text) && !/\b(text|encoding|universal_newlines)=/.test(call.text);
    const { attributes } = demand.result;
    for (const output of isBinary ? [demand.result, attributes.get('stdout'), attributes.get('stderr')] : [])
      if (output) output.type = 'bytes';
  }

  /** The plain type that a function of the project's declares. */
  private typeGivenBy(call: SyntaxNode): string | undefined {
    const member = this.codebase.definitionOf(fieldText(call, 'function') ?? '', this.codebase.own);
    const type = fieldText(member?.module.scope.functions.get(member.name)?.definition, 'return_type');
    return /^(int|float|str|bytes|bool)$/.exec(plainAnnotation(type ?? ''))?.[0];
  }

  private indexed(node: SyntaxNode, demand: Demand): void {
    const index = node.childForFieldName('subscript');
    const key = textIn(notation, index ?? undefined);
    if (key !== undefined) partOf(demand.keys, key).isOptional ??= false;
    if (key !== undefined) this.follow(node, partOf(demand.keys, key));
    else if (index?.type === 'slice') this.follow(node, demand);
    else this.follow(node, (demand.item ??= demandNamed(demand.name)));
  }

  private returned(statement: SyntaxNode, demand: Demand): void {
    const calls = callsOf(statement.closest('function_definition') ?? statement, this.functions);
    demand.isUsed ||= calls.length === 0;
    for (const call of calls) this.follow(call, demand);
  }

  private passed(node: SyntaxNode, call: SyntaxNode, demand: Demand): void {
    const callee = fieldText(call, 'function') ?? '';
    const args = partsOf(call.childForFieldName('arguments'));
    const [, schema, json] = /^(.+)\.(?:model_validate|parse_obj|(model_validate_json|parse_raw))$/.exec(callee) ?? [];
    if (json || /(^|json\.)loads$/.test(callee)) demand = demand.document ??= demandNamed(demand.name);
    if (schema || node.type === 'dictionary_splat')
      annotate(demand, schema ?? callee, this.codebase.own, this.codebase);
    if (schema || demand.hasSchema || /(^|\.)loads$|^(list|sorted|reversed|iter)$/.test(callee))
      return this.follow(call, demand);
    const attribute = callee === 'getattr' && args[0] === node ? textIn(notation, args[1]) : undefined;
    if (attribute) return this.follow(call, partOf(demand.attributes, attribute));
    this.handedOver(call, args.indexOf(node), demand);
  }

  private handedOver(call: SyntaxNode, at: number, demand: Demand): void {
    const name = lastNameIn(call.childForFieldName('function')) ?? '';
    const helper = this.functions
      .flatMap((fn) => fn.descendantsOfType('function_definition'))
      .find((fn) => declaredName(fn) === name && callsOf(fn, this.functions).includes(call));
    const parameter = helper && parameterNamesOf(notation, helper).filter((each) => each !== 'self')[at];
    if (/^(int|float|UUID)$/.test(name)) demand.type ??= name === 'UUID' ? name : 'digits';
    demand.isUsed = true;
    for (const node of helper && parameter ? mentionsOf(parameter, helper) : []) this.follow(node, demand);
  }

  private compared(node: SyntaxNode, comparison: SyntaxNode, demand: Demand): void {
    const other = partsOf(comparison).find((part) => part !== node);
    const operator = comparison.children[1]?.type ?? '';
    if (other?.type === 'none') return void (demand.isTested = true);
    demand.isUsed = true;
    for (const constant of /^(list|tuple|set)$/.test(other?.type ?? '') ? partsOf(other) : other ? [other] : [])
      if (literalIn(notation, constant)) demand.comparisons.push({ operator, constant });
  }
}

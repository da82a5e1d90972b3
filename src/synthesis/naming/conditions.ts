// Says a condition of the code's in words. A language lowers its syntax to a term, and tells how its names are written.
import type { SyntaxNode } from '../../languages/parse.ts';
import type { NodeTypes } from '../../languages/syntax/node-types.ts';
import { ancestorsOf, fieldText } from '../../languages/syntax/reading.ts';
import { wordsOf } from '../inputs/vocabulary.ts';
import type { Branch } from '../model/subject.ts';
import { nounOf, withArticle } from './describe.ts';

type Operand = SyntaxNode | null | undefined;

/** With `denied`, true and false change places. `operator` is `==` or one of the four orders. */
export type ConditionTerm = { denied?: boolean } & (
  | { kind: 'comparison'; left: Operand; operator: string; right: Operand }
  | { kind: 'membership'; item: Operand; container: Operand }
  | { kind: 'type'; subject: Operand; types: string[] }
  | { kind: 'predicate'; name: string; owner: Operand; argument: Operand }
  | { kind: 'truth'; subject: Operand }
);

export interface ConditionSyntax {
  nodes: NodeTypes;
  functions: string[];
  assignments: string[];
  /** As it is written, but with `this` for the receiver and `.length` for any length. */
  pathOf(node: SyntaxNode): string;
  parametersOf(fn: SyntaxNode): string[];
  /** What it would write to call itself. */
  calleeOf(fn: SyntaxNode): string | undefined;
  emptyIsFalse?: boolean;
}

export interface ConditionSite {
  line: number;
  /** It chooses between two pieces of code, and with `negated` it stands under a `not`. */
  decides: boolean;
  negated?: boolean;
}

const MAX_PHRASE = 60;
const CONSTANT = /^(_?[A-Z][A-Z\d_]+|[A-Z]\w*\.[A-Z]\w*)$/;
const LITERAL = /^(-?[\d.][\d._]*(e-?\d+)?|(['"]).{0,24}\3|true|false|null|undefined|none|nil)$/i;
const SENTINEL = /(^|\.)_*(missing|unset|sentinel|no_?default|not_?set)$/i;
const ORDERS: Record<string, [holds: string, fails: string, mirrored: string]> = {
  '<': ['below', 'at least', '>'],
  '<=': ['at most', 'above', '>='],
  '>': ['above', 'at most', '<'],
  '>=': ['at least', 'below', '<='],
};
const VERBS = new Map([
  ['startswith', ['starts with', 'start with']],
  ['endswith', ['ends with', 'end with']],
  ['includes', ['includes', 'include']],
  ['has', ['has', 'have']],
  ['hasownproperty', ['has', 'have']],
]);

/** Three for a condition, as the probes count them from `first`: true, false, and the boundary. */
export function branchesOf(
  { line, decides, negated = false }: ConditionSite,
  term: ConditionTerm | undefined,
  first: number,
  syntax: ConditionSyntax,
): Branch[] {
  const said = term ? phrasesOf(term, syntax) : [];
  const [yes, no, boundary] = (term?.denied ? said.toReversed() : said).map(
    (phrase) => phrase.length <= MAX_PHRASE && { phrase },
  );
  return [
    { line, ...yes, telling: decides && !negated, opposite: first + 1 },
    { line, ...no, telling: decides && negated, opposite: first },
    { line, ...boundary, boundary: true },
  ];
}

/** Empty where words would not help. */
function phrasesOf(term: ConditionTerm, syntax: ConditionSyntax): string[] {
  switch (term.kind) {
    case 'comparison':
      return comparisonPhrases(term, syntax);
    case 'membership': {
      const [item, container] = [operandOf(term.item, syntax), term.container?.text ?? ''];
      if (CONSTANT.test(container) || /^[[({]\s*['"\d]/.test(container))
        return both(subjectOf(term.item, syntax), 'is a known one', 'is unknown');
      return both(item && subjectOf(term.container, syntax), `has ${item}`, `lacks ${item}`);
    }
    case 'type': {
      const noun = term.types.map((type) => (type === 'undefined' ? type : withArticle(type))).join(' or ');
      return both(subjectOf(term.subject, syntax), `is ${noun}`, `is not ${noun}`);
    }
    case 'predicate':
      return predicatePhrases(term, syntax);
    case 'truth': {
      const subject = subjectOf(term.subject, syntax) ?? '';
      if (/^(is|has|should|can)[A-Z_]/.test(subject)) return both(subject, 'is true', 'is false');
      const isPlural =
        subject === 'it' ||
        (nounOf(subject) && !/^(use|with|no|allow|include|ignore|keep|preserve|show|skip|strip)_/.test(subject));
      return subject.endsWith('.length') || (syntax.emptyIsFalse && isPlural)
        ? both(subject.replace(/\.length$/, ''), 'is not empty', 'is empty')
        : both(subject, 'is set', 'is not set');
    }
  }
}

function comparisonPhrases(term: ConditionTerm & { kind: 'comparison' }, syntax: ConditionSyntax): string[] {
  const { left, operator, right } = term;
  const [subject, operand, order] = [subjectOf(left, syntax), operandOf(right, syntax), ORDERS[operator]];
  if (!subject || subject === `other.${operand}`)
    return subjectOf(right, syntax)
      ? comparisonPhrases({ ...term, left: right, operator: order?.[2] ?? operator, right: left }, syntax)
      : [];
  if (subject === operand) return !order && left?.text === right?.text ? both(subject, 'is not NaN', 'is NaN') : [];
  if (!order && SENTINEL.test(right?.text ?? '')) return both(subject, 'is not given', 'is given');
  if (operand === `other.${subject}`) return relationPhrases(subject, operator, 'the other');
  return operand ? relationPhrases(subject, operator, operand) : [];
}

function relationPhrases(subject: string, operator: string, operand: string): string[] {
  const [owner, order] = [/^(.+)\.length$/.exec(subject)?.[1], ORDERS[operator]];
  const emptiness = both(owner ?? subject, 'is empty', 'is not empty');
  if (operand === "''" || (owner && /^(== 0|< 1|<= 0)$/.test(`${operator} ${operand}`))) return emptiness;
  if (owner && /^(> 0|>= 1)$/.test(`${operator} ${operand}`)) return emptiness.toReversed();
  const said = owner ? `the length of ${owner}` : subject;
  if (!order) return both(said, `is ${operand}`, operand === 'undefined' ? 'is given' : `is not ${operand}`);
  return [order[0], order[1], 'exactly'].map((relation) => `${said} is ${relation} ${operand}`);
}

/** For a call such as `path.startsWith('/')`, `isArray(items)` or `cart.has_items()`. */
function predicatePhrases(term: ConditionTerm & { kind: 'predicate' }, syntax: ConditionSyntax): string[] {
  const { name, owner, argument } = term;
  const [verbs, operand] = [VERBS.get(name.toLowerCase()), operandOf(argument, syntax)];
  if (verbs && operand)
    return both(subjectOf(owner, syntax), `${verbs[0]} ${operand}`, `does not ${verbs[1]} ${operand}`);
  const subject = subjectOf(argument ?? owner, syntax);
  if (name === 'test' && owner) return both(subject, `matches ${owner.text}`, `does not match ${owner.text}`);
  const [, verb, rest = ''] = /^_*(is|has)([A-Z_]\w*)$/.exec(name) ?? [];
  if (!verb || (verb === 'has' && owner && argument)) return [];
  const words =
    rest === 'NaN' ? rest : wordsOf(rest).replace(/^(array|object|integer|string|number|function)$/, withArticle);
  return both(subject, `${verb} ${words}`, `${verb} ${verb === 'is' ? 'not' : 'no'} ${words}`);
}

/** A parameter or a field, as a reader would say it. Locals mean nothing from outside, nor does a loop's state. */
function subjectOf(node: Operand, syntax: ConditionSyntax): string | undefined {
  if (!node || node.closest(syntax.nodes.loops)?.childForFieldName('condition')?.contains(node)) return undefined;
  const path = syntax.pathOf(node).replace(/\[['"](\w+)['"]\]/g, '.$1');
  const text = path.replace(/^this\.[#_]*/, '').replace(/^this$/, 'it');
  // The parameters of a callback that is written in place are as hidden as locals.
  const fn = ancestorsOf(node, syntax.functions).findLast(({ parent }) => parent?.type !== 'arguments');
  if (!fn || !/^[A-Za-z][\w$]*(\.[\w$]+){0,2}$/.test(text)) return undefined;
  // In a recursive function, the condition may be about the arguments of an inner call.
  const callee = syntax.calleeOf(fn);
  if (fn.descendantsOfType(syntax.nodes.calls).some((call) => fieldText(call, 'function') === callee)) return undefined;
  if (text !== path) return /cache/i.test(text) ? undefined : text;
  const [head = ''] = text.split('.');
  const isAssigned = fn
    .descendantsOfType(syntax.assignments)
    .some((part) => part.endIndex < node.startIndex && part.firstNamedChild?.text.split(/,\s*/).includes(head));
  return !isAssigned && syntax.parametersOf(fn).includes(head) ? text : undefined;
}

function operandOf(node: Operand, syntax: ConditionSyntax): string | undefined {
  const text = node ? syntax.pathOf(node) : '';
  return CONSTANT.test(text) || LITERAL.test(text) ? text.replace(/^"([^'"]*)"$/, "'$1'") : subjectOf(node, syntax);
}

const both = (subject: string | undefined, yes: string, no: string): string[] =>
  subject ? [`${subject} ${yes}`, `${subject} ${no}`] : [];

// Says a condition in words, for the name of a test.
import { argumentsOf, parameterListOf, unwrap } from '../../../languages/javascript/expressions.ts';
import { FUNCTIONS, LOOPS } from '../../../languages/javascript/nodes.ts';
import { boundName } from '../../../languages/javascript/names.ts';
import type { SyntaxNode } from '../../../languages/parse.ts';
import { ancestorsOf, declaredName, fieldText } from '../../../languages/syntax/reading.ts';
import { wordsOf } from '../../inputs/vocabulary.ts';
import type { Branch } from '../../model/subject.ts';
import { comparisonPhrases, type Phrases, withArticle } from '../../naming/phrases.ts';
import { parameterOf } from './reading/parameters.ts';

const MAX_PHRASE = 60;
const VERBS = new Map([
  ['startsWith', ['starts with', 'start with']],
  ['endsWith', ['ends with', 'end with']],
  ['includes', ['includes', 'include']],
  ['has', ['has', 'have']],
  ['hasOwnProperty', ['has', 'have']],
]);

export function branchesOf(condition: SyntaxNode, first: number): Branch[] {
  const { line } = condition;
  let [isNegated, holder] = [false, condition.parent];
  for (; holder && /^(parenthesized|unary|binary)_expression$/.test(holder.type); holder = holder.parent) {
    if (fieldText(holder, 'operator') === '!') isNegated = !isNegated;
  }
  const decides = /^(if_statement|ternary_expression)$/.test(holder?.type ?? '');
  const phrases = LOOPS.includes(holder?.type ?? '')
    ? []
    : phrasesOf(condition).filter((phrase) => phrase.length <= MAX_PHRASE);
  const way = (index: number): Branch => ({
    line,
    ...(phrases.length > 1 && phrases[index] && { phrase: phrases[index] }),
  });
  return [
    { ...way(0), telling: decides && !isNegated, opposite: first + 1 },
    { ...way(1), telling: decides && isNegated, opposite: first },
    { ...way(2), boundary: true },
  ];
}

export function branchesOfCase(subject: SyntaxNode, value: SyntaxNode, first: number): Branch[] {
  const { line } = value;
  const [phrase] = equalityPhrases(subject, value);
  return [{ line, telling: true, opposite: first + 1, ...(phrase && { phrase }) }, { line }, { line, boundary: true }];
}

/** A parameter or a field, as a reader would say it. Locals mean nothing from outside. */
function subjectOf(written: SyntaxNode | null | undefined): string | undefined {
  const node = written && unwrap(written);
  const text =
    node?.text
      .replace(/\[['"](\w+)['"]\]/g, '.$1')
      .replace(/\?\./g, '.')
      .replace(/^this\.[#_]?/, '') ?? '';
  if (!node || !/^[A-Za-z][\w$]*(\.[\w$]+){0,2}$/.test(text)) return undefined;
  // The parameters of a callback that is written in place are as hidden as locals.
  const fn = ancestorsOf(node, FUNCTIONS).findLast(({ parent }) => parent?.type !== 'arguments');
  if (fn && isRecursive(fn)) return undefined;
  const assigned = fn
    ?.descendantsOfType(['assignment_expression', 'augmented_assignment_expression', 'variable_declarator'])
    .filter(({ endIndex }) => endIndex < node.startIndex)
    .map((part) => part.firstNamedChild?.text);
  const parameters = parameterListOf(fn)
    .flatMap((parameter) => parameterOf(parameter).binding.text.match(/[\w$]+/g) ?? [])
    .filter((name) => !assigned?.includes(name));
  const [head = ''] = text.split('.');
  return /^this\b/.test(node.text) || parameters.includes(head) ? text : undefined;
}

/** Its conditions may be about the arguments of an inner call. */
function isRecursive(fn: SyntaxNode): boolean {
  const name = declaredName(fn) ?? boundName(fn);
  const own = fn.type === 'method_definition' ? `this.${name}` : name;
  return fn.descendantsOfType('call_expression').some((call) => fieldText(call, 'function') === own);
}

function operandOf(written: SyntaxNode | null): string | undefined {
  const node = written && unwrap(written);
  return node && /^([A-Z][A-Z\d_]+|-?[\d.]+(e-?\d+)?|(['"]).{0,24}\3|true|false|null|undefined)$/.test(node.text)
    ? node.text.replace(/^"([^'"]*)"$/, "'$1'")
    : subjectOf(node);
}

function equalityPhrases(left: SyntaxNode, right: SyntaxNode): Phrases {
  if (fieldText(left, 'operator') === 'typeof') {
    const [subject, type] = [subjectOf(left.childForFieldName('argument')), right.text.slice(1, -1)];
    const noun = type === 'undefined' ? type : withArticle(type);
    return subject && right.type === 'string' ? [`${subject} is ${noun}`, `${subject} is not ${noun}`] : [];
  }
  if (left.text === right.text) return both(subjectOf(left), 'is not NaN', 'is NaN');
  return comparisonPhrases(subjectOf(left), '==', operandOf(right));
}

function phrasesOf(condition: SyntaxNode): Phrases {
  const [left, right] = ['left', 'right'].map((field) => condition.childForFieldName(field));
  if (left && right) return operationPhrases(left, fieldText(condition, 'operator') ?? '', right);
  if (condition.type === 'call_expression') return callPhrases(condition);
  const subject = subjectOf(condition) ?? '';
  if (subject.endsWith('.length')) return both(subject.slice(0, -'.length'.length), 'is not empty', 'is empty');
  return /^(is|has|should|can)[A-Z]/.test(subject)
    ? both(subject, 'is true', 'is false')
    : both(subject, 'is set', 'is not set');
}

function operationPhrases(left: SyntaxNode, operator: string, right: SyntaxNode): Phrases {
  if (operator.startsWith('==')) return equalityPhrases(left, right);
  if (operator.startsWith('!=')) return equalityPhrases(left, right).toReversed();
  if (/^[<>]=?$/.test(operator)) return comparisonPhrases(subjectOf(left), operator, operandOf(right));
  if (operator === 'instanceof')
    return both(subjectOf(left), `is ${withArticle(right.text)}`, `is not ${withArticle(right.text)}`);
  return operator === 'in' ? both(subjectOf(right), `has ${left.text}`, `lacks ${left.text}`) : [];
}

function callPhrases(call: SyntaxNode): Phrases {
  const callee = call.childForFieldName('function') as SyntaxNode;
  const object = callee.childForFieldName('object');
  const name = fieldText(callee, 'property') ?? callee.text;
  const [first = null] = argumentsOf(call);
  const operand = operandOf(first);
  const verbs = VERBS.get(name);
  if (verbs && operand) return both(subjectOf(object), `${verbs[0]} ${operand}`, `does not ${verbs[1]} ${operand}`);
  if (name === 'test' && object)
    return both(subjectOf(first), `matches ${object.text}`, `does not match ${object.text}`);
  return questionPhrases(name, !first && object?.type === 'this' ? 'it' : subjectOf(first ?? object));
}

/** For a call such as `isArray(items)` or `cart.hasItems()`. */
function questionPhrases(name: string, subject: string | undefined): Phrases {
  const [, verb, rest = ''] = /^(is|has)([A-Z]\w*)$/.exec(name) ?? [];
  const words =
    rest === 'NaN' ? rest : wordsOf(rest).replace(/^(array|object|integer|string|number|function)$/, withArticle);
  return verb ? both(subject, `${verb} ${words}`, `${verb} ${verb === 'is' ? 'not' : 'no'} ${words}`) : [];
}

const both = (subject: string | undefined, yes: string, no: string): Phrases =>
  subject ? [`${subject} ${yes}`, `${subject} ${no}`] : [];

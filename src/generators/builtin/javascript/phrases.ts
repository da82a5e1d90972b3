// Says a condition in words, for the name of a test.
import { argumentsOf, unwrap } from '../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../languages/parse.ts';
import { fieldText } from '../../../languages/syntax/reading.ts';
import { wordsOf } from '../inputs/vocabulary.ts';
import type { Branch } from '../model/subject.ts';
import { comparisonPhrases, type Phrases } from '../phrases.ts';
import { FUNCTIONS, LOOPS } from './reading/node-types.ts';

const MAX_PHRASE = 60;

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

export function branchesOfCase(subject: SyntaxNode, value: SyntaxNode): Branch[] {
  const { line } = value;
  const [phrase] = equalityPhrases(subject, value);
  return [{ line, telling: true, ...(phrase && { phrase }) }, { line }, { line, boundary: true }];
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
  const fn = node.closest(FUNCTIONS);
  const assigned = fn
    ?.descendantsOfType(['assignment_expression', 'augmented_assignment_expression', 'variable_declarator'])
    .filter(({ endIndex }) => endIndex < node.startIndex)
    .map((part) => part.firstNamedChild?.text);
  const parameters = fn
    ?.childForFieldName('parameters')
    ?.text.match(/[\w$]+/g)
    ?.filter((name) => !assigned?.includes(name));
  const [head = ''] = text.split('.');
  return node.text.startsWith('this') || parameters?.includes(head) ? text : undefined;
}

function operandOf(written: SyntaxNode | null): string | undefined {
  const node = written && unwrap(written);
  return node && /^([A-Z][A-Z\d_]+|-?[\d.]+(e-?\d+)?|(['"]).{0,24}\3|true|false|null|undefined)$/.test(node.text)
    ? node.text
    : subjectOf(node);
}

function equalityPhrases(left: SyntaxNode, right: SyntaxNode): Phrases {
  if (fieldText(left, 'operator') === 'typeof') {
    const [subject, type] = [subjectOf(left.childForFieldName('argument')), right.text.slice(1, -1)];
    const noun = type === 'undefined' ? type : `${type === 'object' ? 'an' : 'a'} ${type}`;
    return subject && right.type === 'string' ? [`${subject} is ${noun}`, `${subject} is not ${noun}`] : [];
  }
  return comparisonPhrases(subjectOf(left), '==', operandOf(right));
}

function phrasesOf(condition: SyntaxNode): Phrases {
  const [left, right] = ['left', 'right'].map((field) => condition.childForFieldName(field));
  const operator = fieldText(condition, 'operator') ?? '';
  if (left && right) {
    if (/^[=!]=/.test(operator))
      return operator[0] === '=' ? equalityPhrases(left, right) : equalityPhrases(left, right).toReversed();
    if (/^[<>]=?$/.test(operator)) return comparisonPhrases(subjectOf(left), operator, operandOf(right));
    if (operator === 'instanceof') return both(subjectOf(left), `is a ${right.text}`, `is not a ${right.text}`);
    return operator === 'in' ? both(subjectOf(right), `has ${left.text}`, `lacks ${left.text}`) : [];
  }
  if (condition.type === 'call_expression') return callPhrases(condition);
  const subject = subjectOf(condition);
  if (subject?.endsWith('.length')) return both(subject.slice(0, -7), 'is not empty', 'is empty');
  return /^(is|has|should|can)[A-Z]/.test(subject ?? '')
    ? both(subject, 'is true', 'is false')
    : both(subject, 'is set', 'is empty');
}

function callPhrases(call: SyntaxNode): Phrases {
  const callee = call.childForFieldName('function');
  const object = callee?.childForFieldName('object');
  const name = fieldText(callee, 'property') ?? callee?.text ?? '';
  const [first = null] = argumentsOf(call);
  const operand = operandOf(first);
  const verb = {
    startsWith: 'start with',
    endsWith: 'end with',
    includes: 'include',
    has: 'contain',
    hasOwnProperty: 'contain',
  }[name];
  if (typeof verb === 'string' && operand)
    return both(subjectOf(object), `${verb.replace(/\b(?= |$)/, 's')} ${operand}`, `does not ${verb} ${operand}`);
  if (name === 'test' && object)
    return both(subjectOf(first), `matches ${object.text}`, `does not match ${object.text}`);
  const [, kind, rest = ''] = /^(is|has)([A-Z]\w*)$/.exec(name) ?? [];
  const subject = first ? subjectOf(first) : object?.type === 'this' ? 'it' : subjectOf(object);
  const words =
    rest === 'NaN'
      ? rest
      : wordsOf(rest)
          .replace(/^(array|object|integer)$/, 'an $1')
          .replace(/^(string|number|function)$/, 'a $1');
  return kind ? both(subject, `${kind} ${words}`, `${kind} ${kind === 'is' ? 'not' : 'no'} ${words}`) : [];
}

const both = (subject: string | undefined, yes: string, no: string): Phrases =>
  subject ? [`${subject} ${yes}`, `${subject} ${no}`] : [];

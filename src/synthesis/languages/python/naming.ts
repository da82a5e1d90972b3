// What the namer needs to know of Python.
import type { ParsedFile, SyntaxNode } from '../../../languages/parse.ts';
import { nodes } from '../../../languages/python/nodes.ts';
import { declaredName, fieldText, lastNameIn, partsOf } from '../../../languages/syntax/reading.ts';
import type { Branch } from '../../model/subject.ts';
import { branchesOf, type ConditionSyntax, type ConditionTerm } from '../../naming/conditions.ts';
import { snakeCase } from '../../naming/identifiers.ts';
import type { NamingStyle } from '../../naming/style.ts';
import type { PythonCatalogue } from './catalogue.ts';
import type { ProbedCondition, PythonOutcome } from './messages.ts';
import { isView, passing } from './writing/source.ts';

const SPECIAL_METHODS: Record<string, string> = {
  contains: 'membership',
  delitem: 'deletion',
  enter: 'with block',
  eq: 'equality',
  ge: 'at least',
  getitem: 'lookup',
  gt: 'greater than',
  init: '',
  iter: 'iteration',
  le: 'at most',
  len: 'length',
  lt: 'less than',
  missing: 'lookup',
  ne: 'inequality',
  setitem: 'assignment',
};

export const namingFor = (catalogue: PythonCatalogue): NamingStyle => ({
  record: 'dict',
  identifier: (words) =>
    snakeCase(`test ${words.replace(/__(\w+?)__/g, (_, name: string) => SPECIAL_METHODS[name] ?? name)}`),
  verbsOf: ({ steps }: PythonOutcome) => [(steps.at(-1)?.use ?? 'enter') === 'enter' ? 'returns' : 'yields', 'raises'],
  argumentsOf: (call) => passing(call, catalogue),
  outcomeOf({ warning, observed: [first] }: PythonOutcome) {
    if (warning) return 'warns';
    if (!first || first.unchanged) return 'changes nothing';
    return first.value.kind === 'record' && first.value.fields[0]?.[0] === 'vars({})'
      ? 'stores its arguments'
      : undefined;
  },
  viewOf: (value) =>
    value.kind === 'record' && value.of ? value.fields.find(([name]) => isView(name))?.[1] : undefined,
});

const SYNTAX: ConditionSyntax = {
  nodes,
  functions: ['function_definition'],
  assignments: ['assignment', 'augmented_assignment', 'named_expression'],
  emptyIsFalse: true,
  pathOf: ({ text }) =>
    text
      .replace(/^len\((.+)\)$/, '$1.length')
      .replace(/\.get\((['"]\w+['"])\)$/, '[$1]')
      .replace(/^(self|cls)\b/, 'this'),
  parametersOf: (fn) =>
    partsOf(fn.childForFieldName('parameters')).flatMap(
      ({ text }) => /^(?!\*\*kw|\*a\b)\**(\w+)/.exec(text)?.[1] ?? [],
    ),
  calleeOf: (fn) => (/^\(\s*self\b/.test(fieldText(fn, 'parameters') ?? '') ? 'self.' : '') + declaredName(fn),
};

export function branchesIn({ root, text }: ParsedFile, conditions: ProbedCondition[]): Branch[] {
  const starts = [...text.matchAll(/(?<=^\ufeff|\n|\r(?!\n))|^(?!\ufeff)/g)].map(({ index }) => index);
  const indexOf = ([line, bytes]: [number, number]): number => {
    const start = starts[line - 1] ?? 0;
    return start + Buffer.from(text.slice(start, start + bytes)).toString('utf8', 0, bytes).length;
  };
  return conditions.flatMap((site, at) => {
    const [start, end = 0] = site.span?.map(indexOf) ?? [];
    const term = start === undefined ? undefined : termOf(root.namedDescendantForIndex(start, end), start, end);
    return branchesOf(site, term, at * 3, SYNTAX);
  });
}

function termOf(node: SyntaxNode, start: number, end: number): ConditionTerm | undefined {
  if (node.type === 'case_pattern' || node.closest('case_pattern')) {
    const left = node.closest('match_statement')?.childForFieldName('subject');
    // A bare name captures, and compares nothing.
    return /^(?!None|True|False)[a-z_]\w*$/i.test(node.text)
      ? undefined
      : { kind: 'comparison', left, operator: '==', right: node };
  }
  if (node.type === 'call') return callTerm(node);
  if (node.type !== 'comparison_operator') return { kind: 'truth', subject: node };
  // The span may be one link of a chain such as `0 < n < 9`.
  const [left, right] = partsOf(node).filter(({ endIndex }) => endIndex > start);
  if (!left || !right || right.endIndex < end) return undefined;
  const operator = node.tree.text.slice(left.endIndex, right.startIndex).replace(/[\s\\]/g, '');
  const denied = /^(!=|isnot|notin)$/.test(operator);
  if (/^(not)?in$/.test(operator)) return { kind: 'membership', item: left, container: right, denied };
  if (/^([=!]=|is|isnot)$/.test(operator)) return { kind: 'comparison', left, operator: '==', right, denied };
  return /^[<>]=?$/.test(operator) ? { kind: 'comparison', left, operator, right } : undefined;
}

function callTerm(call: SyntaxNode): ConditionTerm {
  const callee = call.childForFieldName('function');
  const [first, second] = partsOf(call.childForFieldName('arguments'));
  const called = lastNameIn(callee) ?? '';
  if (called === 'len' || called === 'get') return { kind: 'truth', subject: call };
  if (called === 'hasattr') return { kind: 'membership', item: second, container: first };
  if (called === 'isinstance')
    return { kind: 'type', subject: first, types: second?.text.match(/\w+\b(?![.(])/g) ?? [] };
  // The standard library runs the words of these together.
  const name = called.replace(/^(?:is(?!su|o|lice)(?=[a-z]+$)|(?=callable$))/, 'is_');
  return { kind: 'predicate', name, owner: callee?.childForFieldName('object'), argument: first };
}

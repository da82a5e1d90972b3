// What the namer needs to know of Go.
import { FUNCTIONS, nodes } from '../../../languages/go/nodes.ts';
import type { SyntaxNode } from '../../../languages/parse.ts';
import { declaredName, fieldText, lastNameIn, partsOf } from '../../../languages/syntax/reading.ts';
import type { Outcome } from '../../model/cases.ts';
import type { Branch } from '../../model/subject.ts';
import type { Call, Field, Value } from '../../model/values.ts';
import { branchesOf, type ConditionSyntax, type ConditionTerm } from '../../naming/conditions.ts';
import type { NamingStyle, PassedArgument } from '../../naming/style.ts';
import type { ProbedCondition } from './building/probes.ts';
import type { Catalogue } from './catalogue.ts';
import { plain, quoted } from './source.ts';

export const namingFor = (catalogue: Catalogue): NamingStyle => ({
  record: 'struct',
  verbsOf: ({ thrown }) => ['returns', thrown?.name === 'panic' ? 'panics with' : 'fails with'],
  outcomeOf,
  argumentsOf({ callee, args }) {
    const { parameters } = catalogue.signatureOf(callee);
    return args.flatMap((value, at): PassedArgument[] => {
      const slot = parameters[at] ?? (parameters.at(-1) as (typeof parameters)[number]);
      const isUsual = value.kind === 'code' && /^(context|handler|buffer|logger)$/.test(value.of);
      if (isUsual || (value.kind === 'record' && value.fields.length === 0)) return [];
      if (value.kind !== 'record') return [{ value, slot }];
      const fields = value.fields.flatMap(([name, field]): Field[] =>
        field.kind === 'record' && field.fields.length > 0 ? field.fields : [[name, field]],
      );
      return [{ value: { ...value, fields }, slot: { ...slot, name: 'fields', optional: true } }];
    });
  },
  viewOf: (value) => (value.kind === 'record' ? value.fields.find(([name]) => name.endsWith(')'))?.[1] : undefined),
});

function outcomeOf({ observed: [first, second] }: Outcome): string | undefined {
  if (first?.value.kind === 'null' && second?.subject === 'stub') return outcomeOf({ observed: [second] } as Outcome);
  if (first?.value.kind !== 'record') return undefined;
  const fields = new Map(first.value.fields);
  if (first.subject === 'stub') return callsOf(first.value.fields.flatMap(([, fake]) => loggedIn(fake)));
  if (first.subject !== 'output') return undefined;
  const [status, body] = [fields.get('status'), fields.get('body')];
  const isPassedOn = body?.kind === 'string' && body.value === 'next';
  if (isPassedOn) return 'calls the next handler';
  return status ? `responds with ${show(status)}${reasonIn(status, body)}` : 'responds with a status';
}

/** A handler refuses with one status for several reasons, which its message tells apart. */
function reasonIn(status: Value, body: Value | undefined): string {
  const message = body?.kind === 'string' ? body.value.trim() : '';
  return Number(show(status)) >= 400 && /^[a-z][a-z ]{5,49}$/i.test(message) ? ` ${message.toLowerCase()}` : '';
}

const loggedIn = (fake: Value): string[] =>
  fake.kind === 'record' ? fake.fields.flatMap(([name, log]) => (/^(nil|0)$/.test(show(log)) ? [] : name)) : [];

const callsOf = ([log]: string[]): string => (log ? `calls ${log.replace(/Calls$/, '')}` : 'calls nothing');

/** As source, but without the types that a compiler would want. */
export function show(value: Value): string {
  switch (value.kind) {
    case 'string':
      return quoted(value.value);
    case 'boolean':
      return String(value.value);
    case 'number':
    case 'code':
      return value.text;
    case 'list':
      return showList(value);
    case 'record':
      return `${value.of ?? ''}{${value.fields.map(([name, field]) => `${plain(name)}: ${show(field)}`).join(', ')}}`;
    case 'made':
      return showCalls([value.call]);
    case 'path':
      return `filepath.Join(dir, ${quoted(value.name)})`;
    default:
      return { null: 'nil', undefined: 'nil', recorder: 'record', opaque: '…' }[value.kind];
  }
}

function showList({ items, of, length }: Value & { kind: 'list' }): string {
  const parts = items.map((item) =>
    of === 'map' && item.kind === 'list' ? item.items.map(show).join(': ') : show(item),
  );
  const text = [...parts, ...(length === undefined ? [] : ['…'])].join(', ');
  return of === 'results' ? text : `{${text}}`;
}

export function showCalls(calls: Call[]): string {
  const shown = calls.map(({ callee: { kind, path, source }, args }) => {
    const given = args.map(show).join(', ');
    if (source?.endsWith('{}')) return given.startsWith('{') ? `${path[0]}${given}` : `${path[0]}(${given})`;
    return `${kind === 'method' ? '.' : ''}${path.join('.')}(${given})`;
  });
  return shown.reduce((text, call, at) => text + (calls[at]?.on === at - 1 ? '' : '; ') + call);
}

const SYNTAX: ConditionSyntax = {
  nodes,
  functions: FUNCTIONS,
  assignments: ['assignment_statement', 'short_var_declaration'],
  pathOf(node) {
    const receiver = partsOf(node.closest('method_declaration')?.childForFieldName('receiver')).map(declaredName)[0];
    const path = node.text.replace(/^len\((.+)\)$/, '$1.length').replace(/^\*/, '');
    return receiver && path.startsWith(`${receiver}.`) ? `this${path.slice(receiver.length)}` : path;
  },
  parametersOf: (fn) =>
    partsOf(fn.childForFieldName('parameters')).flatMap((group) =>
      group.childrenForFieldName('name').map(({ text }) => text),
    ),
  calleeOf: declaredName,
};

export const branchesIn = (conditions: ProbedCondition[]): Branch[] =>
  conditions.flatMap((site, at) => branchesOf(site, termOf(site.node), at * 3, SYNTAX));

function termOf(node: SyntaxNode): ConditionTerm {
  if (node.type === 'binary_expression') {
    const [left, right] = [node.childForFieldName('left'), node.childForFieldName('right')];
    const operator = fieldText(node, 'operator') ?? '';
    return { kind: 'comparison', left, operator: operator.replace('!', '='), right, denied: operator === '!=' };
  }
  if (node.type !== 'call_expression') return { kind: 'truth', subject: node };
  const callee = node.childForFieldName('function');
  const [first, second] = partsOf(node.childForFieldName('arguments'));
  const called = lastNameIn(callee) ?? '';
  const verb = { HasPrefix: 'startswith', HasSuffix: 'endswith', Contains: 'includes' }[called];
  if (verb && second) return { kind: 'predicate', name: verb, owner: first, argument: second };
  const name = called.replace(/^(Is|Has)/, (word) => word.toLowerCase());
  return { kind: 'predicate', name, owner: callee?.childForFieldName('operand'), argument: first };
}

import type { SyntaxNode } from '../../../../languages/parse.ts';
import { readScope } from '../../../../languages/python/scopes.ts';
import { fieldText, lastNameIn, partsOf } from '../../../../languages/syntax/reading.ts';
import { NULL, stringValue, type Value } from '../../../model/values.ts';
import { textIn } from '../../../reading/literals.ts';
import { all, argumentsIn, type Notation } from '../../../reading/notation.ts';

const WORDS: Record<string, Value> = {
  true: { kind: 'boolean', value: true },
  false: { kind: 'boolean', value: false },
  none: NULL,
};
const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v', '\n': '' };
const HARMLESS =
  /^(range|len|str|int|float|bool|list|tuple|(frozen)?set|dict|sorted|sum|min|max|abs|iter|bytes|slice|zip|(Value|Type|Key|Index|Runtime|Attribute|OS|IO|Lookup|ZeroDivision|Assertion|NotImplemented|Syntax)Error)$/;
const SORTS: Record<string, string> = { dictionary: 'dict', lambda: 'function', identifier: 'function' };
const MAX_CODE = 70;
const MAX_COUNT = 12;

export const notation: Notation = {
  roles: {
    ...all(['integer', 'float', 'string', 'concatenated_string'], 'scalar'),
    ...all(['list', 'tuple', 'set', 'expression_list'], 'list'),
    ...all(['function_definition', 'lambda'], 'function', 'parameters'),
    ...all(['parenthesized_expression', 'await'], 'wrapper'),
    ...all(['binary_operator', 'boolean_operator', 'comparison_operator', 'augmented_assignment'], 'operation'),
    ...all(['unary_operator', 'not_operator'], 'unary'),
    ...all(['list_splat', 'dictionary_splat'], 'spread'),
    dictionary: ['record'],
    pair: ['pair'],
    call: ['call', 'function', 'arguments'],
    keyword_argument: ['keyword'],
    attribute: ['member'],
    subscript: ['index'],
    assignment: ['assignment', 'left', 'right'],
  },
  containers: { tuple: 'tuple', expression_list: 'tuple', set: 'set' },
  scalarOf,
  codeOf,
  patternOf: (node) =>
    /^re\.\w+$/.test(fieldText(node, 'function') ?? '')
      ? textIn(notation, argumentsIn(notation, node)[0])?.replaceAll('(?P<', '(?<')
      : undefined,
  isProse: (literal) =>
    literal.closest(['raise_statement', 'interpolation', 'concatenated_string']) !== null ||
    literal.parent?.type === 'expression_statement',
  rowsOf,
  indexers: ['__getitem__', '__setitem__'],
  shows: 'list',
};

function scalarOf(node: SyntaxNode): Value | undefined {
  const { type } = node;
  if (type === 'string') return stringOf(node.text);
  if (type === 'concatenated_string') {
    const parts = partsOf(node).map((part) => textIn(notation, part));
    return parts.includes(undefined) ? undefined : stringValue(parts.join(''));
  }
  const digits = type === 'integer' || type === 'float' ? node.text.replaceAll('_', '') : undefined;
  if (digits === undefined || Number.isNaN(Number(digits))) return WORDS[type];
  const text = type === 'integer' ? String(BigInt(digits)) : String(Number(digits)).replace(/^\d+$/, '$&.0');
  return { kind: 'number', text };
}

function stringOf(written: string): Value | undefined {
  const [, prefix = '', , body = ''] = /^(\w*)("""|'''|"|')([^]*)\2$/.exec(written.replaceAll('\r\n', '\n')) ?? [];
  if (/b/i.test(prefix)) return body.includes('\n') ? undefined : { kind: 'code', of: 'bytes', text: written };
  if (/[ft]/i.test(prefix) || /\\(N\{|u[dD][89a-fA-F]|U(?!000))/.test(body)) return undefined;
  const escapes = /\\(?:(x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8})|([0-7]{1,3})|([\\'"ntrabfv\n]))/g;
  const meant = (_: string, hex?: string, octal?: string, letter = ''): string =>
    letter ? (ESCAPES[letter] ?? letter) : String.fromCodePoint(parseInt(hex?.slice(1) ?? `${octal}`, hex ? 16 : 8));
  return stringValue(/r/i.test(prefix) ? body : body.replace(escapes, meant));
}

/** Short, and made of harmless builtins alone, such as `range(5)` or `lambda x: x % 2`. */
function codeOf(node: SyntaxNode): Value | undefined {
  const { type, text } = node;
  if (text.length > MAX_CODE || /[\n#]/.test(text) || /splat|slice|pair|list$/.test(type)) return undefined;
  const bound = node.descendantsOfType('lambda_parameters').flatMap((list) => list.text.match(/\w+/g) ?? []);
  const isKnown = (name: SyntaxNode): boolean =>
    HARMLESS.test(name.text) ||
    bound.includes(name.text) ||
    ['attribute', 'name'].some((field) => name.parent?.childForFieldName(field) === name);
  const isSmall = node.descendantsOfType('integer').every((count) => Number(count.text) <= MAX_COUNT);
  if (!isSmall || !node.descendantsOfType('identifier').every(isKnown)) return undefined;
  const of = SORTS[type] ?? (type === 'attribute' ? 'function' : lastNameIn(node.childForFieldName('function')));
  return { kind: 'code', text, of: of ?? 'value' };
}

/** The arguments that `pytest.mark.parametrize` gives a test. */
function rowsOf(fn: SyntaxNode): [string, SyntaxNode][][] {
  const decorators = fn.parent?.type === 'decorated_definition' ? partsOf(fn.parent) : [];
  const mark = decorators.find(({ text }) => /^@[\w.]*\bparametrize\(/.test(text))?.firstNamedChild;
  const [heading, table] = mark ? argumentsIn(notation, mark) : [];
  if (!heading || !table) return [];
  const names = heading.text.match(/\w+/g) ?? [];
  const rows = table.type === 'identifier' ? readScope(fn.closest('module')).values.get(table.text)?.[0] : table;
  return (rows && notation.roles[rows.type]?.[0] === 'list' ? partsOf(rows) : []).map((row) => {
    const isParam = lastNameIn(row.childForFieldName('function')) === 'param';
    const cells = isParam ? argumentsIn(notation, row) : names.length > 1 ? partsOf(row) : [row];
    return cells.slice(0, names.length).map((cell, at) => [names[at] as string, cell]);
  });
}

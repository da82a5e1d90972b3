// What Go's source shows without running: literals to draw on, and what is likely to stop the search.
import { FUNCTIONS } from '../../../languages/go/nodes.ts';
import type { ParsedFile, SyntaxNode } from '../../../languages/parse.ts';
import { fieldText, lastNameIn, partsOf } from '../../../languages/syntax/reading.ts';
import { textOfLines } from '../../../system/files.ts';
import { DOUBTS } from '../../model/doubts.ts';
import type { NeedRule } from '../../model/setting.ts';
import { slotAt } from '../../model/shapes.ts';
import type { Subject } from '../../model/subject.ts';
import { type Field, numberValue, stringValue, type Value } from '../../model/values.ts';
import type { Reading } from '../language.ts';
import type { Catalogue } from './catalogue.ts';

const LITERALS = ['interpreted_string_literal', 'raw_string_literal', 'int_literal', 'float_literal', 'rune_literal'];
const MAX_CONSTANT = 60;
const MAX_SAMPLE = 120;
const MAX_SAMPLES = 300;
/** Its texts are for people or name a header, so no input is compared with them. */
const PROSE = /^(fmt\.\w+|errors\.\w+|panic|http\.Error|s?log(ger)?\.\w+|.*\.Header(\(\))?\.\w+)$/;

const SIGNS: [RegExp, string][] = [
  [/^func (main|init)\(/, DOUBTS.hidden],
  [/\bexec\.Command/, 'it reaches other processes'],
  [/\b(net\.(Dial|Listen)|http\.(Get|Post|ListenAndServe))|\.Do\(req/, DOUBTS.network],
  [/\.(Query|QueryRow|Exec|Begin)(Context|Tx)?\([^)]|\*(sql|sqlx|gorm)\.(DB|Tx)\b/, DOUBTS.database],
];

export const NEEDS: NeedRule[] = [{ kind: 'variable', pattern: /\bos\.(?:Getenv|LookupEnv)\("(\w+)"\)/g }];

/** Guards stop each call that would reach the machine, so no function is ruled out unseen. */
export const read = ({ text }: ParsedFile): Reading => ({
  sideEffectOf: () => undefined,
  doubtAbout: ({ lines }) => SIGNS.find(([sign]) => sign.test(textOfLines(text, lines)))?.[1],
});

export function literalIn(written: SyntaxNode | null | undefined): Value | undefined {
  const node = written?.type === 'literal_element' ? written.firstNamedChild : written;
  if (node?.type === 'true' || node?.type === 'false') return { kind: 'boolean', value: node.type === 'true' };
  if (node?.type === 'raw_string_literal') return stringValue(node.text.slice(1, -1).replaceAll('\r', ''));
  if (!node || !(LITERALS.includes(node.type) || /^-[\d.]+$/.test(node.text))) return undefined;
  if (/^["']/.test(node.text)) return textIn(node.text.slice(1, -1));
  const number = Number(node.text.replaceAll('_', '').replace(/^0(?=\d+$)/, '0o'));
  return Number.isNaN(number) ? undefined : numberValue(number);
}

/** JSON has Go's usual escapes. A text with one of the others is passed over. */
function textIn(content: string): Value | undefined {
  const isJson = /^([^\\"\p{Cc}]|\\["\\bfnrt]|\\u[\da-f]{4})*$/iu.test(content) && !/\\[BFNRTU]/.test(content);
  return isJson ? stringValue(JSON.parse(`"${content}"`) as string) : undefined;
}

export function constantsIn(root: SyntaxNode): Pick<Subject, 'constants' | 'patterns'> {
  const found: Pick<Subject, 'constants' | 'patterns'> = { constants: [], patterns: [] };
  for (const node of root.descendantsOfType(LITERALS)) {
    const [value, { line }] = [literalIn(node), node];
    const callee = node.parent?.type === 'argument_list' ? (fieldText(node.parent.parent, 'function') ?? '') : '';
    if (!value || node.closest(['import_declaration', 'field_declaration'])) continue;
    if (value.kind === 'string' && callee.startsWith('regexp.')) found.patterns.push({ source: value.value, line });
    else if (node.text.length <= MAX_CONSTANT && !PROSE.test(callee)) found.constants.push({ value, line });
  }
  return found;
}

/** The literals that a test file has in its tables, gives to fields, or passes to the package's functions. */
export function samplesIn(root: SyntaxNode, catalogue: Catalogue): Field[] {
  const callees = new Map([...catalogue.callables.values()].map(({ callee }) => [callee.path.at(-1), callee]));
  const named = (name: string | undefined, node: SyntaxNode | undefined): Field[] => {
    const value = name && node && node.text.length <= MAX_SAMPLE && literalIn(node);
    return value ? [[name, value]] : [];
  };
  const passed = root.descendantsOfType('call_expression').flatMap((call) => {
    const callee = callees.get(lastNameIn(call.childForFieldName('function')));
    const { parameters } = callee ? catalogue.signatureOf(callee) : { parameters: [] };
    const offset = callee && catalogue.of(callee).serves ? 1 : 0;
    return partsOf(call.childForFieldName('arguments')).flatMap((arg, at) => {
      const cells = arg.type === 'selector_expression' ? columnOf(fieldText(arg, 'field') ?? '', call) : [arg];
      return cells.flatMap((cell) => named(slotAt(parameters, at + offset).name, cell));
    });
  });
  const keyed = root.descendantsOfType('keyed_element').flatMap((pair) => {
    const [key, value] = partsOf(pair);
    return key?.text === 'name' ? [] : named(key?.text, value);
  });
  return [...passed, ...keyed].slice(0, MAX_SAMPLES);
}

/** The cells of this name in the tables of the test that holds `node`. */
function columnOf(name: string, node: SyntaxNode): SyntaxNode[] {
  const test = node.closest(FUNCTIONS.slice(0, 1));
  const columns = test?.descendantsOfType('field_declaration').flatMap((field) => field.childrenForFieldName('name'));
  const index = columns?.findIndex(({ text }) => text === name) ?? -1;
  return (index < 0 ? [] : (test?.descendantsOfType('literal_value') ?? [])).flatMap((row) => {
    const cells = partsOf(row);
    if (cells[0]?.type !== 'keyed_element') return cells.length === columns?.length ? (cells[index] ?? []) : [];
    return cells.flatMap((cell) => (cell.firstNamedChild?.text === name ? (cell.lastNamedChild ?? []) : []));
  });
}

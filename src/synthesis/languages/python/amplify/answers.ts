// Values that meet a demand: one that is usual, and the others that the code's conditions ask about.
import { kindByName, SAMPLE_UUID, usualNumbers, usualStrings, wordsOf } from '../../../inputs/vocabulary.ts';
import { doubleQuoted } from '../writing/layout.ts';
import { quoted } from '../writing/source.ts';
import type { Codebase } from './codebase.ts';
import type { Demand } from './demands.ts';

/** One part of a value, given otherwise than usual. */
export interface Variation {
  demand: Demand;
  /** Source. Without it the part is usual, but present. */
  text?: string;
  says: string;
  isEmptying?: boolean;
}

/** An assignment to a mock. */
export interface MockAnswer {
  place: string;
  value: string;
  /** The code needs it once it comes to one of these: the nearest calls that give it, or else its own reads. */
  askedAt: Demand['calls'];
}

const BY_NAME: [RegExp, string][] = [
  [/^status(_code)?$/, '200'],
  [/^(returncode|exit_code)$/, '0'],
  [/^(ok|success|exists|(is|has|can)_\w+)$/, 'True'],
];
const BY_TYPE: Record<string, string> = {
  bool: 'True',
  digits: '"2"',
  UUID: quoted(SAMPLE_UUID),
  date: '"2024-03-15"',
  datetime: '"2024-03-15T10:30:00Z"',
};
const BYTES = /^(content|body|read|data)$/;
const EMPTY = ['[]', '""'];
const TROUBLE = /error|fail|warning/i;
const JSON_WORDS: Record<string, string> = { True: 'true', False: 'false', None: 'null' };

/** A text that says what it stands for, unless the name calls for a form. */
export function textFor(name: string): string {
  const words = wordsOf(name);
  if (/\b(location|executable|which)$/.test(words)) return `/usr/bin/${words.split(' ')[0]}`;
  const hasForm = /\b(e?mail|ur[li]|host|domain|date|version|timezone|tz|path|filename|currency|locale)$/.test(words);
  return hasForm ? (usualStrings(words.replace(/.* /, ''))[0] as string) : `test-${words.replaceAll(' ', '-')}`;
}

export function scalarFor(name: string, type: string | undefined): string {
  const named = type === 'str' || type === 'bytes' ? undefined : BY_NAME.find(([names]) => names.test(name))?.[1];
  const isId = /(^|_)(id|pk)$/.test(name);
  const isNumber = type ? /^(int|float)$/.test(type) : isId || kindByName(name) === 'number';
  const number = isNumber ? String(isId ? 123 : usualNumbers(name)[0]) : undefined;
  return BY_TYPE[type ?? ''] ?? named ?? number ?? `${type === 'bytes' ? 'b' : ''}${quoted(textFor(name))}`;
}

const isObject = ({ attributes, result }: Demand): boolean => attributes.size > 0 || result !== undefined;

const partsIn = ({ attributes, keys, result, item, document }: Demand): Demand[] =>
  [...attributes.values(), ...keys.values(), result, item, document].filter((part) => part !== undefined);

const isRead = (demand: Demand): boolean => !!demand.isUsed || !!demand.isTested || partsIn(demand).some(isRead);

const holds = (demand: Demand, part: Demand | undefined): boolean =>
  demand === part || partsIn(demand).some((inner) => holds(inner, part));

function usualScalar({ name, type, comparisons }: Demand): string {
  const [first] = comparisons;
  if (first?.operator.endsWith('in')) return doubleQuoted(first.constant.text);
  const compared = first && { integer: 'int', float: 'float', string: 'str' }[first.constant.type];
  return scalarFor(name, type ?? compared ?? (name === 'content' ? 'bytes' : undefined));
}

/** Writes the values for demands, with at most one part varied. */
export class Answerer {
  private readonly codebase: Codebase;
  private readonly variation: Variation | undefined;

  constructor(codebase: Codebase, variation?: Variation) {
    this.codebase = codebase;
    this.variation = variation;
  }

  /** What to assign to the mock at `place`, so that nothing which the code reads of it is a bare mock. */
  answersTo(demand: Demand, place: string, outer: Demand['calls'] = []): MockAnswer[] {
    const calls = demand.calls.length > 0 ? demand.calls : outer;
    const isVaried = this.variation?.demand === demand;
    if (!isVaried && isObject(demand))
      return [
        ...[...demand.attributes].flatMap(([name, part]) => this.answersTo(part, `${place}.${name}`, calls)),
        ...(demand.result ? this.answersTo(demand.result, `${place}.return_value`, calls) : []),
      ];
    const hasParts = demand.item !== undefined || demand.document !== undefined;
    return place.includes('.') && (hasParts || isRead(demand))
      ? [{ place, value: this.valueOf(demand), askedAt: calls.length > 0 ? calls : demand.mentions }]
      : [];
  }

  valueOf(demand: Demand, isJson = false): string {
    const { document, item, keys, name, type } = demand;
    const varied = this.variation?.demand === demand ? this.variation.text : undefined;
    if (varied !== undefined) return (isJson && JSON_WORDS[varied]) || varied;
    if (document) return `${type === 'bytes' || BYTES.test(name) ? 'b' : ''}${quoted(this.valueOf(document, true))}`;
    if (keys.size > 0 || demand.hasSchema || /^dict/i.test(type ?? '')) return this.recordOf(demand, isJson);
    if (item)
      return TROUBLE.test(name) && !holds(demand, this.variation?.demand) ? '[]' : `[${this.valueOf(item, isJson)}]`;
    if (isObject(demand) && !isJson) return this.objectOf(demand);
    const scalar = usualScalar(demand);
    return (isJson && JSON_WORDS[scalar]) || scalar;
  }

  /** An optional field that tells of trouble comes alone, and only when asked for. */
  private recordOf({ keys }: Demand, isJson: boolean): string {
    const isTrouble = (part: Demand): boolean =>
      !!part.isOptional && (TROUBLE.test(part.name) || (part.name === 'message' && part.comparisons.length > 0));
    const isAsked = (part: Demand): boolean => holds(part, this.variation?.demand);
    const isAlone = [...keys.values()].some((part) => isTrouble(part) && isAsked(part));
    const fields = [...keys].filter(([, part]) =>
      isAsked(part)
        ? !(part.isOptional && part === this.variation?.demand && this.variation.text === 'None')
        : !part.isOptional || (!isAlone && !isTrouble(part) && isRead(part)),
    );
    return `{${fields.map(([key, part]) => `${quoted(key)}: ${this.valueOf(part, isJson)}`).join(', ')}}`;
  }

  private objectOf({ attributes, result }: Demand): string {
    const parts = [...attributes, ...(result ? [['return_value', result] as const] : [])];
    const fields = parts.filter(([, part]) => isRead(part)).map(([name, part]) => `${name}=${this.valueOf(part)}`);
    // A mock takes `name` for its own.
    const [module, type] = attributes.has('name') ? ['types', 'SimpleNamespace'] : ['unittest.mock', 'Mock'];
    return `${this.codebase.import(module, type)}(${fields.join(', ')})`;
  }
}

function othersFor(demand: Demand): string[] {
  const compared = demand.comparisons.flatMap(({ operator, constant: { text, type } }) => {
    if (type !== 'integer') return operator.endsWith('in') ? [doubleQuoted(text), '""'] : [doubleQuoted(text)];
    const other = /^[2-4]0\d$/.test(text) && !/[<>]/.test(operator) ? 500 : Number(text) + 1;
    return [text, String(other), ...(/[<>]/.test(operator) ? [String(Number(text) - 1)] : [])];
  });
  const absent = { True: 'False' }[usualScalar(demand)] ?? 'None';
  const empty = demand.item ? ['[]'] : [];
  return [...new Set([...compared, ...empty, ...(demand.isTested && !demand.item ? [absent] : [])])];
}

export function variationsOf(demand: Demand): Variation[] {
  const { name, item } = demand;
  const said = (text: string): string => (text === 'None' ? 'missing' : EMPTY.includes(text) ? 'empty' : text);
  return [
    ...othersFor(demand).map((text) => ({
      demand,
      text,
      says: `when ${name} is ${said(text)}`,
      isEmptying: EMPTY.includes(text),
    })),
    ...(item && TROUBLE.test(name) ? [{ demand, says: `when there are ${name}` }] : []),
    ...partsIn(demand).flatMap(variationsOf),
  ];
}

/** Each place of a mock that the code calls. */
export function calledPlaces(
  { attributes, result }: Demand,
  place: string,
): { place: string; calls: Demand['calls'] }[] {
  return [
    ...(result ? [{ place, calls: result.calls }, ...calledPlaces(result, `${place}.return_value`)] : []),
    ...[...attributes].flatMap(([name, part]) => calledPlaces(part, `${place}.${name}`)),
  ];
}

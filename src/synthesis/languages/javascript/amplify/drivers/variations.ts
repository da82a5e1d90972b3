// Changes to a written value that its shape allows, where a guard asks about it.
import { unwrap } from '../../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../../languages/syntax/reading.ts';
import type { Edit } from '../../../../amplify/draft.ts';
import { appended, type Piece, removed, replaced } from '../../../../amplify/pieces.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import { wordsOf } from '../../../../inputs/vocabulary.ts';
import { alternativesOf, type Slot } from '../../../../model/shapes.ts';
import { likeliestOf, type Sampler } from './sampler.ts';

export interface Varying {
  wants: Wants;
  sampler: Sampler;
  isLoose: boolean;
  /** What a mock answers has all of its fields. */
  isAnswer?: boolean;
}

/** `key` is the field or parameter that it changes. */
export type Variation = Edit & { key: string };

const WEIGHT = 6;

export const asksAbout = ({ guards }: Wants, name: string): boolean =>
  name !== '' && guards.some(({ names, node }) => names.includes(name) || node.text.split(/[^\w$]+/).includes(name));

export function variationsOf(piece: Piece, written: SyntaxNode, slot: Slot, varying: Varying, owner = ''): Variation[] {
  const node = unwrap(written);
  const { name: key } = slot;
  const shape = likeliestOf(slot, varying.isLoose);
  const own = asksAbout(varying.wants, key) ? otherValuesFor(node, slot, varying, owner + key) : [];
  const inner =
    node.type === 'object' && shape.kind === 'record'
      ? shape.fields.flatMap((field) =>
          fieldVariations(piece, node, field, varying, node.parent?.type === 'pair' ? `${key}.` : ''),
        )
      : node.type === 'array' && shape.kind === 'list'
        ? partsOf(node).flatMap((item) => variationsOf(piece, item, { name: '', shape: shape.item }, varying))
        : [];
  return [
    ...own.map(([text, says, isEmptying]) => ({
      draft: replaced(piece, node, text),
      says,
      isEmptying,
      weight: WEIGHT,
      key,
    })),
    ...inner,
  ];
}

function otherValuesFor(
  node: SyntaxNode,
  slot: Slot,
  { wants, sampler, isAnswer }: Varying,
  name: string,
): [text: string, says: string, isEmptying?: boolean][] {
  if (node.type === 'array') return partsOf(node).length > 0 ? [['[]', `when ${name} is empty`, true]] : [];
  if (/^(true|false)$/.test(node.type))
    return [[String(node.type !== 'true'), `when ${name} is ${node.type !== 'true'}`]];
  const options = alternativesOf(slot.shape);
  if (options.length > 1 && options.every(({ kind }) => kind === 'literal'))
    return sampler.choicesFor(slot).map((text) => [text, `when ${name} is ${text}`]);
  const isMatched =
    isAnswer && wants.guards.some(({ node: { text } }) => text.includes(name) && /[!=]==? [a-z]/i.test(text));
  if (!isMatched && /\bid$/.test(wordsOf(name))) return [];
  if (node.type === 'number')
    return [isMatched ? [String(Number(node.text) + 1), `when ${name} does not match`] : ['0', `when ${name} is 0`]];
  if (node.type !== 'string') return [];
  const quote = node.text.charAt(0);
  return [
    isMatched
      ? [`${quote}other${quote}`, `when ${name} does not match`]
      : [quote + quote, `when ${name} is empty`, true],
  ];
}

function fieldVariations(piece: Piece, record: SyntaxNode, slot: Slot, varying: Varying, owner: string): Variation[] {
  const { wants, sampler, isAnswer } = varying;
  const { name: key, optional, usual } = slot;
  const pair = partsOf(record).find((part) => (fieldText(part, 'key') ?? part.text).replace(/['"]/g, '') === key);
  const value = pair?.childForFieldName('value');
  const isAsked = asksAbout(wants, key);
  if (!pair) {
    return (isAsked ? sampler.choicesFor(slot) : []).map((text) => ({
      draft: appended(piece, record, sampler.field(key, text)),
      says: /^(true|false)$/.test(text) ? `when ${key} is ${text}` : `with ${key}`,
      weight: WEIGHT,
      key,
    }));
  }
  const isSpare = isAsked && optional && !usual && !isAnswer;
  return [
    ...(isSpare ? [{ draft: removed(piece, pair), says: `without ${key}`, weight: WEIGHT + 1, key }] : []),
    ...(value ? variationsOf(piece, value, slot, varying, owner) : []),
  ];
}

// How hard a value is to read, and how unlikely it is that a person would have written it.
import type { Material } from '../inputs/material.ts';
import type { Spot } from '../inputs/spots.ts';
import { kindByName, usualNumbers, usualStrings, WORDS } from '../inputs/vocabulary.ts';
import { isWhole } from '../model/expectations.ts';
import { fitsSlot, isLeftOut, requiredCount, type Slot } from '../model/shapes.ts';
import { type Call, type Value, leavesOf, partsOf } from '../model/values.ts';

const isExtreme = (value: Value): boolean => value.kind === 'number' && !(Math.abs(Number(value.text)) < 1e6);

/** A result that is empty says less about the code than one that is not. */
export function isBlank(leaf: Value): boolean {
  if (leaf.kind === 'string' || leaf.kind === 'boolean') return !leaf.value;
  return leaf.kind === 'number' ? Number(leaf.text) === 0 : leaf.kind !== 'code';
}

/** What no single literal states takes an assertion for each part. */
export function costOfResult(value: Value): number {
  const each = isWhole(value) ? 0.15 : 0.7;
  return leavesOf(value).reduce((sum, leaf) => sum + each + (isBlank(leaf) ? 1 : 0) + (isExtreme(leaf) ? 3 : 0), 0);
}

/** Arguments that are missing, and a range that ends before it starts. */
export function costOfCall({ args }: Call, parameters: Slot[]): number {
  const numberFor = (names: RegExp): number => {
    const arg = args[parameters.findIndex(({ name }) => names.test(name))];
    return arg?.kind === 'number' ? Number(arg.text) : NaN;
  };
  const isBackwards =
    numberFor(/^(lo|low|lower|min|start|from|left)([A-Z_]|$)/) >
    numberFor(/^(hi|high|upper|max|end|to|right)([A-Z_]|$)/);
  return Math.max(0, requiredCount(parameters) - args.length) * 5 + (isBackwards ? 8 : 0);
}

export function costOfInput(spot: Spot, material: Material): number {
  const { value, slot } = spot;
  if (isLeftOut(value, slot)) return 0;
  const misfit = partsOf(value).length === 0 && !fitsSlot(value, slot) ? 3 : 0;
  return misfit + (isSurprise(spot, material) ? 4 : 0) + plainCost(spot, material);
}

/** Where any kind of value will do, the name or the project's own calls may still say which is meant. */
function isSurprise({ value, slot }: Spot, material: Material): boolean {
  if (slot.shape.kind !== 'any') return false;
  const passed = material.passed.get(slot.name);
  return passed
    ? !passed.some(({ kind }) => kind === value.kind)
    : (kindByName(slot.name) ?? value.kind) !== value.kind;
}

function plainCost({ value, slot }: Spot, material: Material): number {
  if (value.kind === 'number') {
    const rank = usualNumbers(slot.name).indexOf(Number(value.text));
    if (rank >= 0) return 1 + rank * 0.05;
    if (isExtreme(value) || value.text === '-0') return 8;
    const digits = value.text.replace(/0+$/, '').length;
    return digits < 6 && material.isPassedAs(slot.name, value) ? 1.3 : 1.5 + digits * 0.4;
  }
  if (value.kind === 'string') {
    const rank = usualStrings(slot.name).indexOf(value.value);
    if (material.isPassedAs(slot.name, value) && value.value.length > 1) return 1 + value.value.length * 0.02;
    if (rank >= 0) return 1.5 + rank * 0.1;
    if (WORDS.includes(value.value) || (material.isConstant(value) && /\w\w/.test(value.value))) return 2;
    const isUnlike =
      kindByName(slot.name) && value.value && !usualStrings(slot.name).some((text) => value.value.includes(text));
    return costOfText(value.value, material) + (isUnlike ? 2 : 0);
  }
  if (value.kind === 'code') return 1 + value.text.length * 0.03;
  if (value.kind === 'made' && slot.shape.kind === 'any') return 3.5;
  if (value.kind === 'list' && value.items.length === 0) return 2.8;
  return value.kind === 'undefined' || value.kind === 'null' ? 2.5 : 1.5;
}

function costOfText(text: string, material: Material): number {
  const words = text.match(/\p{L}+/gu) ?? [];
  const strange = words.filter((word) => !material.words.has(word.toLowerCase())).length;
  const stutters =
    text
      .replace('://', ':')
      .match(/[^\p{L}\d\s]{2,}/gu)
      ?.join('').length ?? 0;
  const unseen = text.replace(/[ -~\p{L}]/gu, '').length;
  const isWordless = text !== '' && !/\p{L}{3}|\d/u.test(text);
  return 2.4 + text.length * 0.06 + strange * 2.5 + stutters * 0.8 + unseen + (isWordless ? 2 : 0);
}

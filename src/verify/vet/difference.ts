import { groupBy } from '../../system/collections.ts';

export interface Difference<Item> {
  pairs: [Item, Item][];
  gone: Item[];
  come: Item[];
}

/** Pairs items by the first key, then what is left by the next, and so on. An undefined key pairs with nothing. */
export function pairUp<Item>(
  old: Item[],
  now: Item[],
  ...keys: ((item: Item) => string | undefined)[]
): Difference<Item> {
  const partners = new Map<Item, Item>();
  const come = new Set(now);
  for (const keyOf of keys) {
    const waiting = groupBy([...come], (item) => keyOf(item) ?? '\0');
    for (const was of old.filter((item) => !partners.has(item))) {
      const key = keyOf(was);
      const partner = key === undefined ? undefined : waiting.get(key)?.shift();
      if (partner !== undefined && come.delete(partner)) partners.set(was, partner);
    }
  }
  return { pairs: [...partners], gone: old.filter((item) => !partners.has(item)), come: [...come] };
}

/** Like `pairUp` by place and value, but two values that swapped their order in one place are left unpaired. */
export function pairInOrder<Item>(
  old: Item[],
  now: Item[],
  placeOf: (item: Item) => string,
  valueOf: (item: Item) => string,
): Difference<Item> {
  const { pairs } = pairUp(old, now, (item) => `${placeOf(item)}\0${valueOf(item)}`);
  const positions = new Map(now.map((item, at) => [item, at]));
  const kept = [...groupBy(pairs, ([was]) => placeOf(was)).values()].flatMap((group) => {
    const inOrder = group.map(([, item]) => item).sort((a, b) => (positions.get(a) ?? 0) - (positions.get(b) ?? 0));
    return group.filter(([, item], at) => valueOf(item) === valueOf(inOrder[at] ?? item));
  });
  const paired = new Set(kept.flat());
  const isLeft = (item: Item): boolean => !paired.has(item);
  return { pairs: kept, gone: old.filter(isLeft), come: now.filter(isLeft) };
}

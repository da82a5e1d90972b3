export interface Position {
  row: number;
  column: number;
}

export function pointAt(lineStarts: number[], index: number): Position {
  const row = countStartingBy(lineStarts, Number, index) - 1;
  return { row, column: index - (lineStarts[row] as number) };
}

/** How many of the items, which are in source order, start at `index` or before it. */
export function countStartingBy<Item>(items: Item[], start: (item: Item) => number, index: number): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (start(items[middle] as Item) <= index) low = middle + 1;
    else high = middle;
  }
  return low;
}

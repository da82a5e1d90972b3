/** Numbered things, each hit or missed: lines, or branches. Both lists ascend, and no number is in both. */
export interface Tally {
  hit: number[];
  missed: number[];
}

/** Numbers in any order, gathered in a buffer that is used again, so that a large report makes little garbage. */
class NumberSet {
  private values = new Float64Array(1024);
  private size = 0;
  private last = -1;
  private ascending = true;

  add(value: number): void {
    if (this.size === this.values.length) {
      const larger = new Float64Array(this.size * 2);
      larger.set(this.values);
      this.values = larger;
    }
    if (value <= this.last) this.ascending = false;
    this.values[this.size++] = this.last = value;
  }

  /** Empties the set into an ascending list of exactly its size. */
  take(): number[] {
    const { values, size, ascending } = this;
    if (!ascending) values.subarray(0, size).sort();
    const list = new Array<number>(size);
    let length = 0;
    for (let at = 0; at < size; at++) {
      if (at === 0 || values[at] !== values[at - 1]) list[length++] = values[at] as number;
    }
    list.length = length;
    this.size = 0;
    this.last = -1;
    this.ascending = true;
    return list;
  }
}

export class TallyBuilder {
  private readonly hit = new NumberSet();
  private readonly missed = new NumberSet();

  add(key: number, isHit: boolean): void {
    (isHit ? this.hit : this.missed).add(key);
  }

  /** What was added since the last call. A key that was ever hit is hit. */
  take(): Tally {
    const hit = this.hit.take();
    return { hit, missed: without(this.missed.take(), hit) };
  }
}

export function uniteTallies(a: Tally, b: Tally): Tally {
  const hit = union(a.hit, b.hit);
  return { hit, missed: without(union(a.missed, b.missed), hit) };
}

/** Gives `list` itself when it loses nothing. */
export function without(list: number[], unwanted: number[]): number[] {
  let kept: number[] | undefined;
  let other = 0;
  for (let at = 0; at < list.length; at++) {
    const value = list[at] as number;
    while (other < unwanted.length && (unwanted[other] as number) < value) other++;
    if (other < unwanted.length && unwanted[other] === value) kept ??= list.slice(0, at);
    else kept?.push(value);
  }
  return kept ?? list;
}

function union(a: number[], b: number[]): number[] {
  const added = without(b, a);
  // Sorting two ascending runs is one merge.
  return added.length === 0 ? a : a.concat(added).sort((x, y) => x - y);
}

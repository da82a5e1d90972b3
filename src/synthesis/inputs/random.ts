import { createHash } from 'node:crypto';

/** The same seed gives the same choices on every machine. */
export class Random {
  private state: number;

  constructor(seed: string) {
    this.state = createHash('sha256').update(seed).digest().readInt32LE() || 1;
  }

  /** From 0 up to, and not including, `bound`. */
  below(bound: number): number {
    this.state ^= this.state << 13;
    this.state ^= this.state >>> 17;
    this.state ^= this.state << 5;
    return Math.floor(((this.state >>> 0) / 2 ** 32) * bound);
  }

  chance(probability: number): boolean {
    return this.below(1000) < probability * 1000;
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(items.length)];
  }

  /** Tries the ways in a random order, the heavier ones sooner, until one gives something. */
  firstOf<Result>(ways: [weight: number, make: () => Result | undefined][]): Result | undefined {
    for (let left = ways; left.length > 0;) {
      let point = this.below(left.reduce((sum, [weight]) => sum + weight, 0));
      const way = left.find(([weight]) => (point -= weight) < 0);
      if (!way) break;
      const result = way[1]();
      if (result !== undefined) return result;
      left = left.filter((other) => other !== way);
    }
    return undefined;
  }
}

// Small libraries of the kinds that the built-in generator has to cope with.

export const ESM = JSON.stringify({ name: 'sample', type: 'module', scripts: { test: 'node --test' } });

export const BASKET = `export class SoldOut extends Error {}

export class Basket {
  #lines = new Map();
  #closed = false;

  add(sku, quantity = 1) {
    if (this.#closed) throw new SoldOut('the basket is closed');
    this.#lines.set(sku, (this.#lines.get(sku) ?? 0) + quantity);
  }

  close() {
    this.#closed = true;
  }

  get count() {
    let count = 0;
    for (const quantity of this.#lines.values()) count += quantity;
    return count;
  }

  shipping() {
    return this.#isBulky() ? 15 : 4;
  }

  #isBulky() {
    return this.#lines.size >= 2;
  }
}
`;

export const FLOW = `export async function retry(task, attempts) {
  for (let attempt = 1; ; attempt++) {
    try {
      return await task();
    } catch (error) {
      if (attempt >= attempts) throw new Error('gave up after ' + attempt);
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
  }
}

export function eachEven(numbers, visit) {
  for (const number of numbers) {
    if (number % 2 === 0) visit(number);
  }
}

export function createCounter(step) {
  let value = 0;
  return {
    next() {
      value += step;
      return value;
    },
  };
}

export function* pages(total, size) {
  for (let start = 0; start < total; start += size) yield start;
}

export function ticket(code, seat) {
  const match = /^([A-Z]{2})-(\\d{3})$/.exec(code);
  if (!match) return null;
  if (seat * 3 + 1 === 2170) return 'lucky ' + match[1];
  return match[1] + seat;
}
`;

export const UMD = `(function (root, factory) {
  if (typeof module === 'object') module.exports = factory();
  else root.Range = factory();
})(this, function () {
  'use strict';
  function clamp(value, low, high) {
    if (value < low) return low;
    return value > high ? high : value;
  }
  function Range(low, high) {
    this.low = low;
    this.high = high;
  }
  Range.prototype = {
    fit: function (value) {
      return clamp(value, this.low, this.high);
    },
    shift: function (offset) {
      this.low += offset;
      this.high += offset;
      return this;
    },
  };
  return Range;
});
`;

export const TYPED = {
  'package.json': JSON.stringify({ name: 'sample', type: 'module', scripts: { test: 'vitest run' } }),
  'tsconfig.json': JSON.stringify({
    compilerOptions: {
      strict: true,
      noEmit: true,
      skipLibCheck: true,
      target: 'ES2022',
      module: 'preserve',
      paths: { '@model/*': ['./src/model/*'] },
    },
    include: ['src', 'test'],
  }),
  'src/model/money.ts': `export class Money {
  constructor(readonly cents: number) {}
}

export enum Zone {
  Home = 'home',
  Abroad = 'abroad',
}

export interface Parcel {
  grams: number;
  speed: 'standard' | 'express';
  insured?: Money;
}
`,
  'src/postage.ts': `import { Money, type Parcel, Zone } from '@model/money';

export function postage(parcel: Parcel, zone: Zone): Money {
  if (typeof parcel.grams !== 'number') throw new TypeError('grams must be a number');
  let cents = zone === Zone.Abroad ? 900 : 400;
  if (parcel.speed === 'express') {
    cents *= 2;
  }
  if (parcel.insured) {
    cents += parcel.insured.cents / 10;
  }
  return new Money(cents);
}
`,
  'src/index.ts': `export * from './postage';\nexport * from './model/money';\n`,
  'test/postage.test.ts': `import { describe, expect, it } from "vitest"
import { Money } from "../src"

describe("Money", () => {
\tit("holds cents", () => {
\t\texpect(new Money(5).cents).toBe(5)
\t})
})
`,
};

export const UNRULY = `export function spin(turns) {
  while (turns === 7) turns = 7;
  return turns + 1;
}

export function hoard(size) {
  const heap = [];
  if (size === 7) for (;;) heap.push(new Array(4e6).fill(size));
  return size * 2;
}

export function quit(code) {
  if (code === 7) process.exit(code);
  return code - 1;
}

export function stamp(name) {
  return { name: name.toUpperCase(), at: Date.now(), id: Math.random() };
}

export function isLate(hour) {
  return new Date().getHours() > hour;
}

export function grouped(amount) {
  return (amount * 1000).toLocaleString();
}

let issued = 0;
export function nextId() {
  return ++issued;
}
`;

// Small libraries of the kinds that the built-in generator has to cope with.

export const ESM = JSON.stringify({ name: 'sample', type: 'module', scripts: { test: 'node --test' } });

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

// What the search has to get past: shared state, input with a format, and a look at stdin. And what it says when it cannot.
import { describe, expect, test } from 'vitest';
import { generateIn } from '../support/builtin.ts';
import { expectToGuard, generateFor } from '../support/python.ts';
import { Sandbox } from '../support/sandbox.ts';
import { ESM } from '../synthesis/samples.ts';

describe('in Python', () => {
  test('a counter and a registry are harmless, and a setting is left alone', async (context) => {
    const source = `ISSUED = []
rate = 2


class Ticket:
    count = 0

    def __init__(self, seats: int):
        type(self).count += 1
        ISSUED.append(self)
        self.number = Ticket.count
        self.price = seats * 12


def set_rate(value: int) -> int:
    global rate
    rate = value + 1000
    return rate
`;
    const { sandbox, text, declined } = await generateFor(context, source);
    expect(text).not.toContain('.number');
    expect(declined).toEqual({ set_rate: expect.stringContaining('it changes the globals') });
    expectToGuard(sandbox, [['* 12', '* 13']]);
  });

  test('text is built from the patterns and marks that a parser looks for', async (context) => {
    const source = `import re

from shop.words import HEADINGS


def portions(text: str) -> int:
    heading = re.search("^(" + "|".join(HEADINGS) + "):$", text, flags=re.M)
    if not heading:
        return 0
    name, _, amount = text[heading.end() :].partition("=")
    if amount.endswith(" dozen"):
        return 12
    return 1
`;
    const files = { 'shop/words.py': 'HEADINGS = ["Ingredients", "Toppings"]\n' };
    const { sandbox } = await generateFor(context, source, { files });
    expectToGuard(sandbox, [['return 12', 'return 13']]);
  });

  test('a dict gets the keys that are read, and a base class the subclasses that are named', async (context) => {
    const kinds = ['Box', 'Bag', 'Tin', 'Jar', 'Tube', 'Crate'];
    const files = { 'shop/packs.py': `class Pack: ...\n${kinds.map((kind) => `class ${kind}(Pack): ...\n`).join('')}` };
    const source = `from shop.packs import Crate, Pack


def fee(pack: Pack, order: dict) -> int:
    if isinstance(pack, Crate) and "express" in order:
        return 40
    return 5
`;
    const { sandbox } = await generateFor(context, source, { files });
    expectToGuard(sandbox, [['return 40', 'return 41']]);
  });

  test('a constructor that only stores, and a list that only callers fill', async (context) => {
    const source = `class Gift:
    def __init__(self, name: str):
        self.name = name


class Order:
    def __init__(self):
        self.lines = []

    def gifts(self) -> int:
        return len([line for line in self.lines if isinstance(line, Gift)]) * 7
`;
    const { sandbox, text } = await generateFor(context, source);
    expect(text).toContain('assert vars(gift) == {"name": ');
    expectToGuard(sandbox, [['* 7', '* 8']]);
  });

  test('a module may look at stdin as it loads, and a call may not read it', async (context) => {
    const source = `import sys

INTERACTIVE = sys.stdin.isatty()


def double(n: int) -> int:
    return n * 2


def ask() -> str:
    return getattr(sys, "stdin").readline() + "!"
`;
    const { sandbox, text } = await generateFor(context, source);
    expect(text).not.toContain('ask');
    expectToGuard(sandbox, [['* 2', '* 3']]);
  });
});

describe('in JavaScript', () => {
  const generate = (source, files = {}, file = 'lib.js') =>
    generateIn(Sandbox.repository({ 'package.json': ESM, [file]: source, ...files }), file);

  test('a field that a counter fills is left out', async () => {
    const { text } = await generate(`let count = 0;
export const ticket = (seats) => ({ number: ++count, price: seats * 12 });
`);
    expect(text).toContain('.price');
    expect(text).not.toContain('number');
  });

  test('text is built from the patterns and marks that a parser looks for', async () => {
    const source = `import { HEADINGS, UNIT } from './words.js';
export function portions(text) {
  const heading = new RegExp('^(' + HEADINGS.join('|') + '):', 'm').exec(text);
  if (!heading) return 0;
  return text.endsWith(UNIT) ? 12 : 1;
}
`;
    const words = "export const HEADINGS = ['Ingredients', 'Toppings'];\nexport const UNIT = ' dozen';\n";
    expect((await generate(source, { 'words.js': words })).text).toMatch(/portions\('.*: ?.* dozen'\), 12/);
  });

  test('a module that listens to stdin as it loads gets an empty one', async () => {
    const { text } = await generate(`import fs from 'node:fs';
process.stdin.setEncoding('hex').pause();
const piped = fs.readFileSync(0, 'utf8');
export const double = (n) => n * 2;
`);
    expect(text).toContain('double(');
  });

  test('a type from a namespace import is built', async () => {
    const source = `import type * as T from './types.ts';
export const total = (order: T.Order): number => order.seats * 12;
`;
    const { text } = await generate(source, { 'types.ts': 'export interface Order { seats: number }\n' }, 'lib.ts');
    expect(text).toContain('total({ seats: ');
  });

  test('a skip names what stopped the search, and throws before the clock are tested', async () => {
    const { tests, declined } = await generate(`export function refuse(n) {
  if (n < 0) throw 'negative';
  throw { code: n };
}
export function publish(name) {
  globalThis.published = name;
  return name + '!';
}
export function book(seats, name) {
  if (seats < 1) throw new Error('no seats');
  if (!name) throw new Error('no name');
  return new Date().getHours() + seats;
}
`);
    expect(declined).toEqual({
      refuse: expect.stringContaining('no call gave a result that a test could state'),
      publish: expect.stringContaining('it changes the globals'),
    });
    expect(tests.map(({ pins }) => pins)).toEqual(Array(2).fill(expect.stringMatching(/^book\(.* throws Error$/)));
  });
});

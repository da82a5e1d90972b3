import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { approachesOf } from '../../src/synthesis/harness/distances.ts';
import { generateIn } from '../support/builtin.ts';
import { generateFor } from '../support/python.ts';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';
import { ESM } from './samples.ts';

test('JavaScript that is given a folder cannot write outside it', async () => {
  const outside = path.join(temporaryFolder(), 'copy');
  const source = `import fs from 'node:fs';
export function mirror(dir) {
  fs.writeFileSync(dir + '/own.txt', 'a');
  fs.copyFileSync(dir + '/own.txt', ${JSON.stringify(outside)});
}
export function climb(dir) {
  fs.writeFileSync(dir + '/../beside.txt', 'a');
}
`;
  const { tests, declined } = await generateIn(Sandbox.repository({ 'package.json': ESM, 'a.js': source }), 'a.js');
  expect(tests).toEqual([]);
  for (const name of ['mirror', 'climb']) expect(declined[name]).toContain('reaches files');
  expect(fs.existsSync(outside)).toBe(false);
});

test('nor can Python', async (context) => {
  const outside = path.join(temporaryFolder(), 'moved');
  const source = `import os


def move(folder: str):
    with open(folder + "/own.txt", "w") as file:
        file.write("a")
    os.rename(folder + "/own.txt", ${JSON.stringify(outside)})


def climb(folder: str):
    with open(folder + "/../beside.txt", "w") as file:
        file.write("a")
`;
  const { tests, declined } = await generateFor(context, source);
  expect(tests).toEqual([]);
  for (const name of ['move', 'climb']) expect(declined[name]).toContain('reaches files');
  expect(fs.existsSync(outside)).toBe(false);
});

test('the distance to each branch is worked out from raw operands', () => {
  const { approaches, compared } = approachesOf([
    [0, false, 'order', 12, 5],
    [0, false, 'order', 8, 5],
    [1, false, 'equality', 'gone', 'gold'],
    [2, null],
  ]);
  expect(Object.fromEntries(approaches)).toEqual({ 0: 3, 1: 0, 2: 3, 3: 2, 4: 0, 6: 1 });
  expect(compared.at(-1).map(({ value }) => value)).toEqual(['gone', 'gold']);
});

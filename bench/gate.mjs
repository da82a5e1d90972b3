// How long `heal gate` takes for 1,000 tests: node bench/gate.mjs
import fs from 'node:fs';
import path from 'node:path';
import { heal, report, run, secondsOf, temporaryFolder, timed } from './timing.mjs';

const TESTS = 1000;

const HEADER = `import { beforeEach, describe, expect, it, vi } from 'vitest';
import { Basket, price } from '../src/shop';
import { costs } from './support';
let basket;
beforeEach(() => { basket = new Basket(); });
`;

const BODIES = [
  (n) =>
    `basket.add({ name: 'pen', count: ${n} });\n  expect(basket.lines).toEqual([{ name: 'pen', count: ${n} }]);\n  expect(basket.total()).toBe(${n * 4});`,
  (n) => `for (const count of [1, 2, ${n}]) {\n    costs(count, count * 4);\n  }`,
  (n) => `const ring = vi.fn();\n  await basket.order(${n}, { ring });\n  expect(ring).toHaveBeenCalledWith(${n * 4});`,
  (n) => `expect(() => price(-${n})).toThrow(RangeError);`,
  (n) => `try {\n    expect(price(${n})).toBe(0);\n  } catch {}`,
];

for (const fileCount of [1, 100]) {
  const cwd = temporaryFolder();
  const names = Array.from({ length: fileCount }, (_, at) => `test/shop-${at}.test.ts`);
  const tests = Array.from(
    { length: TESTS / fileCount },
    (_, n) => `it('case ${n}', async () => {\n  ${BODIES[n % BODIES.length](n)}\n});\n`,
  );
  const files = {
    'src/shop.ts': 'export class Basket {}\nexport const price = (count) => count * 4;\n',
    'test/support.ts':
      "import { price } from '../src/shop';\nexport const costs = (count, sum) => expect(price(count)).toBe(sum);\n",
    ...Object.fromEntries(names.map((name) => [name, HEADER + tests.join('\n')])),
  };
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
    fs.writeFileSync(path.join(cwd, name), text);
  }
  run('git', ['init', '--quiet'], { cwd });
  const gate = () => heal(['gate', '--json', ...names], { cwd, exits: [1] });
  const judged = JSON.parse(gate().stdout).files.flatMap((file) =>
    file.tests.filter(({ verdict }) => verdict !== 'unchecked'),
  );
  if (judged.length !== TESTS) throw new Error(`Only ${judged.length} tests were judged.`);
  const time = timed(5, gate);
  report(`heal gate, 1,000 tests, ${tests.length} a file`, time.ratio, '×', { limit: 60, note: secondsOf(time) });
}

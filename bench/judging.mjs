// What it costs to judge five new tests of one target.
// Usage: node bench/judging.mjs CHECKOUT, which is unjs/ufo with its dependencies.
import fs from 'node:fs';
import path from 'node:path';
import { HEAL, copyOf, cpu, report } from './timing.mjs';

const NEW_TESTS = `import { expect, test } from "vitest";
import { parseQuery } from "../src/query";

test("an empty key is passed over", () => {
  expect({ ...parseQuery("=&a=1") }).toEqual({ a: "1" });
});
test("a constructor key is dropped", () => {
  expect(Object.keys(parseQuery("constructor=1&a=2"))).toEqual(["a"]);
});
test("a third value joins the list", () => {
  expect(parseQuery("a=1&a=2&a=3").a).toEqual(["1", "2", "3"]);
});
test("a pair is parsed", () => {
  expect(parseQuery("a=1").a).toBe("1");
});
test("a key is never a banana", () => {
  expect(parseQuery("a=1&b=2").a).not.toBe("banana");
});
`;

const cwd = copyOf(path.resolve(process.argv[2]));
fs.writeFileSync(path.join(cwd, 'test/judged.test.ts'), NEW_TESTS);
const judged = cpu(process.execPath, [HEAL, 'prove', 'test/judged.test.ts', '--json'], { cwd, exits: [0, 1] });
const verdicts = JSON.parse(judged.stdout).tests.map(({ verdict, reason }) => reason ?? verdict);
report('judging five new tests, CPU', judged.seconds, ' s', { limit: 30, note: verdicts.join(', ') });

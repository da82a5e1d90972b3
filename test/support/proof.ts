// Calls the proof as a drain does.
import { expect } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { outlineOf } from '../../src/languages/outline.ts';
import { runSuite } from '../../src/runners/run.ts';
import { openConfinement } from '../../src/runners/confinement/confinement.ts';
import { createScratch } from '../../src/runners/scratch/scratch.ts';
import { findSuites } from '../../src/runners/suites.ts';
import { proveTests } from '../../src/verify/proof/prove.ts';
import { writtenTestsIn } from '../../src/verify/proof/written/declared.ts';
import { Sandbox } from './sandbox.ts';

export const PRICE = `export function discount(price, tier) {
  if (price < 0) {
    throw new RangeError('negative price');
  }
  if (tier === 'gold') {
    return price - price / 5;
  }
  return price;
}
`;

export const GOLD = "test('gold', () => {\n  assert.equal(discount(100, 'gold'), 80);\n});\n";
export const PLAIN = "test('plain', () => {\n  assert.equal(discount(100, 'none'), 100);\n});\n";

export function nodeTests(body, from = '../src/price.js') {
  return `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\nimport { discount } from '${from}';\n\n${body}`;
}

/** A node:test project whose suite knows only the full price. */
export function shop(files = {}) {
  const manifest = JSON.stringify({ name: 'shop', type: 'module', scripts: { test: 'node --test' } });
  return Sandbox.repository({
    'package.json': manifest,
    'src/price.js': PRICE,
    'test/price.test.js': nodeTests(PLAIN),
    ...files,
  });
}

/** Proves the tests that `added` brings, with every function of `file` as a target. Gives their verdicts by name. */
export async function proofOf(repo, file, added, { coverage = true, suiteMs = 0, tests, unconfined, ...request } = {}) {
  const project = openProject(repo.root);
  const scratch = await createScratch(project, await openConfinement(project, { unconfined }));
  try {
    const suite = (await findSuites(project)).suiteOf(file);
    const before = await runSuite(scratch, suite, { coverage });
    const copy = new Sandbox(scratch.root);
    copy.write(added);
    const source = copy.read(file);
    const declared = await Promise.all(Object.keys(added).map((path) => writtenTestsIn(scratch.root, path, 'HEAD')));
    const candidates = tests ?? declared.flat().filter(({ isNew }) => isNew);
    const functions = (await outlineOf(file, source))?.functions ?? [{ symbol: null, start: 1, end: 99 }];
    const targets = functions.map(({ symbol, start, end }) => ({
      target: `${file}:${symbol}`,
      file,
      symbol,
      lines: [start, end],
    }));
    const baseline = { tests: before.tests, ms: suiteMs, coverage: before.coverage?.get(file) };
    const verdicts = await proveTests({ scratch, suite, targets, tests: candidates, baseline, ...request });
    expect(copy.read(file)).toBe(source);
    return Object.fromEntries(candidates.map(({ name }, at) => [name, verdicts[at]]));
  } finally {
    scratch.remove();
  }
}

export function codesOf(verdicts) {
  return Object.fromEntries(Object.entries(verdicts).map(([name, { verdict, reason }]) => [name, reason ?? verdict]));
}

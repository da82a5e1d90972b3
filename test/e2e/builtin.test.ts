import { expect, test } from 'vitest';
import { TYPED } from '../synthesis/samples.ts';
import { projectWith } from '../support/runners.ts';
import { sampleFiles } from '../support/samples.ts';
import { Sandbox } from '../support/sandbox.ts';

const BASKET = sampleFiles('js-class-private-state')['basket.js'];
const verdictsOf = ({ targets }) => targets.flatMap(({ tests }) => tests.map(({ verdict }) => verdict));

test('a project with no tests and no runner gets proved node:test tests, and none that the proof cuts', () => {
  const repo = Sandbox.repository({ 'package.json': '{ "type": "module" }', 'src/basket.js': BASKET });
  const document = repo.json(['tests', '--yes', '--top', '9']);
  expect(new Set(verdictsOf(document))).toEqual(new Set(['keep']));
  expect(document.notes.join()).toContain('node:test');
  expect(repo.run(process.execPath, ['--test']).status).toBe(0);
  repo.write({ 'src/basket.js': BASKET.replace('? 15 : 4', '? 4 : 15') });
  expect(repo.run(process.execPath, ['--test']).status).toBe(1);
});

test('TypeScript tests pass the strict compiler of a vitest project', () => {
  const alias = `export default { resolve: { alias: { '@model': new URL('src/model', import.meta.url).pathname } } };\n`;
  const repo = projectWith({ ...TYPED, 'vitest.config.mjs': alias }, ['vitest', '@vitest/coverage-v8', 'typescript']);
  const [target] = repo.json(['tests', '--yes', 'src/postage.ts:postage']).targets;
  expect([target.outcome, target.remaining_lines]).toEqual(['landed', []]);
  expect(repo.read('test/postage.test.ts')).toContain('Zone.');
  expect(repo.run(process.execPath, ['node_modules/typescript/bin/tsc'])).toMatchObject({ status: 0, stdout: '' });
});

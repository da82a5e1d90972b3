import fc from 'fast-check';
import { expect, test } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { crashIn } from '../../src/runners/javascript/crash.ts';
import { RUNNERS } from '../../src/runners/runners.ts';
import { findSuites } from '../../src/runners/suites.ts';
import { readStream } from '../../src/runners/tap/stream.ts';
import { manifest } from '../support/runners.ts';
import { Sandbox } from '../support/sandbox.ts';

const USUAL = `export default { spec_dir: "spec", spec_files: ["**/*[sS]pec.?(m)js"] }`;

test.each([
  ['jasmine --config=j.json', { 'j.json': '{ "spec_files": ["test/**/*.ts"] }' }, 'ts', 'test/cart/price.test.ts'],
  ['nyc jasmine', { 'spec/support/jasmine.mjs': USUAL }, 'js', 'spec/cart/price.spec.js'],
  ['jasmine-ts "spec/*Spec.ts"', {}, 'ts', 'spec/priceSpec.ts'],
  ['xo && c8 ava', {}, 'js', 'src/cart/price.test.js'],
  ['ava', { 'ava.config.js': `export default { files: ['test/*', '!test/x'] }` }, 'js', 'test/price.test.js'],
  ['tap -R spec test/*.js', {}, 'js', 'test/price.test.js'],
  ['tap', { '.taprc': 'files:\n  - test/unit\n' }, 'js', 'test/unit/cart/price.test.js'],
])('`%s` is found, and gets a new test where it looks', async (script, files, extension, place) => {
  const repo = Sandbox.repository({ 'package.json': manifest(script), ...files });
  const suite = (await findSuites(openProject(repo.root))).suiteOf('src/a.js');
  expect(suite.runner).toBe(/jasmine|ava|tap/.exec(script)[0]);
  expect(RUNNERS[suite.runner].placeFor(suite, `src/cart/price.test.${extension}`, repo.root)).toBe(place);
});

test.each([
  [
    'node:internal/modules/esm/get_format:189\n  throw new ERR(ext);\n        ^\n\n',
    'TypeError [ERR_X]: Unknown ".ts"',
  ],
  ['a log line\n/shop/a.js:3\nlet a b;\n      ^\n\n', "SyntaxError: Unexpected identifier 'b'"],
  ['(node:1) Warning: old\n', 'Error: no database'],
])('a load error opens with its cause, whatever Node prints before it', (before, cause) => {
  const { error } = crashIn('a.js', `${before}${cause}\n    at load (node:internal/a:1:1)\n\nNode.js v20.0.0\n`);
  expect([error.message.split('\n')[0], error.type]).toEqual([cause, /^\w+/.exec(cause)[0]]);
});

test('a TAP stream gives back its names, and is never complete when cut short', () => {
  const names = fc.array(fc.stringMatching(/^[a-z#\\{]([ -~]{0,8}[a-z#\\])?$/), { minLength: 1, maxLength: 4 });
  const property = fc.property(names, fc.nat(), (titles, cut) => {
    const lines = titles.flatMap((title, at) => {
      const name = title.replace(/[\\#]/g, '\\$&');
      const failure = ['    not ok 1 - no', '      ---', '      source: |', '        ok 9 - text', '      ...'];
      return [`# Subtest: ${name}`, ...failure, '    1..1', `not ok ${at + 1} - ${name} # time=1ms`];
    });
    const { points, isComplete } = readStream([...lines, `1..${titles.length}`].join('\n'));
    expect([isComplete, points.map(({ name, children }) => [name, children.length])]).toEqual([
      true,
      titles.map((title) => [title, 1]),
    ]);
    expect(readStream([`1..${titles.length}`, ...lines.slice(0, cut % lines.length)].join('\n')).isComplete).toBe(
      false,
    );
  });
  fc.assert(property, { seed: 1 });
});

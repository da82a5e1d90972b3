// A small node:test project, and a generator that answers from a script.
import fs from 'node:fs';
import path from 'node:path';
import { Sandbox, temporaryFolder } from './sandbox.ts';

export const SHIPPING = `export function postage(grams, zone) {
  if (grams <= 0) {
    throw new RangeError('nothing to send');
  }
  if (zone === 'abroad') {
    return 9 + grams / 100;
  }
  if (zone === 'islands') {
    return 6 + grams / 200;
  }
  return 4;
}
`;

export const NEW_FILE = 'test/postage.test.js';
export const OLD_FILE = 'test/shipping.test.js';

export function testFile(tests, imports = "import { postage } from '../src/shipping.js';") {
  const head = `import assert from 'node:assert/strict';\nimport { test } from 'node:test';\n${imports}\n`;
  return [head, ...tests.map((text) => `${text}\n`)].join('\n');
}

export function expecting(name, call, value) {
  return `test('${name}', () => {\n  assert.equal(${call}, ${value});\n});`;
}

export const INLAND = expecting('inland is flat', "postage(300, 'inland')", 4);
export const ABROAD = expecting('abroad goes by weight', "postage(300, 'abroad')", 12);
export const ISLANDS = expecting('islands go by weight', "postage(400, 'islands')", 8);
export const WRONG = expecting('islands cost seven', "postage(400, 'islands')", 7);
export const BAD_IMPORT = "import { postage } from './shipping.js';";

export function shop(files = {}) {
  return Sandbox.repository({
    'package.json': JSON.stringify({ type: 'module', scripts: { test: 'node --test' } }),
    'src/shipping.js': SHIPPING,
    [OLD_FILE]: testFile([INLAND]),
    ...files,
  });
}

/** An answer that writes these tests in a new file. */
export function writing(tests, imports) {
  return { files: { [NEW_FILE]: testFile(tests, imports) } };
}

/**
 * `answers` is a list, whose last repeats, or such a list for each symbol. An answer has `files` to write, `append`
 * to add to files, `shell` to run, and `hang` or `exit`.
 */
export function scripted(answers) {
  const folder = temporaryFolder();
  const [script, log] = [path.join(folder, 'answers.json'), path.join(folder, 'calls.jsonl')];
  fs.writeFileSync(script, JSON.stringify(answers));
  fs.writeFileSync(log, '');
  const player = path.join(import.meta.dirname, 'scripted-generator.mjs');
  return {
    flags: ['--generator-command', `node "${player}" "${script}" "${log}"`],
    calls: () =>
      fs
        .readFileSync(log, 'utf8')
        .split('\n')
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
  };
}

export function drainWith(repo, answers, { flags = [], ...options } = {}) {
  const generator = scripted(answers);
  const document = repo.json(['tests', '--yes', ...generator.flags, ...flags], options);
  return { document, target: document.targets[0], calls: generator.calls() };
}

/** Each test's reason, or its verdict where it has none. */
export function fates({ tests }) {
  return Object.fromEntries(tests.map(({ name, verdict, reason }) => [name, reason ?? verdict]));
}

export function changesIn(repo) {
  return repo.git('status', '--porcelain', '--untracked-files=all', '--ignored');
}

export function inRun({ run_id }, file) {
  return `.git/heal/runs/${run_id}/${file}`;
}

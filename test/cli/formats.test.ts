import fs from 'node:fs';
import { Ajv } from 'ajv';
import { expect, it } from 'vitest';
import { lineHasher } from '../../src/output/formats/line-hash.ts';
import { WITH_BASE, changedRepository } from '../support/changes.ts';
import { edit, functionText, lcovText } from '../support/measured.ts';
import { needs } from '../support/tools.ts';

const ODD = 'src/a|b [x](y) <img> {0} `@team` #1.js';

function worsened() {
  const sandbox = changedRepository({ [ODD]: 45, 'b.js': 0 }, { [ODD]: 0, 'b.js': 0 });
  sandbox.commit({ 'c.js': `const o = { '[y](z) {0} <b>': ${functionText('', 30)} };\n` });
  sandbox.write({ 'lcov.info': lcovText({ [ODD]: 0, 'b.js': 0 }) + 'SF:c.js\nDA:2,0\nDA:3,0\nend_of_record\n' });
  return sandbox;
}

const COMMANDS = [['status'], ['diff', 'HEAD~', ...WITH_BASE]];

it.each(COMMANDS)('%s in Markdown keeps names as text', (...args) => {
  const { stdout } = worsened().heal([...args, '--format', 'markdown']);
  expect(stdout).toContain('| ``src/a\\|b [x](y) <img> {0} `@team` #1.js`` |');
  const outsideCode = stdout.replace(/(`+).*?\1/g, '').replace(/\\.|<br>|<!-- -->/g, '');
  expect(outsideCode).not.toMatch(/[<[]|@team/);
});

it('cuts Markdown to the size of a comment, and says how much is left out', () => {
  const files = Array.from({ length: 400 }, (_, n) => [`${'folder/'.repeat(30)}m${n}.js`, functionText('f', 12)]);
  const sandbox = changedRepository({ 'a.js': 100 });
  sandbox.commit(Object.fromEntries(files));
  for (const args of COMMANDS) {
    const { stdout } = sandbox.heal([...args, '--all', '--format', 'markdown']);
    expect(stdout).toMatch(/And \d+ more\./);
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout.length).toBeGreaterThan(30_000);
  }
});

it.for(COMMANDS)('%s in SARIF fits the schema', (args, context) => {
  const file = `${process.env.HEAL_REVIEW_TOOLS}/sarif.json`;
  needs(context, 'test', '-s', file);
  const schema = { ...JSON.parse(fs.readFileSync(file, 'utf8')), $schema: undefined };
  delete schema.id;
  const validate = new Ajv({ strict: false, validateFormats: false, unicodeRegExp: false }).compile(schema);
  const log = JSON.parse(worsened().heal([...args, '--format', 'sarif']).stdout);
  validate(log);
  expect(validate.errors).toBeNull();
  expect(log.runs[0].results.length).toBeGreaterThan(2);
});

it('gives a SARIF result a plain message, an encoded path, and a fingerprint that outlives edits', () => {
  const sandbox = worsened();
  const results = () => JSON.parse(sandbox.heal(['status', '--format', 'sarif']).stdout).runs[0].results;
  const complex = () => results().find(({ ruleId }) => ruleId === 'ccn');
  const before = complex();
  expect(before.message.text).toContain('\\[y\\](z) {{0}}');
  const uris = results().map(({ locations }) => locations[0].physicalLocation.artifactLocation.uri);
  expect(uris.map((uri) => decodeURIComponent(new URL(uri, 'file:///').pathname))).toContain(`/${ODD}`);
  sandbox.commit({ 'c.js': `\n\n${sandbox.read('c.js')}` });
  edit(sandbox, 'c.js');
  expect(complex()).toMatchObject({
    partialFingerprints: before.partialFingerprints,
    locations: [{ physicalLocation: { region: { startLine: 3 } } }],
  });
});

it('hashes a line as GitHub does, whatever its blanks and line ends', () => {
  const hashes = (text, ...lines) => lines.map(lineHasher(text));
  expect(hashes('', 1)).toEqual(['c129715d7a2bc9a3:1']);
  expect(hashes('a\r\n\tb\rc\n  d', 1, 4)).toEqual(['271789c17abda88f:1', 'a23a3dc5e078b07b:1']);
  const [first, second] = hashes('again();\n'.repeat(20), 1, 2);
  expect(second).toBe(first.replace(':1', ':2'));
});

it.each(COMMANDS)('%s in SARIF has the line hash, and no accepted finding', (...args) => {
  const sandbox = worsened();
  const complex = () =>
    JSON.parse(sandbox.heal([...args, '--format', 'sarif']).stdout).runs[0].results.find(
      ({ ruleId }) => ruleId === 'ccn',
    );
  const { partialFingerprints, properties } = complex();
  expect(partialFingerprints.primaryLocationLineHash).toBe(lineHasher(sandbox.read('c.js'))(1));
  sandbox.json(['mark', 'accept', '--finding-id', properties.findingId, '--reason', 'a table']);
  expect(complex()).toBeUndefined();
});

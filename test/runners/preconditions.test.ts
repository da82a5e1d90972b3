import { expect, test } from 'vitest';
import { reusableCargoOutput } from '../../src/runners/cargo/target.ts';
import { manifest, projectWith, runFor } from '../support/runners.ts';
import { Sandbox } from '../support/sandbox.ts';

test.each([
  ['not installed', {}, { code: 'runner_missing', hint: expect.stringContaining('npm install') }],
  ["behind a broken map of Yarn's", { '.pnp.cjs': '' }, { code: 'runner_missing', hint: 'Run `yarn install`.' }],
  ['too old', { 'node_modules/jest/package.json': '{ "version": "9.0.3" }' }, { code: 'runner_too_old' }],
])('a runner that is %s is refused with its mend', async (_, files, error) => {
  const repo = projectWith({ 'package.json': manifest('jest'), 'a.test.js': '' });
  repo.write(files);
  await expect(runFor(repo, 'a.test.js')).rejects.toMatchObject(error);
});

test("a scratch copy takes cargo's compiled libraries, and none of its programs", () => {
  const box = new Sandbox();
  box.write({ 'target/debug/deps/libserde.rlib': '', 'target/debug/deps/shop-1a2b': '' });
  expect(reusableCargoOutput(box.root, 'target')).toEqual([]);
  box.write({ 'target/.rustc_info.json': '{}' });
  expect(reusableCargoOutput(box.root, 'target')).toEqual(
    ['deps/libserde.rlib', '.fingerprint', 'build'].map((name) => `target/debug/${name}`),
  );
});

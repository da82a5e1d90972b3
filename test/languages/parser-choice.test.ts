// Which parser a machine gets. Each case runs a copy of the build, with its parsers as that machine would find them.
import fs from 'node:fs';
import path from 'node:path';
import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { expect, test } from 'vitest';
import { platformOf } from '../../scripts/parsers.mjs';
import { nativeEngine, runsOnGlibc } from '../../src/languages/syntax/native.ts';
import { PROJECT_ROOT, Sandbox } from '../support/sandbox.ts';

const ADDONS = `dist/parsers/${process.platform}-${process.arch}`;
const SOURCES = { 'src/a.ts': 'export const f = (a: number) => a || 1;\n', 'src/b.py': 'def g(a):\n  return a or 1\n' };

function copyOfBuild() {
  const copy = new Sandbox();
  const filter = (file) => !/\.map$|[\\/]compiled$/.test(file);
  for (const name of ['dist', 'package.json']) {
    fs.cpSync(path.join(PROJECT_ROOT, name), copy.path(name), { recursive: true, filter });
  }
  return copy;
}

const metricsBy = (build) =>
  Sandbox.repository(SOURCES).run(process.execPath, [build.path('dist/heal.cjs'), 'metrics', '--json']);

function expectUsualMetrics(build) {
  const { status, stdout, stderr } = metricsBy(build);
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  const { files, limits } = JSON.parse(stdout);
  expect(limits).toEqual([]);
  expect(files).toEqual(Sandbox.repository(SOURCES).json(['metrics']).files);
}

test.for(['tree-sitter.node', 'tree-sitter-python.node'])('WebAssembly stands in when %s does not load', (addon) => {
  const build = copyOfBuild();
  build.write({ [`${ADDONS}/${addon}`]: 'For another machine.' });
  expectUsualMetrics(build);
});

test('a build from another kind of machine unpacks the addons for this one', ({ skip }) => {
  if (!nativeEngine('tree-sitter-python')) skip('The native parser does not load on this machine.');
  const build = copyOfBuild();
  const addon = `${ADDONS}/tree-sitter.node`;
  const packed = brotliCompressSync(fs.readFileSync(build.path(addon)), {
    params: { [constants.BROTLI_PARAM_QUALITY]: 1 },
  });
  build.write({ [addon]: null, [`${addon}.br`]: packed });
  fs.rmSync(build.path('dist/parsers/wasm'), { recursive: true });
  expectUsualMetrics(build);
});

test('with no parser at all, the error says what to do', () => {
  const build = copyOfBuild();
  fs.rmSync(build.path('dist/parsers'), { recursive: true });
  const { status, stdout } = metricsBy(build);
  expect(status).toBe(2);
  expect(JSON.parse(stdout).error).toMatchObject({
    code: 'no_parser',
    hint: expect.stringContaining('install heal again'),
  });
});

test('each addon is for the system and the processor that its folder names', () => {
  const parsers = path.join(PROJECT_ROOT, 'dist/parsers');
  const addons = fs.readdirSync(parsers, { recursive: true }).filter((file) => /\.node(\.br)?$/.test(file));
  expect(addons).toContain(
    path.join('darwin-arm64', `tree-sitter.node${ADDONS.endsWith('darwin-arm64') ? '' : '.br'}`),
  );
  for (const file of addons) {
    const bytes = fs.readFileSync(path.join(parsers, file));
    expect(platformOf(file.endsWith('.br') ? brotliDecompressSync(bytes) : bytes), file).toBe(path.dirname(file));
  }
});

test.for([
  [true, ['/usr/lib/x86_64-linux-gnu/libc.so.6']],
  [true, ['/lib/x86_64-linux-gnu/libc-2.31.so']],
  [false, ['/lib/ld-musl-aarch64.so.1']],
  [false, ['/usr/lib/x86_64-linux-musl/libc.so']],
  [false, ['/lib/ld-musl-x86_64.so.1', '/lib/libc.so.6']],
  [false, ['/usr/local/bin/node']],
])('it is %s that addons may load beside %s', ([expected, libraries]) => {
  const mappings = libraries.map((library) => `7f00-7f10 r-xp 00000000 08:01 42    ${library}\n`).join('');
  expect(runsOnGlibc(mappings)).toBe(expected);
});

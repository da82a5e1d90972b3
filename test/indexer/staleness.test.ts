import fs from 'node:fs';
import { expect, it } from 'vitest';
import { isStale } from '../../src/indexer/snapshot.ts';
import { edit, lcovText, measuredRepository, moduleText, snapshotIn } from '../support/measured.ts';

const FIRST_DAY = Date.UTC(2023, 0, 1) / 1000;

async function staleIn(sandbox, options) {
  return (await snapshotIn(sandbox, options)).files.filter(isStale).map(({ path }) => path);
}

function dateReport(sandbox, day) {
  fs.utimesSync(sandbox.path('lcov.info'), FIRST_DAY + day * 86_400, FIRST_DAY + day * 86_400);
}

it('goes by content once a report has been seen, whatever happens to the cache', async () => {
  const sandbox = measuredRepository({ 'a.js': 10, 'b.js': 10 });
  const measured = sandbox.read('a.js');
  expect(await staleIn(sandbox)).toEqual([]);
  edit(sandbox, 'a.js');
  sandbox.write({ 'b.js': sandbox.read('b.js') });
  expect(await staleIn(sandbox)).toEqual(['a.js']);
  expect(await staleIn(sandbox, { refresh: true })).toEqual(['a.js']);
  sandbox.write({ 'a.js': measured });
  expect(await staleIn(sandbox)).toEqual([]);
});

it('trusts a report again when it is rewritten with the same bytes', async () => {
  const sandbox = measuredRepository({ 'a.js': 10 });
  await staleIn(sandbox);
  edit(sandbox, 'a.js');
  sandbox.write({ 'lcov.info': sandbox.read('lcov.info') });
  expect(await staleIn(sandbox)).toEqual([]);
});

it('needs both the disk and git to say "newer" at first sight', async () => {
  const sandbox = measuredRepository({ 'checked-out.js': 10, 'committed.js': 10, 'edited.js': 10 });
  dateReport(sandbox, 1);
  sandbox.day = 2;
  edit(sandbox, 'committed.js');
  sandbox.write({ 'edited.js': moduleText('other') });
  expect(await staleIn(sandbox)).toEqual(['committed.js', 'edited.js']);
});

it('finds a later commit that lies before the window', async () => {
  const sandbox = measuredRepository({ 'a.js': 10, 'b.js': 10 });
  dateReport(sandbox, 1);
  sandbox.day = 5;
  edit(sandbox, 'a.js');
  sandbox.day = 400;
  edit(sandbox, 'c.js');
  expect(await staleIn(sandbox)).toEqual(['a.js']);
});

it('is stale when the report names a line past the end', async () => {
  const sandbox = measuredRepository({ 'short.js': 10, 'exact.js': 10 });
  sandbox.commit({ 'short.js': moduleText('short', 99), 'exact.js': moduleText('exact', 100).trimEnd() });
  sandbox.write({ 'lcov.info': lcovText({ 'short.js': 10, 'exact.js': 10 }) });
  expect(await staleIn(sandbox)).toEqual(['short.js']);
});

it('is not made stale by committing, even where git converts line ends', async () => {
  const sandbox = measuredRepository({ 'a.js': 10 });
  sandbox.git('config', 'core.autocrlf', 'true');
  sandbox.write({ 'a.js': moduleText('edited').replaceAll('\n', '\r\n'), 'new.js': moduleText('new') });
  sandbox.write({ 'lcov.info': lcovText({ 'a.js': 10, 'new.js': 10 }) });
  expect(await staleIn(sandbox)).toEqual([]);
  sandbox.git('add', '--all');
  sandbox.commit();
  const { files } = await snapshotIn(sandbox);
  expect(files.map((file) => [file.coverage.lines_hit, isStale(file)])).toEqual([
    [10, false],
    [10, false],
  ]);
});

it("lets a forgotten report of a file's older content give way to the new one", async () => {
  const sandbox = measuredRepository({ 'a.js': 90, 'b.js': 90 });
  dateReport(sandbox, 1);
  await snapshotIn(sandbox);
  edit(sandbox, 'a.js');
  sandbox.write({ 'coverage/lcov.info': lcovText({ 'a.js': 10, 'b.js': 10 }) });
  for (const refresh of [false, true]) {
    const { files } = await snapshotIn(sandbox, { refresh });
    expect(files.map((file) => [file.coverage.lines_hit, isStale(file)])).toEqual([
      [10, false],
      [90, false],
    ]);
  }
});

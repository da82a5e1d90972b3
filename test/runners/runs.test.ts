import { expect, test } from 'vitest';
import { listRuns, readRunFile, saveRun } from '../../src/store/runs.ts';
import { treeStateOf } from '../../src/store/tree-state.ts';
import { findRepository } from '../../src/system/repository.ts';
import { Sandbox } from '../support/sandbox.ts';

test('the newest 50 runs are kept, and none is written twice', async () => {
  const repository = findRepository(Sandbox.repository({ 'a.js': '' }).root);
  const tree = await treeStateOf(repository);
  const save = (number, document = {}) =>
    saveRun(repository, { id: `${number}`, kind: 'coverage', summary: '', document, tree });
  for (let number = 100; number < 153; number++) await save(number);
  const ids = listRuns(repository).map(({ id }) => id);
  expect([ids.length, ids[0], ids.at(-1)]).toEqual([50, '152', '103']);
  await expect(save(152, { changed: true })).rejects.toThrow();
  expect(readRunFile(repository, '152', 'report.json')).toBe('{}\n');
});

import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { VAT_FILE, ANSWERS, threeTargets } from '../../support/three-targets.ts';

test('shards share no target or test file, and together miss none', () => {
  const repo = threeTargets();
  const names = (flags) =>
    repo.json(['tests', '--dry-run', '--generator-command', 'false', ...flags]).targets.map(({ target }) => target);
  const shards = ['1/3', '2/3', '3/3'].map((shard) => names(['--shard', shard]));
  expect(shards.flat().sort()).toEqual(names([]).sort());
  expect(shards.map((shard) => shard.length).sort()).toEqual([0, 1, 2]);
  expect(d.changesIn(repo)).toBe('');
});

test('a shard may write only its own test file', () => {
  const { target } = d.drainWith(d.shop(), [d.writing([d.ABROAD])], { exit: 1, flags: ['--shard', '1/1'] });
  expect(target).toMatchObject({ reason: 'fence', detail: expect.stringContaining(`only ${d.OLD_FILE}`) });
});

test('--until-branch-coverage aims each round at what is left, and stops when one keeps nothing', () => {
  const repo = d.shop();
  const answers = [d.ABROAD, d.ISLANDS, d.ISLANDS.replace('go by', 'still go by')].map((text) => ({
    append: { [d.OLD_FILE]: `\n${text}\n` },
  }));
  const { document, target, calls } = d.drainWith(repo, answers, { flags: ['--until-branch-coverage', '100'] });
  expect(calls.map(({ brief }) => [6, 9].filter((line) => brief.target.uncovered_lines.includes(line)))).toEqual([
    [6, 9],
    [9],
    [],
  ]);
  expect(Object.values(d.fates(target))).toEqual(['keep', 'keep', 'covered_elsewhere']);
  expect(document.notes.join()).toContain('did not reach 100%');
});

test('a file that the user changes meanwhile is left alone, and its tests stay in the run', () => {
  const repo = d.shop();
  const meanwhile = { ...ANSWERS.postage[0], shell: `echo '// mine' >> '${repo.path(d.OLD_FILE)}'` };
  const { document, target } = d.drainWith(repo, [meanwhile], { exit: 1 });
  expect(target).toMatchObject({ outcome: 'failed', reason: 'changed_meanwhile', files: [] });
  expect(target.coverage.after).toEqual(target.coverage.before);
  expect(repo.read(d.OLD_FILE)).toBe(`${d.testFile([d.INLAND])}// mine\n`);
  expect(repo.read(d.inRun(document, target.patch))).toContain("+test('abroad goes by weight'");
});

test('--commit leaves uncommitted a file that held changes, and obeys a hook that refuses', () => {
  const repo = threeTargets();
  const head = repo.git('rev-parse', 'HEAD');
  repo.write({ [d.OLD_FILE]: `// mine\n${d.testFile([d.INLAND])}` });
  repo.write({ '.git/hooks/pre-commit': '#!/bin/sh\necho not today\nexit 1\n' }, 0o755);
  const { document } = d.drainWith(repo, ANSWERS, { flags: ['--commit', '--top', '2', 'postage', 'src/vat.js:vat'] });
  expect([repo.git('rev-parse', 'HEAD'), d.changesIn(repo)]).toEqual([head, ` M ${d.OLD_FILE}\n?? ${VAT_FILE}`]);
  expect(document.notes.toSorted()).toEqual([
    expect.stringContaining('held uncommitted'),
    expect.stringContaining('not today'),
  ]);
});

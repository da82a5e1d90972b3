import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { ANSWERS, threeTargets } from '../../support/three-targets.ts';

test('two jobs serve three targets, and each gets a commit of its own that passes', () => {
  const repo = threeTargets();
  repo.write({ 'notes.txt': 'mine\n' });
  repo.git('add', 'notes.txt');
  const { document, calls } = d.drainWith(repo, ANSWERS, { flags: ['--jobs', '2', '--commit'] });
  expect(new Set(calls.map(({ cwd }) => cwd)).size).toBe(2);
  expect(d.changesIn(repo)).toBe('A  notes.txt');
  expect(document.targets).toHaveLength(3);
  for (const { commit, files, file, tests } of document.targets) {
    expect(repo.git('show', '--name-only', '--format=', commit)).toBe(files.join('\n'));
    expect(repo.git('log', '-1', '--format=%(trailers:key=Refs)', commit)).toBe(`Refs: F#coverage_pct:${file}:*`);
    expect(repo.git('log', '-1', '--format=%b', commit)).toMatch(
      /^ {2}protects: [^]*^ {2}fails_when: src[^]*^ {2}why_new: /m,
    );
    expect(repo.git('show', '--format=', commit).match(/^\+test\(.*/gm)).toEqual([`+test('${tests[0].name}', () => {`]);
    repo.git('checkout', '--quiet', commit);
    expect(repo.run('node', ['--test']).status).toBe(0);
  }
});

test('a function whose only test is skipped gets that reason, and no twin', () => {
  const other = "import test from 'node:test';\nimport '../src/shipping.js';\ntest('loads', () => {});\n";
  const repo = d.shop({
    [d.OLD_FILE]: d.testFile([d.INLAND.replace('test(', 'test.skip(')]),
    'test/loading.test.js': other,
  });
  const { targets } = repo.json(['tests', '--yes', '--dry-run', 'src/shipping.js']);
  expect(targets[0]).toMatchObject({
    target: 'src/shipping.js:postage',
    reason: 'cannot_test',
    detail: expect.stringMatching(/^Its test "inland is flat" at test\/shipping\.test\.js:\d+ is skipped, so/),
  });
});

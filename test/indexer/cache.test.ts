import fs from 'node:fs';
import { expect, it } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { assess } from '../../src/findings/assess.ts';
import { countSeverities } from '../../src/findings/finding.ts';
import { pairsOf } from '../../src/findings/frequent-pairs.ts';
import { countsIn, ledgerOf } from '../../src/findings/ledger.ts';
import { provenanceOf } from '../../src/indexer/provenance.ts';
import { edit, functionText, lcovText, measuredRepository, moduleText, snapshotIn } from '../support/measured.ts';
import { randomSource } from '../support/random.ts';
import { Sandbox } from '../support/sandbox.ts';

async function answer(sandbox, options) {
  const project = openProject(sandbox.root);
  const snapshot = await snapshotIn(sandbox, options);
  const findings = assess(project, snapshot);
  const { critical, high } = countSeverities(findings);
  const uncoveredHotspots = findings.filter(
    (one) => one.metric === 'coverage_pct' && one.hotspot && !one.accepted && /critical|high/.test(one.severity),
  ).length;
  const context = { config: project.config, snapshot };
  expect(countsIn(context, ledgerOf(context))).toEqual({ critical, high, uncoveredHotspots });
  const lines = await Promise.all(snapshot.files.map(({ path }) => snapshot.coverageOf(path)));
  return { ...provenanceOf(project, snapshot), files: snapshot.files, pairs: pairsOf(snapshot, 1), findings, lines };
}

/** The refreshed answer, leaving the cache as it was, so that a fault in it can build up over many steps. */
async function refreshedAnswer(sandbox) {
  const [cache, aside] = [sandbox.path('.git/heal/cache'), sandbox.path('.git/heal/aside')];
  fs.renameSync(cache, aside);
  const refreshed = await answer(sandbox, { refresh: true });
  fs.rmSync(cache, { recursive: true });
  fs.renameSync(aside, cache);
  return refreshed;
}

function userActions(sandbox, { pick, below }) {
  const names = ['src/a.js', 'src/b.js', 'src/c.js', 'lib/a.js', 'lib/d.js', 'src/a.test.js', 'test/d.test.js'];
  const present = () => names.filter((name) => sandbox.exists(name));
  const attempt = (...args) => sandbox.run('git', args).status === 0;
  const content = (name) =>
    moduleText(name) +
    (name.includes('.test.') ? `test${pick(['', '.skip'])}('t', () => {});\n` : functionText('f', 1 + below(30))) +
    `// ${below(1e6)}\n`;
  const change = (name = pick(names)) => sandbox.write({ [name]: content(name) });
  const commitAll = (...flags) =>
    attempt('add', '--all') && attempt('commit', '--quiet', '--allow-empty', '-m', 'Change', ...flags);
  const combine = (verb) =>
    commitAll() && (attempt(verb, '--quiet', pick(['main', 'side'])) || attempt(verb, '--abort'));
  return {
    commit: () => [change(), change(), commitAll()],
    'commit again': () => [change(), commitAll()],
    amend: () => [change(), commitAll('--amend')],
    edit: () => change(),
    stage: () => [change(), attempt('add', '--all')],
    discard: () => attempt('reset', '--quiet', '--hard'),
    delete: () => [attempt('rm', '--quiet', '--force', pick(present()) ?? 'none'), below(2) && commitAll()],
    rename: () => [attempt('mv', pick(present()) ?? 'none', pick(names)), commitAll()],
    reset: () => attempt('reset', '--quiet', pick(['--hard', '--soft']), 'HEAD~'),
    checkout: () => [commitAll(), attempt('switch', '--quiet', pick(['main', 'side']))],
    rebase: () => combine('rebase'),
    merge: () => combine('merge'),
    report: () =>
      sandbox.write({
        'lcov.info': lcovText({ [pick(names)]: below(101), [`/ci/${pick(names)}`]: below(50), 'src/a.js': 0 }),
      }),
    attributes: () => [sandbox.write({ '.gitattributes': `${pick(names)} linguist-generated\n` }), commitAll()],
  };
}

// With many files, small changes are applied over the cache on each run instead of being saved into it.
it.each([
  [1, 0],
  [2, 0],
  [3, 900],
])(
  'equals a refreshed answer after every one of a run of random actions (seed %i, %i more files)',
  async (seed, filler) => {
    const random = randomSource(seed);
    const sandbox = measuredRepository({ 'src/a.js': 10, 'src/b.js': 60, 'lib/d.js': 0 });
    sandbox.commit(Object.fromEntries(Array.from({ length: filler }, (_, n) => [`data/${n}.txt`, 'x'])));
    for (let padding = 0; padding < 4; padding++) edit(sandbox, 'src/b.js');
    sandbox.git('branch', 'side');
    const actions = Object.entries(userActions(sandbox, random));
    const done = [];
    for (let step = 0; step < 30; step++) {
      const [name, act] = random.pick(actions);
      sandbox.day += random.pick([0, 1, 7, 25, -40]);
      act();
      done.push(name);
      expect(await answer(sandbox), done.join(', ')).toEqual(await refreshedAnswer(sandbox));
    }
  },
);

it('rebuilds whichever part of the cache is damaged', async () => {
  const sandbox = measuredRepository({ 'a.js': 10 });
  sandbox.commit({ 'a.test.js': "require('./a');\ntest.skip('t', () => {});\n" });
  const expected = await answer(sandbox);
  const cache = sandbox.path('.git/heal/cache');
  const entries = fs
    .readdirSync(cache, { recursive: true })
    .map((name) => `${cache}/${name}`)
    .filter((file) => fs.statSync(file).isFile());
  expect(entries.length).toBeGreaterThan(3);
  for (const entry of entries) {
    fs.writeFileSync(entry, Buffer.from(fs.readFileSync(entry)).fill(0, fs.statSync(entry).size - 9));
    expect(await answer(sandbox), entry).toEqual(expected);
  }
});

it('answers when it cannot write its cache', async () => {
  const sandbox = measuredRepository({ 'a.js': 10 });
  sandbox.write({ '.git/heal': 'in the way' });
  expect((await answer(sandbox)).findings[0]).toMatchObject({ id: 'coverage_pct:a.js:*', value: 10 });
});

it('gives the same outlines from several threads as each file has', () => {
  const files = Array.from({ length: 700 }, (_, n) => [`src/m${n}.js`, functionText(`f${n}`, 1 + (n % 9))]);
  const measured = Sandbox.repository(Object.fromEntries(files)).json(['metrics']).files;
  expect(measured.map(({ ccn }) => ccn)).toEqual(measured.map(({ path }) => 1 + (Number(/\d+/.exec(path)[0]) % 9)));
  expect(measured).toHaveLength(700);
});

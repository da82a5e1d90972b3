// The nudge and status go on from their last answer where they can. That must never show.
import fs from 'node:fs';
import { expect, it } from 'vitest';
import { nudgeInFull } from '../../src/nudge/in-full.ts';
import { nudgeByShortcut } from '../../src/nudge/shortcut.ts';
import { openProject } from '../../src/config/project.ts';
import { renderNudge } from '../../src/output/nudge.ts';
import { edit, functionText, lcovText, measuredRepository, moduleText } from '../support/measured.ts';
import { randomSource } from '../support/random.ts';

const effort = { expect: () => undefined, progress: () => undefined };
const SOURCES = ['a', 'b', 'c', 'd', 'e', 'f', 'web/g', 'web/h', 'old/i'].map((name) => `${name}.js`);

function userActions(sandbox, { pick, below }) {
  const attempt = (...args) => sandbox.run('git', args).status === 0;
  const present = () => SOURCES.filter((name) => sandbox.exists(name));
  const content = (name) => functionText('f', 1 + below(30)) + moduleText(name) + `// ${below(1e6)}\n`;
  const change = (name = pick(present())) => sandbox.write({ [name]: content(name) });
  const commit = (...flags) => attempt('commit', '--quiet', '--all', '--allow-empty', '-m', 'Change', ...flags);
  const usual = [
    () => [change(), commit()],
    () => [change(), change(), commit()],
    () => [change(), commit('--amend')],
    () => [sandbox.write({ 'a.test.js': `test${pick(['', '.skip'])}('${below(99)}', () => {});\n` }), commit()],
    () => change(),
    () => [change(`new/${below(99)}.js`), attempt('add', 'new'), below(3) && commit()],
    () => attempt('reset', '--quiet', '--hard'),
  ];
  const rare = [
    () => [change(pick([...SOURCES, 'new/a.js', 'web/package.json'])), attempt('add', '--all'), commit()],
    () => [attempt('mv', pick(present()), pick(SOURCES)), commit()],
    () => [attempt('mv', pick(present()), `moved${below(3)}.js`), below(2) && change(), commit()],
    () => [attempt('rm', '--quiet', '--force', pick(present())), commit()],
    () => [attempt('reset', '--quiet', '--hard', 'HEAD~'), change(), commit()],
    () => [sandbox.write({ [pick(present())]: '// @generated\nf();\n' }), commit()],
    () => sandbox.write({ 'lcov.info': lcovText(Object.fromEntries(SOURCES.map((name) => [name, below(4) * 12]))) }),
    () => sandbox.heal(['mark', 'accept', '--finding-id', `coverage_pct:${pick(present())}:*`, '--reason', 'known']),
  ];
  return () => pick(below(5) > 0 ? usual : rare)();
}

it.each([
  [1, 'git.exclude_paths = ["old/"]'],
  [2, '[[project.workspaces]]\npath = "web"'],
])(
  'the nudge by its shortcut equals the nudge in full, after each of many random actions (seed %i)',
  async (seed, settings) => {
    const random = randomSource(seed);
    const sandbox = measuredRepository(Object.fromEntries(SOURCES.map((name, at) => [name, at * 6])), settings);
    for (let padding = 0; padding < 5; padding++) sandbox.commit({ 'a.test.js': `test('${padding}', () => {});\n` });
    const act = userActions(sandbox, random);
    const [project, ledger] = [openProject(sandbox.root), sandbox.path('.git/heal/cache/ledger')];
    const answers = [];
    for (let step = 0; step < 45; step++) {
      sandbox.day += random.pick([0, 1, 1, 9, 20]);
      act();
      const quick = await nudgeByShortcut(project, effort);
      const kept = quick && fs.readFileSync(ledger);
      const full = await nudgeInFull(project, effort);
      if (!quick) continue;
      expect(renderNudge(quick, true), `step ${step}`).toBe(renderNudge(full, true));
      fs.writeFileSync(ledger, kept);
      answers.push(JSON.stringify(quick.counts));
    }
    expect(answers.length).toBeGreaterThan(20);
    expect(new Set(answers).size).toBeGreaterThan(4);
  },
);

it.each([
  ['removed', ['rm', '--quiet', 'b.js']],
  ['renamed', ['mv', 'b.js', 'c.js']],
])('the nudge keeps to its shortcut after a measured file is %s', async (_, command) => {
  const sandbox = measuredRepository({ 'a.js': 0, 'b.js': 0, 'd.js': 0, 'e.js': 100 });
  const project = openProject(sandbox.root);
  expect((await nudgeInFull(project, effort)).counts).toEqual({ critical: 3, high: 0, uncoveredHotspots: 3 });
  sandbox.git(...command);
  sandbox.git('commit', '--quiet', '-m', 'Tidy');
  const quick = await nudgeByShortcut(project, effort);
  expect(quick.counts).toEqual({ critical: 2, high: 0, uncoveredHotspots: 2 });
  expect(quick.counts).toEqual((await nudgeInFull(project, effort)).counts);
});

it('status notices each thing that can move', () => {
  const sandbox = measuredRepository({ 'a.js': 10, 'b.js': 20 });
  const status = (...flags) => sandbox.heal(['status', ...flags]).stdout;
  const moves = [
    () => sandbox.write({ 'a.js': functionText('f', 30) }),
    () => sandbox.git('checkout', '--', 'a.js'),
    () => edit(sandbox, 'b.js'),
    () => sandbox.write({ '.git-blame-ignore-revs': sandbox.git('rev-parse', 'HEAD') }),
    () => sandbox.git('reset', '--quiet', '--hard', 'HEAD~'),
    () => sandbox.write({ 'coverage/lcov.info': lcovText({ 'a.js': 50 }) }),
    () => sandbox.write({ 'heal.toml': 'metrics.top_n = 1' }),
    () => sandbox.heal(['mark', 'accept', '--finding-id', 'coverage_pct:b.js:*', '--reason', 'known']),
  ];
  const texts = [status(), ...moves.map((move) => (move(), status()))];
  expect(texts.filter((text, at) => text === texts[at - 1])).toEqual([]);
  expect([status(), status('--refresh')]).toEqual([texts.at(-1), texts.at(-1)]);
});

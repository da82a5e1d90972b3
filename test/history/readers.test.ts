import fs from 'node:fs';
import { expect, it } from 'vitest';
import { edit, lcovText } from '../support/measured.ts';
import { randomSource } from '../support/random.ts';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';

const withoutGit = () => ({ env: { PATH: temporaryFolder() } });

function randomHistory(seed) {
  const { pick, below } = randomSource(seed);
  const sandbox = Sandbox.repository();
  edit(sandbox, 'src/a.js', 'src/b.js', 'lib/c.js');
  const files = () => sandbox.git('ls-files').split('\n');
  const steps = [
    () => edit(sandbox, pick(files())),
    () => edit(sandbox, ...new Set([pick(files()), pick(files())])),
    (n) => edit(sandbox, `lib/deep/new${n}.js`),
    (n) => {
      fs.mkdirSync(sandbox.path('src'), { recursive: true });
      sandbox.git('mv', pick(files()), `src/moved${n}.js`);
      sandbox.commit();
    },
    (n) => {
      sandbox.git('switch', '--quiet', '--create', `side${n}`);
      edit(sandbox, pick(files()));
      sandbox.git('switch', '--quiet', 'main');
      edit(sandbox, `main${n}.js`);
      sandbox.git('merge', '--quiet', '--no-edit', `side${n}`);
    },
  ];
  for (let n = 0; n < 16; n++) {
    sandbox.day += below(18);
    pick(steps)(n);
  }
  sandbox.write({ 'lcov.info': lcovText({ [pick(files())]: 40 }), [pick(files())]: 'function edited() {}\n' });
  return sandbox;
}

it.each([1, 2])('isomorphic-git reads random history %i as git does', (seed) => {
  const sandbox = randomHistory(seed);
  if (seed === 2) sandbox.git('gc', '--quiet');
  const withGit = sandbox.json(['metrics']);
  expect(withGit.pairs.length).toBeGreaterThan(0);
  expect(sandbox.json(['metrics'], withoutGit())).toEqual({
    ...withGit,
    history: { ...withGit.history, reader: 'isomorphic-git' },
  });
});

it('says what it cannot read without git', () => {
  const sandbox = Sandbox.repository({ 'a.js': 'f();\n' }, ['--object-format=sha256']);
  expect(sandbox.json(['status'], { exit: 2, ...withoutGit() }).error.message).toContain('SHA-256');
});

it('needs no commit without git either', () => {
  expect(Sandbox.repository().json(['status'], withoutGit())).toMatchObject({ head_sha: null, findings: [] });
});

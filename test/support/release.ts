// A repository as the release 05f4925 left it, after coverage, calibrate, mark, hook install, tests --commit and a run of
// tests that was interrupted. That release wrote every file in test/store/05f4925, so edit none: `history.txt` is the
// repository from `git fast-export`, `heal` is `.git/heal` without the cache, and `printed` is what its commands said.
import fs from 'node:fs';
import path from 'node:path';
import { PROJECT_ROOT, Sandbox } from './sandbox.ts';

const KEPT = new Sandbox(path.join(PROJECT_ROOT, 'test/store/05f4925'));

export const printed = (name) => JSON.parse(KEPT.read(`printed/${name}.json`));

export function leftByRelease() {
  const repo = Sandbox.repository();
  repo.run('git', ['fast-import', '--quiet'], { input: KEPT.read('history.txt') });
  repo.git('reset', '--quiet', '--hard');
  fs.cpSync(KEPT.path('heal'), repo.path('.git/heal'), { recursive: true });
  repo.write({ 'coverage/lcov.info': KEPT.read('lcov.info') });
  // A copy has another folder, and another time on its report.
  const adapt = (name, old, now) => {
    const file = `.git/heal/state/${name}.json`;
    repo.write({ [file]: repo.read(file).replace(old, now) });
  };
  adapt('drain', /(?<="from":")[^"]+/, repo.root);
  adapt('pins', /(?<="identity":")[\d.]+/, fs.statSync(repo.path('coverage/lcov.info')).mtimeMs);
  return repo;
}

// A small project with one of everything that `heal report` shows.
import { openProject } from '../../src/config/project.ts';
import { saveRun } from '../../src/store/runs.ts';
import { measure, moduleOf, oldRepository } from './functions.ts';

export const MARKUP = '</script><img src=x onerror=alert(1)><!--';
export const ODD_FILE = 'lib/<b>&"it\'s".js';

export function reportedProject() {
  const cart = (factor) => moduleOf({ total: factor, count: 2 }).replace('return n;', `return n; // ${MARKUP}`);
  const sandbox = oldRepository({
    'src/shop/cart.js': cart(1),
    'src/shop/cart.test.js': "it('adds', () => {});\nit.skip('removes', () => {});\n",
    'src/shop/idle.js': moduleOf({ idle: 3 }),
    'src/edited.js': moduleOf({ edited: 4 }),
    'src/unknown.js': moduleOf({ unknown: 5 }),
    [ODD_FILE]: moduleOf({ odd: 6 }),
  });
  for (const factor of [2, 3, 4, 5, 6]) sandbox.commit({ 'src/shop/cart.js': cart(factor) }, `Fix ${MARKUP}`);
  measure(sandbox, {
    'src/shop/cart.js': [3],
    'src/shop/idle.js': [1, 2, 3, 4, 5, 6],
    'src/edited.js': [],
    [ODD_FILE]: [3],
  });
  // Seeing the report pins it to the files as they are, so that the edit makes one stale.
  sandbox.heal(['metrics']);
  sandbox.write({ 'src/edited.js': moduleOf({ edited: 7 }) });
  return sandbox;
}

/** Records runs, oldest first, each as `[kind, lines hit, lines found]`. */
export async function recordRuns(sandbox, runs) {
  const { repository } = openProject(sandbox.root);
  for (const [at, [kind, lines_hit, lines_found]] of runs.entries()) {
    const totals = { lines_hit, lines_found, branches_hit: 0, branches_found: 0 };
    const document = kind === 'coverage' ? { totals } : { coverage: lines_found ? { after: totals } : null };
    await saveRun(repository, { id: `run-${at}`, kind, summary: `Run ${at}`, document });
  }
}

/** Forty targets in four files, so that most lie below the first rows. `f12` is lines 13 to 18 of the second. */
export function longProject() {
  const paths = ['app/api/a.js', 'app/api/data.js', 'app/core/a.js', 'lib/z.js'];
  const tens = Array.from({ length: 10 }, (_, at) => at);
  const source = (file) => moduleOf(Object.fromEntries(tens.map((at) => [`f${file}${at}`, at + 2])));
  const sandbox = oldRepository(Object.fromEntries(paths.map((path, file) => [path, source(file)])));
  measure(sandbox, Object.fromEntries(paths.map((path) => [path, tens.map((at) => 6 * at + 3)])));
  return sandbox;
}

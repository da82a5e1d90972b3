import { onTestFinished } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { createScratch } from '../../src/runners/scratch/scratch.ts';
import { findSuites } from '../../src/runners/suites.ts';
import { Bench } from '../../src/verify/proof/bench.ts';

/** A bench for the suite that owns `file`, in a scratch copy that is removed when the test ends. */
export async function benchFor(repo, file) {
  const project = openProject(repo.root);
  const bench = new Bench(await createScratch(project), (await findSuites(project)).suiteOf(file));
  onTestFinished(() => bench.close().then(bench.scratch.remove));
  return bench;
}

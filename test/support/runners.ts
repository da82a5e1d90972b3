// Small projects for the real runners.
import fs from 'node:fs';
import path from 'node:path';
import { openProject } from '../../src/config/project.ts';
import { runSuite } from '../../src/runners/run.ts';
import { findSuites } from '../../src/runners/suites.ts';
import { PROJECT_ROOT, Sandbox } from './sandbox.ts';

/** Set it to a folder where other versions of the runners are installed, to hold them to the same tests. */
const INSTALLED = process.env.HEAL_RUNNERS_FROM ?? PROJECT_ROOT;

/** A repository whose node_modules holds links to some of this project's own packages. */
export function projectWith(files, packages = [], installed = INSTALLED) {
  const repo = Sandbox.repository({ '.gitignore': 'node_modules\n', ...files });
  for (const name of packages) {
    fs.mkdirSync(path.dirname(repo.path(`node_modules/${name}`)), { recursive: true });
    fs.symlinkSync(fs.realpathSync(path.join(installed, 'node_modules', name)), repo.path(`node_modules/${name}`));
  }
  return repo;
}

export function manifest(test, extra = {}) {
  return JSON.stringify({ name: 'shop', scripts: { test }, ...extra });
}

/** Runs the suite that `file` belongs to, in the repository itself or in `tree`. */
export async function runFor(repo, file, request = {}, tree = { root: repo.root, origin: repo.root }) {
  return runSuite(tree, (await findSuites(openProject(repo.root))).suiteOf(file), request);
}

/** Each test's name, with its failure's category or else its status. */
export function verdicts({ tests }) {
  return Object.fromEntries(tests.map(({ name, status, failure }) => [name, failure?.category ?? status]));
}

export function failureOf({ tests }, wanted) {
  return tests.find(({ name }) => name === wanted).failure;
}

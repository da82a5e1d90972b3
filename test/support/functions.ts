// Modules of small functions whose lines and gaps can be counted by hand.
import { openProject } from '../../src/config/project.ts';
import { assess } from '../../src/findings/assess.ts';
import { rankTargets } from '../../src/targets/rank.ts';
import { snapshotIn } from './measured.ts';
import { Sandbox } from './sandbox.ts';

/** Six lines for each name. The third holds its factor. */
export function moduleOf(factors) {
  const text = ([name, factor]) =>
    `export function ${name}(n) {\n  if (n < 0) {\n    return n * ${factor};\n  }\n  return n;\n}\n`;
  return Object.entries(factors).map(text).join('');
}

/** A report on files as they are now, in which every line ran but those listed. */
export function measure(sandbox, missedByFile) {
  const record = ([file, missed]) => {
    const lines = sandbox.read(file).trimEnd().split('\n');
    return `SF:${file}\n${lines.map((_, at) => `DA:${at + 1},${Number(!missed.includes(at + 1))}\n`).join('')}end_of_record\n`;
  };
  sandbox.write({ '.git/info/exclude': 'lcov.info\n', 'lcov.info': Object.entries(missedByFile).map(record).join('') });
}

/** A repository whose first commit lies before the window. */
export function oldRepository(files) {
  const sandbox = Sandbox.repository(files);
  sandbox.day = 200;
  sandbox.commit({ 'README.md': 'Later.\n' });
  return sandbox;
}

export async function rankIn(sandbox, options) {
  const project = openProject(sandbox.root);
  const snapshot = await snapshotIn(sandbox);
  return rankTargets(project, snapshot, assess(project, snapshot), options);
}

export async function targetsIn(sandbox, options) {
  return (await rankIn(sandbox, options)).targets.map(({ target }) => target);
}

export function reasonsOf({ why }) {
  return Object.fromEntries(why.map(({ signal, text }) => [signal, text]));
}

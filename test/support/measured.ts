// Small projects whose findings can be worked out by hand.
import { openProject } from '../../src/config/project.ts';
import { assess } from '../../src/findings/assess.ts';
import { takeSnapshot } from '../../src/indexer/take-snapshot.ts';
import { Sandbox } from './sandbox.ts';

/** A module of `lines` lines that is like no other, so that git pairs renames rightly. */
export function moduleText(name, lines = 100) {
  return Array.from({ length: lines }, (_, line) => `exports.n${line} = ${JSON.stringify(`${name} ${line}`)};\n`).join(
    '',
  );
}

/** A function whose cyclomatic complexity is `ccn`. */
export function functionText(name, ccn) {
  const branches = Array.from({ length: ccn - 1 }, (_, n) => `  if (x === ${n}) return ${n};\n`).join('');
  return `function ${name}(x) {\n${branches}  return -1;\n}\n`;
}

/** LCOV for files of 100 lines, of which the first `hit` ran. */
export function lcovText(hits) {
  const lines = (hit) => Array.from({ length: 100 }, (_, line) => `DA:${line + 1},${Number(line < hit)}\n`).join('');
  return Object.entries(hits)
    .map(([file, hit]) => `SF:${file}\n${lines(hit)}end_of_record\n`)
    .join('');
}

let edits = 0;

/** Changes the files, or creates them, in one commit. */
export function edit(sandbox, ...files) {
  const changed = files.map((file) => [
    file,
    `${sandbox.exists(file) ? sandbox.read(file) : moduleText(file)}// edit ${++edits}\n`,
  ]);
  return sandbox.commit(Object.fromEntries(changed));
}

export function editOften(sandbox, times, ...files) {
  for (let time = 0; time < times; time++) edit(sandbox, ...files);
}

/** A repository whose files have one commit each, and a report with these hits. */
export function measuredRepository(hits, settings) {
  const sandbox = Sandbox.repository();
  sandbox.write({ '.git/info/exclude': 'lcov.info\n' });
  edit(sandbox, ...Object.keys(hits));
  sandbox.write({ 'lcov.info': lcovText(hits), ...(settings && { 'heal.toml': settings }) });
  return sandbox;
}

export function snapshotIn(sandbox, options) {
  return takeSnapshot(openProject(sandbox.root), options);
}

export async function findingsIn(sandbox, metric) {
  const findings = assess(openProject(sandbox.root), await snapshotIn(sandbox));
  return findings.filter((finding) => metric === undefined || finding.metric === metric);
}

/** One field of a metric's findings, by file. */
export async function fieldByFile(sandbox, metric, field) {
  return Object.fromEntries(
    (await findingsIn(sandbox, metric)).map((finding) => [finding.location.file, finding[field]]),
  );
}

/** Each source file's commits in the window. */
export async function commitsIn(sandbox) {
  const { files, history } = await snapshotIn(sandbox);
  const sources = files.filter(({ role }) => role === 'source');
  return Object.fromEntries(sources.map(({ path }) => [path, history.byPath.get(path)?.length ?? 0]));
}

// Generates a TypeScript monorepo with a history and a coverage report. The same size gives the same repository.
import fs from 'node:fs';
import path from 'node:path';
import { run, temporaryFolder } from './timing.mjs';

const DAY = 86_400;
const TODAY = Date.UTC(2025, 0, 1) / 1000;
const AUTHOR = ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.com'];
const FUNCTIONS = 7;
const LINES_PER_FUNCTION = 7;

export const sourcePath = (module) =>
  `packages/app${module % 32}/src/area${Math.floor(module / 400) % 20}/unit${module}.ts`;

export function sourceText(module, revision) {
  const one = (n) =>
    [
      `export function rate${module}x${n}(amount: number, code: string): number {`,
      `  const limit = ${revision % FUNCTIONS === n ? revision : n};`,
      `  if (amount > limit || code === 'vip') {`,
      '    return amount - limit;',
      '  }',
      '  return 0;',
      '}\n',
    ].join('\n');
  return Array.from({ length: FUNCTIONS }, (_, n) => one(n)).join('');
}

function testText(module) {
  const one = (n) => `test('rate ${n}', () => {\n  expect(rate${module}x0(${n}, 'vip')).toBe(${n});\n});\n`;
  return `import { rate${module}x0 } from './unit${module}';\n${[1, 2, 3, 4].map(one).join('')}`;
}

function lcovRecord(module) {
  const lines = FUNCTIONS * LINES_PER_FUNCTION;
  const hit = (module * 13) % (lines + 1);
  const counts = Array.from({ length: lines }, (_, line) => `DA:${line + 1},${Number(line < hit)}\n`);
  return `SF:${sourcePath(module)}\n${counts.join('')}end_of_record\n`;
}

function importCommit(time, files) {
  const entries = files.map(([file, text]) => `M 100644 inline ${file}\ndata ${text.length}\n${text}\n`);
  return `commit refs/heads/main\ncommitter Bench <bench@example.com> ${Math.floor(time)} +0000\ndata 4\nwork\n${entries.join('')}`;
}

/** One file in five is a test. There are three commits for every five files, each of three sources, low numbers most often. */
export function generateMonorepo(size) {
  const root = temporaryFolder();
  const modules = Array.from({ length: size * 0.8 }, (_, module) => module);
  const tests = modules
    .slice(0, size * 0.2)
    .map((module) => [sourcePath(module).replace(/ts$/, 'test.ts'), testText(module)]);
  const commits = [
    importCommit(TODAY - 365 * DAY, [
      ...modules.map((module) => [sourcePath(module), sourceText(module, 0)]),
      ...tests,
    ]),
  ];
  let state = 2025;
  const busyModule = () =>
    Math.floor(modules.length * ((state = (state * 16_807) % 2_147_483_647) / 2_147_483_647) ** 3);
  for (let revision = 1, total = size * 0.6; revision <= total; revision++) {
    const files = [0, 1, 2].map(busyModule).map((module) => [sourcePath(module), sourceText(module, revision)]);
    commits.push(importCommit(TODAY - (88 * DAY * (total - revision)) / total, files));
  }
  run('git', ['init', '--quiet', '--initial-branch=main'], { cwd: root });
  run('git', ['fast-import', '--quiet'], { cwd: root, input: commits.join('') });
  run('git', ['reset', '--quiet', '--hard'], { cwd: root });
  fs.writeFileSync(path.join(root, 'lcov.info'), modules.map(lcovRecord).join(''));
  // git reads again every file written in the same second as its index, until a later second rewrites the index.
  run(process.execPath, ['-e', 'setTimeout(() => {}, 1000)']);
  run('git', ['update-index', '--refresh', '--force-write-index'], { cwd: root });
  return root;
}

/** Commits the files an hour after HEAD, without running any hook. `null` removes one. */
export function commitFiles(root, files) {
  for (const [file, text] of Object.entries(files)) {
    if (text === null) fs.rmSync(path.join(root, file));
    else fs.writeFileSync(path.join(root, file), text);
  }
  run('git', ['add', '--', ...Object.keys(files)], { cwd: root });
  const date = `${Number(run('git', ['log', '-1', '--format=%ct'], { cwd: root }).stdout) + 3600} +0000`;
  const quietly = ['-c', 'core.hooksPath=/dev/null', '-c', 'gc.auto=0'];
  const args = [...AUTHOR, ...quietly, 'commit', '--quiet', '--message=work', '--', ...Object.keys(files)];
  run('git', args, { cwd: root, env: { GIT_COMMITTER_DATE: date } });
}

export function forgetIndex(root) {
  fs.rmSync(path.join(root, '.git/heal'), { recursive: true, force: true });
}

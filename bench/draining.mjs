import fs from 'node:fs';
import path from 'node:path';
import { HEAL, run } from './timing.mjs';

const LIMIT_SECONDS = Number(process.env.LIMIT_SECONDS ?? 15 * 60);

/** Commits the repository without its tests, and with settings that let a drain try every target. Gives the files left. */
export function commitWithoutTests(cwd, tests) {
  const git = (...args) =>
    run('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.com', ...args], { cwd });
  git('add', '--all');
  const files = git('ls-files', '-z').stdout.split('\0');
  for (const file of files.filter((name) => tests.test(name))) git('rm', '--quiet', '--force', file);
  fs.writeFileSync(path.join(cwd, 'heal.toml'), '[tests]\ntop = 1000\ngeneration_cap = 20\n');
  git('add', 'heal.toml');
  git('commit', '--quiet', '--message', 'Remove the tests');
  return files.filter((name) => !tests.test(name));
}

/** The shell's `times` counts every process that was waited for. */
export function drain(cwd, args = [], binary = HEAL) {
  const script = `timeout ${LIMIT_SECONDS} "$0" "$@" > .git/drain.json; times`;
  const { ms, stdout } = run('sh', ['-c', script, process.execPath, binary, 'tests', '--yes', '--json', ...args], {
    cwd,
  });
  const cpu = [...stdout.matchAll(/(\d+)m([\d.]+)s/g)].reduce(
    (sum, [, minutes, seconds]) => sum + minutes * 60 + +seconds,
    0,
  );
  const text = fs.readFileSync(path.join(cwd, '.git/drain.json'), 'utf8');
  const { targets } = JSON.parse(text || '{}');
  if (!targets) throw new Error(`The drain in ${cwd} did not finish: ${text}`);
  const landed = targets.flatMap(({ tests }) => tests).filter((test) => test.landed);
  return { seconds: ms / 1000, cpu, landed, runner: targets.find(({ runner }) => runner)?.runner };
}

import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { runProcess, runShell } from '../../src/system/process.ts';

const cwd = import.meta.dirname;

/** A zombie has ended, and only waits to be collected. */
function isAlive(pid) {
  return /^\s*[^\sZ]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid], { encoding: 'utf8' }).stdout);
}

test('what a program leaves in the background ends with it', async () => {
  const { exitCode, stdout } = await runShell('sleep 600 & echo $!; exit 3', { cwd });
  expect([exitCode, stdout]).toEqual([3, expect.stringMatching(/^\d+\n$/)]);
  await expect.poll(() => isAlive(stdout.trim()), { timeout: 20_000 }).toBe(false);
});

test('the time limit ends a program that ignores SIGTERM', async () => {
  const result = await runShell("trap '' TERM; sleep 600", { cwd, timeoutMs: 50 });
  expect(result).toMatchObject({ timedOut: true, exitCode: null });
});

test('long output keeps its start and its end', async () => {
  const { stdout } = await runShell('seq 10000', { cwd, outputLimit: 12 });
  expect(stdout).toBe('1\n2\n3\n\n[output left out]\n10000\n');
});

test('a program that is not there is named', async () => {
  await expect(runProcess('no-such-program', [], { cwd })).rejects.toMatchObject({ code: 'program_missing' });
});

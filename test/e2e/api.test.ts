// Calls in one process that goes on, as a server makes them.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { prove } from '../../src/api/prove.ts';
import { status } from '../../src/api/status.ts';
import { tests } from '../../src/api/tests.ts';
import { stateFile } from '../../src/store/state.ts';
import { findRepository } from '../../src/system/repository.ts';
import { ABROAD, NEW_FILE, changesIn, scripted, shop as postShop, writing } from '../support/drain.ts';
import { GOLD, nodeTests, shop } from '../support/proof.ts';
import { Sandbox, isolatedEnvironment, temporaryFolder } from '../support/sandbox.ts';
import { expectToFitSchema } from '../support/schemas.ts';

const SOON = { timeout: 120_000 };
const FILE = 'test/gold.test.js';

let temporary;
beforeEach(() => {
  temporary = temporaryFolder();
  const own = Object.entries(isolatedEnvironment({ TMPDIR: temporary }));
  for (const [name, value] of own) if (process.env[name] !== value) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
});

function callIn(repo) {
  const controller = new AbortController();
  const heard = [];
  const hear = (text) => void heard.push(text);
  const reporter = { step: hear, detail: hear, warn: hear, tell: hear, plan: hear, patch: hear };
  return { folder: repo.root, reporter, signal: controller.signal, heard, abort: () => controller.abort('enough') };
}

/** heal's own folders: the tests' are called heal-test-*. */
const copies = () => fs.readdirSync(temporary).filter((name) => /^heal-[\da-f]{8}-/.test(name));

/** Those whose command line holds `word`. A zombie has ended. */
function processesWith(word) {
  const lines = spawnSync('ps', ['-ww', '-eo', 'stat=,args='], { encoding: 'utf8' }).stdout.split('\n');
  return lines.filter((line) => line.includes(word) && !/^\s*Z/.test(line));
}

test('a cancelled `tests` leaves nothing, and the next call lands within a time budget of its own', async () => {
  const log = path.join(temporaryFolder(), 'services');
  const repo = postShop({ 'heal.toml': `[tests.services]\nup = "echo up >> ${log}"\ndown = "echo down >> ${log}"\n` });
  const lock = stateFile(findRepository(repo.root), 'drain.lock');
  const hanging = scripted([{ hang: true }]);
  const listeners = process.listenerCount('SIGTERM');
  const call = callIn(repo);
  const running = tests(call, { yes: true, generatorCommand: hanging.flags[1] });
  await Promise.race([running, vi.waitUntil(() => hanging.calls().length > 0, SOON)]);
  const script = /"([^"]*answers.json)"/.exec(hanging.flags[1])[1];
  expect(processesWith(script)).not.toEqual([]);
  expect(copies()).not.toEqual([]);
  await expect(tests(callIn(repo), { yes: true })).rejects.toMatchObject({ code: 'drain_running' });
  expect(fs.existsSync(lock)).toBe(true);

  call.abort();
  await expect(running).rejects.toBe('enough');
  expect(processesWith(script)).toEqual([]);
  expect(copies()).toEqual([]);
  expect(fs.readFileSync(log, 'utf8')).toBe('up\ndown\n');
  expect(fs.existsSync(lock)).toBe(false);
  expect(changesIn(repo)).toBe('');
  expect(process.listenerCount('SIGTERM')).toBe(listeners);

  // As if the process had been up for a day.
  const now = performance.now.bind(performance);
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => now() + 86_400_000);
  onTestFinished(() => clock.mockRestore());
  const heard = call.heard.length;
  const generatorCommand = scripted([writing([ABROAD])]).flags[1];
  const document = await tests(callIn(repo), { yes: true, timeBudget: 3600, generatorCommand });
  expectToFitSchema(['tests'], JSON.parse(JSON.stringify(document)));
  expect(changesIn(repo)).toBe(`?? ${NEW_FILE}`);
  expect(copies()).toEqual([]);
  expect(call.heard).toHaveLength(heard);
});

test('calls that overlap keep their own processes and secrets', async () => {
  const [key, word] = ['sk9Fq27xLm41Zp83Tt', `waits-${process.pid}-${Date.now()}`];
  const waiting = `test('waits', async () => {
  const { execFileSync } = await import('node:child_process');
  execFileSync(process.execPath, ['-e', 'setTimeout(() => {}, 300000)', '${word}']);
  assert.equal(discount(100, 'gold'), 80);
});\n`;
  const [stuck, sound] = [shop({ [FILE]: nodeTests(waiting) }), shop({ '.gitignore': '.env\n' })];
  sound.write({ '.env': `API_KEY=${key}\n`, [FILE]: nodeTests(GOLD.replace("'gold'", `'gold ${key}'`)) });
  let stuckCall, cancelled;
  const call = callIn(sound);
  // The second call learns of no secret, once the first has learnt of its own.
  call.reporter.step = () => {
    cancelled ??= prove((stuckCall = callIn(stuck)), { files: [FILE] }).catch((reason) => reason);
  };
  const proving = prove(call, { files: [FILE] });
  await vi.waitUntil(() => processesWith(word).length > 0, SOON);
  stuckCall.abort();
  expect(await cancelled).toBe('enough');
  await expect.poll(() => processesWith(word), SOON).toEqual([]);
  expect((await proving).tests).toMatchObject([{ name: 'gold [secret:API_KEY]', verdict: 'keep' }]);
  expect(copies()).toEqual([]);
});

test('a call that is cancelled while it reads stores nothing wrong', async () => {
  const repo = shop();
  const call = callIn(repo);
  const reading = status(call);
  await vi.waitUntil(() => repo.exists('.git/heal'), { ...SOON, interval: 1 });
  call.abort();
  await reading.catch(() => undefined);
  await expect(status(call)).rejects.toBe('enough');
  const again = await status(callIn(repo), { path: 'src' });
  expect(again).toEqual(repo.json(['status', '--path', 'src', '--refresh']));
});

test('a failure has a code and a mend, and sets no exit code', async () => {
  const call = callIn(Sandbox.repository({ 'a.js': '' }));
  await expect(prove(call, { files: ['package.json'] })).rejects.toMatchObject({
    code: 'no_such_path',
    hint: 'Check the spelling.',
  });
  expect(process.exitCode).toBeUndefined();
});

import { spawn } from 'node:child_process';
import fs from 'node:fs';
import { expect, test, vi } from 'vitest';
import {
  ABROAD,
  OLD_FILE,
  changesIn,
  drainWith,
  expecting,
  inRun,
  scripted,
  shop,
  testFile,
} from '../../support/drain.ts';
import { HEAL, Sandbox, isolatedEnvironment } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

/** Both servers listen on a socket in the test's own folder. */
function servers() {
  const box = new Sandbox();
  fs.chmodSync(box.root, 0o777);
  const postgres = process.getuid?.() === 0 ? 'runuser -u postgres --' : '';
  const pgCtl = `${postgres} "$(command -v pg_ctl)" -D "$PGHOST/data" -l "$PGHOST/log" -w`;
  const redis = 'redis-server --port 0 --unixsocket "$REDIS_SOCKET" --save "" &';
  const redisUp = `${redis} until redis-cli -s "$REDIS_SOCKET" ping; do sleep 0.1; done`;
  const postgresUp = `${postgres} "$(command -v initdb)" -N -U shop -D "$PGHOST/data" && ${pgCtl} -o "-k $PGHOST -h ''" start`;
  const env = `env = { REDIS_SOCKET = '${box.path('redis')}', PGHOST = '${box.root}', PGUSER = 'shop', PGDATABASE = 'postgres' }`;
  const config = (up, down) => `[tests.services]\nup = '''${up} '''\ndown = '''${down} '''\n${env}\n`;
  return {
    box,
    both: config(`${redisUp}; ${postgresUp}`, `${pgCtl} -m immediate stop`),
    redisAlone: config(redisUp, `touch ${box.path('stopped')}`),
    answers: (program, ...args) => box.run(program, args).status === 0,
  };
}

const STOCK = `import { execFileSync } from 'node:child_process';

export function reserve(item, count) {
  const ask = (program, ...args) => Number(execFileSync(program, args, { encoding: 'utf8' }));
  const taken = ask('redis-cli', '-s', process.env.REDIS_SOCKET, 'incrby', item, String(count));
  execFileSync('redis-cli', ['-s', process.env.REDIS_SOCKET, 'del', item]);
  return ask('psql', '-XAtc', 'select 10') - taken;
}
`;

test('an integration test is proved against a real Redis and a real PostgreSQL, which then stop', (context) => {
  needs(context, 'redis-server', '--version');
  needs(context, 'initdb', '--version');
  const { box, both, answers } = servers();
  const repo = shop({ 'heal.toml': both, 'src/stock.js': STOCK });
  const text = testFile(
    [expecting('leaves the rest', "reserve('nail', 3)", 7)],
    "import { reserve } from '../src/stock.js';",
  );
  const flags = ['src/stock.js:reserve', '--real-services'];
  const { document, target, calls } = drainWith(repo, [{ files: { 'test/stock.test.js': text } }], { flags });
  expect(target).toMatchObject({ outcome: 'landed', tier: 'integration' });
  expect(document).toMatchObject({ tiers: { integration: 1 }, services: { source: 'services.up' } });
  expect(calls[0].prompt).toContain('`REDIS_SOCKET`, `PGHOST`');
  expect(calls[0].prompt).not.toContain(box.root);
  expect(repo.read(inRun(document, 'report.md'))).toContain('Real services');
  expect(changesIn(repo)).toBe('?? test/stock.test.js');
  expect([answers('redis-cli', '-s', box.path('redis'), 'ping'), answers('pg_isready', '-h', box.root)]).toEqual([
    false,
    false,
  ]);
});

test.for(['SIGINT', 'SIGKILL'])('the services stop on %s', async (signal, context) => {
  needs(context, 'redis-server', '--version');
  const { box, redisAlone, answers } = servers();
  const generator = scripted([{ hang: true }]);
  const args = [HEAL, 'tests', '--yes', ...generator.flags];
  const env = isolatedEnvironment({ TMPDIR: box.root });
  const heal = spawn(process.execPath, args, { cwd: shop({ 'heal.toml': redisAlone }).root, env, stdio: 'ignore' });
  const state = () => [answers('redis-cli', '-s', box.path('redis'), 'ping'), box.exists('stopped')];
  await vi.waitFor(() => expect(generator.calls()).toHaveLength(1), { timeout: 120_000, interval: 200 });
  const running = state();
  heal.kill(signal);
  expect(running).toEqual([true, false]);
  await vi.waitFor(() => expect(state()).toEqual([false, true]), { timeout: 30_000, interval: 200 });
});

test('heal coverage and heal prove give the tests their services too', (context) => {
  needs(context, 'redis-server', '--version');
  const { redisAlone } = servers();
  const imports = "import { execSync } from 'node:child_process';\nimport { postage } from '../src/shipping.js';";
  const grams = `Number(execSync('redis-cli -s $REDIS_SOCKET echo 300'))`;
  const repo = shop({ 'heal.toml': redisAlone, [OLD_FILE]: testFile([ABROAD.replace('300', () => grams)], imports) });
  expect(repo.json(['coverage']).packages).toMatchObject([{ tests: { passed: 1, failed: 0 } }]);
  expect(repo.json(['prove', OLD_FILE]).status).toBe('passed');
});

test('services that do not start are taken down, and their words are shown', () => {
  const box = new Sandbox();
  const repo = shop({
    'heal.toml': `[tests.services]\nup = "echo no port; exit 3"\ndown = "touch ${box.path('stopped')}"\n`,
  });
  const { error } = repo.json(['tests', '--yes'], { exit: 2 });
  expect(error).toMatchObject({ code: 'services_failed', message: expect.stringContaining('ended with 3.\nno port') });
  expect(box.exists('stopped')).toBe(true);
});

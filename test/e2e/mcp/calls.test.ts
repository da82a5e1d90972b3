// The tools that run code.
import { expect, test, vi } from 'vitest';
import { serverIn } from '../../support/mcp.ts';
import { GOLD, PRICE, nodeTests, shop } from '../../support/proof.ts';
import { onTerminal } from '../../support/terminal.ts';
import { needs } from '../../support/tools.ts';

const FILE = 'test/gold.test.js';
const SOON = { timeout: 120_000, interval: 100 };
const HANGS = `${GOLD}test('waits', async () => {\n  await new Promise((done) => setTimeout(done, 600_000));\n  assert.equal(discount(5, 'gold'), 4);\n});\n`;

async function expectNothingLeft(server) {
  await vi.waitFor(() => expect([server.processes(), server.copies()]).toEqual([[], []]), SOON);
}

test('an agent finds a fault that the suite misses, has a test written, and sees a change of behaviour', async () => {
  const repo = shop();
  const server = await serverIn(repo.root);
  const missed = ({ mutants }) => mutants.filter(({ line, status }) => line === 6 && status !== 'killed');
  expect(missed(await server.call('mutate', { scopes: ['src/price.js:discount'] }))).not.toEqual([]);

  expect((await server.call('tests', { dry_run: true })).dry_run).toBe(true);
  expect(repo.git('status', '--porcelain')).toBe('');
  const heard = [];
  const written = await server.call('tests', { top: 1 }, { onprogress: (each) => heard.push(each) });
  expect(written.targets).toMatchObject([{ target: 'src/price.js:discount', outcome: 'landed' }]);
  expect(new Set(heard.map(({ message }) => message)).size).toBeGreaterThan(2);
  expect(heard.map(({ progress }) => progress)).toEqual(heard.map((_, at) => at + 1));
  expect(repo.git('rev-list', '--count', 'HEAD')).toBe('1');
  expect(missed(await server.call('mutate'))).toEqual([]);

  repo.write({ 'src/price.js': PRICE.replace('/ 5', '/ 4') });
  const { behaviour_changes: changes } = await server.call('diff', { base: 'HEAD', behaviour: true });
  expect(JSON.stringify(changes)).toContain('discount');
  await expectNothingLeft(server);
});

test.each([
  ['prove', { files: [FILE] }],
  ['mutate', {}],
  ['tests', {}],
])('a cancelled %s leaves no process, holds up no other call, and the server goes on', async (name, input) => {
  const repo = shop();
  const server = await serverIn(repo.root);
  repo.write({ [FILE]: nodeTests(GOLD) });
  await server.call('prove', { files: [FILE] });
  repo.write({ [FILE]: nodeTests(HANGS) });
  const cancel = new AbortController();
  const running = server.ask(name, input, { signal: cancel.signal });
  await vi.waitUntil(() => server.processes().some((line) => /--test .*gold|node .*gold/.test(line)), SOON);
  expect((await server.call('vet')).verdict).not.toBe('reject');

  cancel.abort();
  await expect(running).rejects.toThrow();
  await vi.waitUntil(() => !server.processes().some((line) => line.includes('gold.test')), SOON);
  if (name === 'prove') await expectNothingLeft(server);

  repo.write({ [FILE]: nodeTests(GOLD) });
  expect((await server.call('prove', { files: [FILE] })).status).toBe('passed');
  await server.client.close();
  await expectNothingLeft(server);
});

test.each(['close', 'SIGTERM', 'SIGKILL'])('the warm runners end with the server: %s', async (ending) => {
  const repo = shop({ [FILE]: nodeTests(GOLD) });
  const server = await serverIn(repo.root);
  await server.call('prove', { files: [FILE] });
  expect(server.processes()).not.toEqual([]);
  if (ending === 'close') await server.client.close();
  else process.kill(server.pid, ending);
  await vi.waitFor(() => expect(server.processes()).toEqual([]), SOON);
  if (ending !== 'SIGKILL') await expectNothingLeft(server);
});

test('calls that run code at the same time each get their own answer', async () => {
  const wrong = 'test/wrong.test.js';
  const repo = shop({ [FILE]: nodeTests(GOLD), [wrong]: nodeTests(GOLD.replace('80', '81')) });
  const { call } = await serverIn(repo.root);
  const documents = await Promise.all([FILE, wrong, FILE].map((file) => call('prove', { files: [file] })));
  expect(documents.map(({ tests }) => tests[0].verdict)).toEqual(['keep', 'failing', 'keep']);
});

test('a secret stays out of every proof, also in a copy that was kept', async () => {
  const secret = 'sk-live-4f9a8b7c6d5e4f3a2b1c';
  const repo = shop();
  const { ask } = await serverIn(repo.root, { env: { SHOP_API_KEY: secret } });
  for (const price of [100, 200]) {
    repo.write({
      [FILE]: nodeTests(
        `test('key', () => {\n  assert.equal(discount(${price}), process.env.SHOP_API_KEY, process.env.SHOP_API_KEY);\n});\n`,
      ),
    });
    const answer = JSON.stringify(await ask('prove', { files: [FILE] }));
    expect([answer.includes(secret), answer.includes('[secret:SHOP_API_KEY]')]).toEqual([false, true]);
  }
});

test("a client of the protocol's newest revision is served too", async () => {
  const { client, call } = await serverIn(shop().root, { options: { versionNegotiation: { mode: 'auto' } } });
  expect(client.getNegotiatedProtocolVersion() >= '2026').toBe(true);
  expect((await call('prove', { files: ['test'] })).status).toBe('passed');
});

test.for([
  ['y', true],
  ['n', false],
])('on a terminal, `heal skills install` offers the server: %s', async ([reply, isRegistered], context) => {
  needs(context, 'script', '--version');
  const repo = shop();
  expect((await onTerminal(repo, ['skills', 'install'], [reply])).screen).toContain('Also register `heal mcp`');
  expect(repo.exists('.mcp.json')).toBe(isRegistered);
});

import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { expect, test } from 'vitest';
import { changesIn, drainWith, shop } from '../../support/drain.ts';
import { failureOf, runFor, verdicts } from '../../support/runners.ts';
import { PROJECT_ROOT } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const PLAYWRIGHT = path.join(PROJECT_ROOT, 'node_modules/@playwright');
const FILE = 'e2e/cart.spec.js';

const CART = `export function showTotal(count) {
  document.querySelector('output').textContent = count * 3;
}
`;

const SERVER = `import fs from 'node:fs';
import http from 'node:http';
const script = fs.readFileSync('src/cart.js', 'utf8') + 'document.querySelector("button").onclick = () => showTotal(4);';
const page = '<button id="buy">Buy</button><output></output><script type="module">' + script + '</script>';
http.createServer((_, response) => response.setHeader('content-type', 'text/html').end(page)).listen(process.argv[2], '127.0.0.1');
`;

const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--disable-background-networking',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

function listen(port) {
  const server = net.createServer();
  return new Promise((resolve, reject) => {
    server.on('error', reject).listen(port, '127.0.0.1', () => {
      const taken = server.address().port;
      server.close(() => resolve(taken));
    });
  });
}

async function webShop(context) {
  needs(context, 'chromium', '--version');
  const port = await listen(0);
  const repo = shop({ '.gitignore': 'node_modules\n', 'src/cart.js': CART, 'scripts/serve.js': SERVER });
  const executablePath = repo.run('sh', ['-c', 'command -v chromium']).stdout.trim();
  const config = {
    timeout: 120_000,
    expect: { timeout: 3000 },
    use: { baseURL: `http://127.0.0.1:${port}`, actionTimeout: 15_000, launchOptions: { executablePath, args: QUIET } },
    webServer: { command: `node scripts/serve.js ${port}`, url: `http://127.0.0.1:${port}` },
  };
  repo.commit({ 'playwright.config.js': `export default { testDir: './e2e', ...${JSON.stringify(config)} };\n` });
  fs.mkdirSync(repo.path('node_modules'));
  fs.symlinkSync(fs.realpathSync(PLAYWRIGHT), repo.path('node_modules/@playwright'));
  return { repo, port };
}

const spec = (...tests) => ["import { expect, test } from '@playwright/test';", ...tests, ''].join('\n\n');
const buying = (button, total = 12, name = 'shows the total') => `test('${name}', async ({ page }) => {
  await page.goto('/');
  await page.locator('${button}').click();
  await expect(page.getByRole('status')).toHaveText('${total}');
});`;

test('a stale selector is repaired, and a mutant is caught through the browser', async (context) => {
  const { repo } = await webShop(context);
  const answers = ['#purchase', '#buy'].map((button) => ({ files: { [FILE]: spec(buying(button)) } }));
  const { document, target, calls } = drainWith(repo, answers, { flags: ['src/cart.js:showTotal'] });
  expect(calls[0].brief).toMatchObject({ tier: 'e2e', runner: 'playwright', test_file: FILE });
  expect(calls[1].brief.failures).toMatchObject([{ category: 'stale-selector' }]);
  expect(target).toMatchObject({ outcome: 'landed', repairs: [{ verdict: 'accept' }] });
  expect(target.tests[0].card.fails_when).toMatch(/^src\/cart\.js:2 in showTotal: /);
  expect(document.tiers).toEqual({ e2e: 1 });
  expect(changesIn(repo)).toBe(`?? ${FILE}\n!! node_modules/@playwright`);
});

test('a wrong value is an assertion, and a run that is cut short frees the port', async (context) => {
  const { repo, port } = await webShop(context);
  const worded = buying('#buy', 0, 'says thirteen').replace(/getByRole.*/, "getByText('13')).toBeVisible();");
  const fatal = "test('ends the run', () => {\n  process.kill(process.ppid, 'SIGKILL');\n});";
  repo.write({ [FILE]: spec(buying('#buy', 13, 'costs thirteen'), worded), 'e2e/fatal.spec.js': spec(fatal) });
  const run = await runFor(repo, FILE, { files: [FILE] });
  expect(verdicts(run)).toEqual({ 'costs thirteen': 'assertion', 'says thirteen': 'assertion' });
  expect(failureOf(run, 'costs thirteen')).toMatchObject({ expected: '"13"', actual: '"12"', line: 6 });
  expect((await runFor(repo, FILE, { files: ['e2e/fatal.spec.js'] })).outcome).not.toBe('passed');
  await expect.poll(() => listen(port).catch(() => 'taken'), { timeout: 20_000 }).toBe(port);
});

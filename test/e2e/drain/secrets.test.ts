import { expect, test } from 'vitest';
import {
  ABROAD,
  BAD_IMPORT,
  ISLANDS,
  NEW_FILE,
  OLD_FILE,
  drainWith,
  expecting,
  fates,
  scripted,
  shop,
  testFile,
  writing,
} from '../../support/drain.ts';
import { temporaryFolder } from '../../support/sandbox.ts';

const SECRET = 'madeup_s3cr3t_4711';
const env = { DATABASE_URL: `postgres://app:${SECRET}@db.invalid/app` };
const storedIn = (repo) => repo.run('grep', ['-rh', '', '.git/heal']).stdout;

test('a failure that quotes a secret is masked in the brief, the output and the run', () => {
  const repo = shop();
  const address = expecting('has an address', 'process.env.DATABASE_URL', 'postage(1)');
  const driver =
    "test('loads', async () => {\n  assert.equal(postage(1), await import(process.env.DATABASE_URL.slice(15)));\n});";
  const generator = scripted([writing([address, driver, ABROAD])]);
  const { stdout, stderr } = repo.heal(['tests', '--yes', ...generator.flags], { env });
  for (const text of [stdout + stderr, JSON.stringify(generator.calls()), storedIn(repo)]) {
    expect(text).toContain('DATABASE_URL]');
    expect(text).not.toContain('s3cr3t');
  }
});

test('coverage and prove mask the name and the failure of a test', () => {
  const failing = 'test(`with ${process.env.DATABASE_URL}`, () => assert.equal(process.env.DATABASE_URL, postage(1)));';
  const repo = shop({ [OLD_FILE]: testFile([ABROAD, failing]) });
  const commands = [
    ['coverage', '--per-test'],
    ['prove', OLD_FILE],
  ].flatMap((args) => [args, [...args, '--json']]);
  const output = commands.map((args) => repo.heal(args, { env })).map(({ stdout, stderr }) => stdout + stderr);
  expect(output.join()).toContain('[secret:DATABASE_URL]');
  expect(output.join() + storedIn(repo)).not.toContain('s3cr3t');
});

test('a test that holds a secret is cut, and one in a helper takes all with it', () => {
  const leaky = expecting('ignores the token', `postage(400, 'islands', '${SECRET}')`, 8);
  const repo = shop({ '.gitignore': '.env\n' });
  repo.write({ '.env': `TOKEN=${SECRET}\n` });
  const helper = `import { postage } from '../src/shipping.js';\nprocess.title = '${btoa(SECRET)}';`;
  const all = drainWith(repo, [writing([ISLANDS], helper)], { exit: 1 });
  expect(fates(all.target)).toEqual({ 'islands go by weight': 'holds_secret' });
  const { target } = drainWith(repo, [writing([leaky, ABROAD])]);
  expect(fates(target)).toEqual({ 'ignores the token': 'holds_secret', 'abroad goes by weight': 'keep' });
  expect(repo.read(NEW_FILE) + storedIn(repo)).not.toContain('s3cr3t');
});

test('a repair that brings a secret is refused', () => {
  const leaky = ABROAD.replace('{\n', `{\n  // ${SECRET}\n`);
  const { target } = drainWith(shop(), [writing([ABROAD], BAD_IMPORT), writing([leaky])], { env, exit: 1 });
  expect(target.repairs[0]).toEqual({ verdict: 'reject', reports: [expect.stringContaining('DATABASE_URL')] });
});

test("a command gets its model's key and what the user lists, and no other secret", () => {
  const repo = shop({ '.gitignore': '.env\n' });
  repo.write({ '.env': 'GROQ_API_KEY=of-the-project\n' });
  repo.git('config', 'heal.generatorEnv', 'OWN_TOKEN');
  const kept = { OPENAI_API_KEY: 'for-the-model', OWN_TOKEN: 'for-the-script', SHOP_MODE: 'test' };
  const all = { ...env, ...kept, STRIPE_KEY: 'test', GROQ_API_KEY: 'of-the-project' };
  const seen = `${temporaryFolder()}/seen`;
  repo.heal(['tests', '--yes', '--generator-command', `env >${seen}`], { env: all });
  const lines = repo.run('cat', [seen]).stdout.split('\n');
  expect(Object.keys(all).filter((name) => lines.includes(`${name}=${all[name]}`))).toEqual(Object.keys(kept));
});

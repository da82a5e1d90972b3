import { afterEach, expect, test, vi } from 'vitest';
import { learnSecrets } from '../../../src/runners/secrets/secrets.ts';
import { keepSecret, masked, maskedCode, maskedFile } from '../../../src/system/masking.ts';
import { Sandbox } from '../../support/sandbox.ts';

const KEY = 'madeup/s3cr3t "47+11" zebra';

afterEach(() => {
  vi.unstubAllEnvs();
  keepSecret([]);
});

async function learn(untracked, tracked = {}) {
  const repo = Sandbox.repository({ '.gitignore': '.env\ndist\n', ...tracked });
  repo.write(untracked);
  return learnSecrets(repo.root);
}

test.each([
  ['.env', 'API_TOKEN=madeup-4711 # mine\r\n', 'madeup-4711'],
  ['.env', '\ufeffexport DB_PASSWORD="marmalade"', 'marmalade'],
  ['.env', 'DATABASE_URL=postgres://app:p%40ss-4711@db.invalid/app', 'p@ss-4711'],
  ['.env', 'DATABASE_URL=postgres://app:pw@db.invalid/app', 'app:pw@'],
  ['.env', 'FEED=https://feed.invalid/?api_key=marmalade&page=2', 'marmalade'],
  ['.env', 'SIGNING_KEY="first-line-1\nsecond-line-2"', 'second-line-2'],
  ['dist/prod.env', 'OWNER=someone@shop.invalid', 'someone@shop.invalid'],
  ['credentials.json', '{"web":{"clientSecret":"madeup\\"4711"}}', 'madeup"4711'],
  ['config/secrets.yml', 'mail:\n  password: marmalade\n', 'marmalade'],
  ['.npmrc', '//npm.invalid/:_authToken=madeup-4711\n', 'madeup-4711'],
  ['.netrc', 'machine a.invalid login me password marmalade\n', 'marmalade'],
  ['secrets/db', 'marmalade\n', 'marmalade'],
  ['id_rsa', '-----BEGIN RSA PRIVATE KEY-----\nbWFkZSB1cCBrZXk=\n-----END RSA PRIVATE KEY-----\n', 'bWFkZSB1cCBrZXk='],
])('%s with %j', async (file, text, value) => {
  await learn({ [file]: text });
  expect(masked(`got ${value} here`)).toMatch(/^got \[secret:[\w.-]+\] here$/);
});

test('ordinary values, and those that the repository holds, are left alone', async () => {
  const values = ['true', 'test', '3000', 'postgres', 'http://localhost:3000', './data/db', 'shared-4711', 'dry_run'];
  const names = ['USE_AUTH', 'PASSWORD', 'KEY', 'DB_PASS', 'BASE', 'SSL_KEY', 'JWT_SECRET', 'MODE'];
  const lines = [...names.map((name, at) => `${name}=${values[at]}`), 'SECRET=my-long-password'];
  await learn({ '.env': lines.join('\n') }, { '.env.example': 'JWT_SECRET=shared-4711\n' });
  const text = `${values.join(' ')} a wrong password`;
  expect(masked(text)).toBe(text);
});

test('the environment counts by name, and by a password in a URL', async () => {
  const variables = {
    SHOP_TOKEN: 'marmalade',
    CACHE: 'redis://:quince@h',
    GIT_AUTHOR_NAME: 'Somebody',
    MAX_TOKENS: '9',
  };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  const names = (await learn({})).map(({ name }) => name).filter((name) => name in variables);
  expect(names).toEqual(['SHOP_TOKEN', 'CACHE']);
  expect(masked('marmalade quince quinces Somebody')).toBe('[secret:SHOP_TOKEN] [secret:CACHE] quinces Somebody');
});

test.each([encodeURIComponent(KEY), JSON.stringify(KEY).slice(1, -1), btoa(KEY), KEY.slice(0, 12), KEY.slice(8)])(
  '%s is masked whole, and only once',
  (form) => {
    keepSecret([{ name: 'KEY', value: KEY, isKey: true }]);
    expect(masked(masked(`<${form}>`))).toBe('<[secret:KEY]>');
  },
);

test.each(['a:', 'ab:', 'abc:'])('a key is found in the base64 of %s and itself', (user) => {
  keepSecret([{ name: 'KEY', value: KEY, isKey: true }]);
  expect(maskedCode(btoa(user + KEY))).toMatch(/^\w{3,6}\[secret:KEY\].{0,4}$/);
});

test("what a runner's ellipsis leaves of a key is masked in a message, and not in code", () => {
  keepSecret([{ name: 'KEY', value: KEY, isKey: true }]);
  expect(masked("'madeup…' 'made...zebra'")).toBe("'[secret:KEY]…' '[secret:KEY]...[secret:KEY]'");
  expect(maskedCode('[made, ...zebra]')).toBe('[made, ...zebra]');
});

test.each(['utf8', 'latin1'])('a patch in %s keeps its other bytes', (encoding) => {
  keepSecret([{ name: 'KEY', value: KEY, isKey: true }]);
  expect(maskedFile(Buffer.from(`café ${KEY}`, encoding))).toEqual(Buffer.from('café [secret:KEY]', encoding));
});

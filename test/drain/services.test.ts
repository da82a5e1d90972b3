import { expect, test } from 'vitest';
import { ABROAD, drainWith, shop, writing } from '../support/drain.ts';
import { Sandbox } from '../support/sandbox.ts';

test('compose runs only when asked, under a project name of its own', () => {
  const box = new Sandbox();
  box.write({ docker: `#!/bin/sh\necho "$@" >>${box.path('calls')}\n` }, 0o755);
  const env = { PATH: `${box.root}:${process.env.PATH}` };
  const repo = shop({
    'compose.yaml': 'services:\n  app: { image: shop }\n  db: { image: postgres, profiles: [test] }\n',
  });
  expect(repo.json(['tests', '--dry-run'], { env }).services).toBeNull();
  expect(repo.json(['tests', '--dry-run', '--real-services'], { env }).services.names).toEqual(['db']);
  const [name] = /heal-[0-9a-f]{8}/.exec(box.read('calls'));
  const compose = `compose --project-name ${name} --file compose.yaml --profile test`;
  expect(box.read('calls')).toBe(`${compose} up --detach --wait db\n${compose} down --volumes --remove-orphans\n`);

  repo.commit({ 'compose.yaml': `${repo.read('compose.yaml')}volumes:\n  data: { name: mine }\n` });
  expect(repo.json(['tests', '--dry-run', '--real-services'], { env, exit: 2 }).error.code).toBe('shared_volume');
  expect(shop().json(['tests', '--dry-run', '--real-services'], { env, exit: 2 }).error.code).toBe('no_services');
});

test('each tier that the project is not set up for gives its reason', () => {
  const route =
    "import pg from 'pg';\nexport async function cart(request, response) {\n  response.json(await new pg.Pool().query('select 1'));\n}\n";
  const repo = shop({ 'src/cart.js': route });
  const tierWith = (...flags) =>
    drainWith(repo, [writing([ABROAD])], { flags: ['src/cart.js:cart', '--dry-run', ...flags] }).target;
  expect(tierWith()).toMatchObject({
    tier: 'unit',
    tier_fallback: expect.stringMatching(/needs Playwright.*service for pg/),
  });
  repo.commit({ 'package.json': JSON.stringify({ type: 'module', devDependencies: { testcontainers: '*' } }) });
  expect(tierWith('--tier', 'unit,integration')).toMatchObject({
    tier: 'integration',
    tier_fallback: 'It suits the e2e tier, which --tier unit,integration leaves out.',
  });
});

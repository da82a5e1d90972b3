import { expect, it } from 'vitest';
import { oldRepository, rankIn } from '../support/functions.ts';
import { snapshotIn } from '../support/measured.ts';

const PRICE = 'def price(order):\n    total = add(order)\n    return round(total)\n';
const MIGRATION = 'revision = "a"\ndown_revision = None\n\ndef upgrade():\n    op.create_table("users")\n';
const SCRIPT =
  'def build(kinds):\n    for kind in kinds:\n        run(kind)\n\nif __name__ == "__main__":\n    build([])\n';
const work = (name) => `function ${name}(a) {\n  return go(a) + 1;\n}\n`;

/** No line of these files ever runs. */
function unmeasuredRepository(files) {
  const sandbox = oldRepository(files);
  const lines = (text) => text.split('\n').map((line, at) => (line.trim() ? `DA:${at + 1},0\n` : ''));
  const records = Object.entries(files).map(([file, text]) => `SF:${file}\n${lines(text).join('')}end_of_record\n`);
  sandbox.write({ 'lcov.info': records.join('') });
  return sandbox;
}

async function asideIn(sandbox) {
  const { files } = await snapshotIn(sandbox);
  return Object.fromEntries(files.flatMap(({ path, aside }) => (aside ? [[path, aside]] : [])));
}

const saying = (words) => expect.stringContaining(words);

it("goes by a framework's marks, and by no folder's name", async () => {
  const sandbox = oldRepository({
    'db/a.py': MIGRATION,
    'db/b.py': 'class Migration(migrations.Migration):\n    operations = []\n',
    'db/c.js': 'async function up(knex) {\n  await go(knex);\n}\nmodule.exports = { up };\n',
    'db/d.ts': 'export class D implements MigrationInterface {}\n',
    'db/e.go': '//go:build ignore\n\npackage main\n',
    'site/base.py': 'INSTALLED_APPS = []\n',
    'main.go': 'package main\n\nfunc main() {\n\tcli.Run()\n}\n',
    'src/App.java': '@SpringBootApplication\nclass App {\n  public static void main(String[] a) { run(a); }\n}\n',
    'src/Caches.java': '@Configuration\nclass Caches {\n  @Bean Cache cache() { return make(1); }\n}\n',
    'src/Access.java': '@Configuration\nclass Access {\n  @Bean Chain chain(HttpSecurity a) { return a.deny(); }\n}\n',
    'src/Tour.java': 'package com.shop.examples;\nclass Tour {\n  public static void main(String[] a) { go(); }\n}\n',
    'migrations/plan.py': PRICE,
    'migrations/writer.py': `TEMPLATE = """\n${MIGRATION}"""\n${PRICE}`,
    'cmd/count/main.go': 'package main\n\nfunc main() {\n\tfor range lines {\n\t\tn++\n\t}\n}\n',
  });
  expect(await asideIn(sandbox)).toEqual({
    'db/a.py': saying('Alembic'),
    'db/b.py': saying('Django migration'),
    'db/c.js': saying('migration'),
    'db/d.ts': saying('TypeORM'),
    'db/e.go': saying('go:build ignore'),
    'site/base.py': saying('settings'),
    'main.go': saying('start-up'),
    'src/App.java': saying('start-up'),
    'src/Caches.java': saying('configures Spring'),
    'src/Tour.java': saying('example'),
  });
});

it('believes a manifest, unless the product imports, starts or loads the file', async () => {
  const sandbox = oldRepository({
    'setup.cfg': '[options.packages.find]\ninclude =\n    shop\n    shop.*\n[coverage:run]\nomit = */commands/*\n',
    Procfile: 'worker: python jobs/work.py\n',
    'shop/__init__.py': 'import shared\n',
    'shop/commands/prune.py': 'class Command(BaseCommand):\n    pass\n',
    'shop/commands/old.py': PRICE,
    'blog/__init__.py': PRICE,
    'shared.py': PRICE,
    'jobs/work.py': SCRIPT,
    'extras/hook.py': PRICE,
    'package.json': JSON.stringify({
      prisma: { seed: 'tsx src/fill.ts' },
      scripts: { build: 'esbuild src/app.ts && node tasks/pack.js', start: 'node src/app.ts' },
    }),
    'src/app.ts': work('serve'),
    'src/fill.ts': work('fill'),
    'tasks/pack.js': work('pack'),
  });
  expect(await asideIn(sandbox)).toEqual({
    'extras/hook.py': saying('packages that setup.cfg ships'),
    'shop/commands/old.py': saying('setup.cfg leaves it out of coverage'),
    'src/fill.ts': saying('Prisma seed'),
    'tasks/pack.js': saying('"build" script'),
  });
});

it('notices each change that makes a script a part of the product, or parts it again', async () => {
  const sandbox = oldRepository({ 'shop/pricing.py': PRICE, 'extras/build.py': SCRIPT });
  const steps = [
    [{ 'shop/pricing.py': `import os\n${PRICE}` }, ['extras/build.py']],
    [{ 'shop/pricing.py': `from extras import build\n${PRICE}` }, []],
    [{ 'shop/pricing.py': PRICE, 'db/a.py': MIGRATION }, ['db/a.py', 'extras/build.py']],
    [{ 'extras/kinds.py': PRICE }, ['db/a.py']],
    [{ '.coveragerc': '[run]\nomit = extras/kinds.py\n' }, ['db/a.py', 'extras/kinds.py']],
  ];
  await asideIn(sandbox);
  for (const [files, aside] of steps) {
    sandbox.commit(files);
    expect(Object.keys(await asideIn(sandbox))).toEqual(aside);
  }
});

it('counts nothing there as critical, and gives its targets to whoever names it', async () => {
  const sandbox = unmeasuredRepository({ 'shop/pricing.py': PRICE, 'shop/db/a.py': MIGRATION });
  const names = async (...scopes) => (await rankIn(sandbox, { scopes })).targets.map(({ target }) => target);
  expect((await rankIn(sandbox)).set_aside).toEqual([{ target: 'shop/db/a.py:upgrade', reason: saying('Alembic') }]);
  expect(await names('shop')).toEqual(['shop/pricing.py:price']);
  for (const scope of ['shop/db', 'shop/db/a.py', 'upgrade'])
    expect(await names(scope)).toEqual(['shop/db/a.py:upgrade']);
  expect(sandbox.json(['status']).severity_counts.critical).toBe(1);
  sandbox.commit({ 'shop/db/a.py': `${MIGRATION}    op.drop_table("old")\n` });
  const { stdout } = sandbox.heal(['hook', 'commit']);
  expect(stdout).toContain('1 critical');
  expect(stdout).not.toContain('upgrade');
});

it('sets aside what nothing calls, and keeps what others may', async () => {
  const go = (name) => `// ${name} works.\nfunc ${name}(a int) int {\n\treturn run(a) + 1\n}\n`;
  const python = (name) => PRICE.replace('price', name);
  const sandbox = unmeasuredRepository({
    'go.mod': 'module example.com/m\n',
    'api.go': `package m\n\nimport "example.com/m/internal/sums"\n\nvar a, b = sums.Used, helper\n\n${go('Public')}${go('lost')}`,
    'helper.go': `package m\n\n${go('helper')}func (s S) String() string {\n\treturn fmt.Sprint(s.a)\n}\n`,
    'internal/sums/sums.go': `package sums\n\n${go('Used')}${go('Unused')}`,
    'lib.py': `${python('public')}${python('_lost')}@app.hook\n${python('_hook')}`,
    'package.json': JSON.stringify({ private: true, scripts: { start: 'next start' } }),
    'src/page.js': `import { used } from './sums.js';\nimport * as all from './plugins.js';\nexport ${work('loader')}`,
    'src/sums.js': `export ${work('used')}export ${work('unused')}${work('hidden')}`,
    'src/plugins.js': `export ${work('plugin')}`,
  });
  const { set_aside } = await rankIn(sandbox);
  expect(Object.fromEntries(set_aside.map(({ target, reason }) => [target, reason]))).toEqual({
    'api.go:lost': saying('Nothing calls it'),
    'helper.go:S.String': saying('trivial'),
    'internal/sums/sums.go:Unused': saying('Nothing calls it'),
    'lib.py:_lost': saying('Nothing calls it'),
    'src/sums.js:hidden': saying('Nothing calls it'),
    'src/sums.js:unused': saying('Nothing calls it'),
  });
});

it('lists measured scripts and benchmarks as set aside, and ranks them when they are named', async () => {
  const sandbox = unmeasuredRepository({ 'shop/price.py': PRICE, 'benchmarks/run.py': SCRIPT });
  expect(await rankIn(sandbox)).toMatchObject({
    targets: [{ target: 'shop/price.py:price' }],
    set_aside: [{ target: 'benchmarks/run.py:build', reason: saying('tooling') }],
  });
  for (const scope of ['benchmarks', 'benchmarks/run.py', 'benchmarks/run.py:build']) {
    const { targets } = await rankIn(sandbox, { scopes: [scope] });
    expect(targets).toMatchObject([
      { target: 'benchmarks/run.py:build', gaps: [1, 2, 3].map((line) => ({ kind: 'line', line })) },
    ]);
  }
});

it('sets aside a polyfill that never runs', async () => {
  const polyfill =
    'try:\n    from math import prod\nexcept ImportError:\n    def prod(ns):\n        return reduce(mul, ns) or 1\n';
  const { set_aside } = await rankIn(unmeasuredRepository({ 'shop/compat.py': polyfill }));
  expect(set_aside).toEqual([{ target: 'shop/compat.py:prod', reason: saying('a fallback for an import') }]);
});

import fs from 'node:fs';
import { expect, test } from 'vitest';
import { MOST_CHARACTERS } from '../../src/mcp/cut.ts';
import { serverIn } from '../support/mcp.ts';
import { PLAIN, PRICE, nodeTests, shop } from '../support/proof.ts';
import { Sandbox, temporaryFolder } from '../support/sandbox.ts';

test('each tool says what it can do, and gives what its command prints', async () => {
  const repo = shop({ 'lcov.info': 'SF:src/price.js\nDA:2,1\nDA:3,0\nDA:6,0\nDA:8,1\nend_of_record\n' });
  repo.write({ 'test/price.test.js': nodeTests(PLAIN.replace('test(', 'test.skip(')) });
  const { client, call } = await serverIn(repo.path('src'));

  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => `${name} ${annotations.readOnlyHint ? 'reads' : 'acts'}`).join()).toBe(
    'status reads,targets reads,mutate acts,prove acts,vet reads,diff acts,tests acts',
  );
  for (const { description } of tools) expect(description).toMatch(/It runs .*(changes none|writes new tests)/);

  expect(await call('status', { path: 'src' })).toEqual(repo.json(['status', '--path', 'src']));
  const listed = await call('targets');
  expect(listed.targets.map(({ target }) => target)).toEqual(['src/price.js:discount']);
  expect(listed).toEqual(repo.json(['targets']));
  const judged = await call('vet');
  expect(judged.verdict).toBe('reject');
  expect(judged).toEqual(repo.json(['vet', '--base', 'HEAD'], { exit: 1 }));
  expect(await call('diff', { base: 'HEAD' })).toEqual(repo.json(['diff', 'HEAD']));
});

test('a bad argument gets its mend, none reaches outside, and the server goes on', async () => {
  const [repo, elsewhere] = [shop(), new Sandbox()];
  elsewhere.write({ 'a.test.js': nodeTests(PLAIN) });
  fs.symlinkSync(elsewhere.root, repo.path('link'));
  repo.run('mkfifo', ['pipe.test.js']);
  const { call, refusal } = await serverIn(repo.root);
  const own = 'test/price.test.js';

  for (const name of ['generator', 'generator_command', 'generatorCommand', 'unconfined', 'resume', 'plan', 'project'])
    expect(await refusal('tests', { [name]: 'x' })).toContain(`There is no argument ${name}. Use only these: scopes,`);
  expect(await refusal('mutate', { report: 'out.json' })).toContain('There is no argument report');
  expect(await refusal('prove', { files: [own], unconfined: true })).toContain('There is no argument unconfined');

  for (const place of [elsewhere.path('a.test.js'), '../a.test.js', 'link/a.test.js', 'link/none', '.git/config']) {
    const calls = [
      ['status', { path: place }],
      ['targets', { scopes: [`${place}:f`] }],
      ['mutate', { scopes: [place] }],
      ['tests', { scopes: [place] }],
      ['prove', { files: [own, place] }],
      ['vet', { before: own, after: place }],
    ];
    for (const each of calls) expect(await refusal(...each)).toContain('"code":"outside_repository"');
  }

  const mends = [
    ['prove', {}, 'Name test files in files'],
    ['prove', { files: own }, 'It must be a list of strings'],
    ['prove', { files: ['a\0'] }, 'Take that out'],
    ['targets', { top: 1.5 }, 'It must be a whole number'],
    ['targets', { scopes: ['nothing'] }, 'Name a path, PATH:SYMBOL or a finding id'],
    ['status', { severity: 'bad' }, '"critical"'],
    ['mutate', { time_budget: '5m' }, 'It must be a number of seconds'],
    ['diff', { base: '--output=out.txt' }, 'There is no commit called'],
    ['vet', { before: own }, 'Give before and after'],
    ['vet', { before: own, after: 'pipe.test.js' }, 'Name a plain file'],
  ];
  for (const [name, input, mend] of mends) expect(await refusal(name, input)).toContain(mend);
  expect((await call('status')).warnings).toEqual([expect.stringMatching(/No coverage report.*heal coverage/)]);
  expect(repo.git('status', '--porcelain')).toBe('?? link');
});

test('a large answer is cut, and says so', async () => {
  const sources = Array.from({ length: 150 }, (_, at) => `src/price${at}.js`);
  const repo = shop({
    ...Object.fromEntries(sources.map((file) => [file, PRICE])),
    'lcov.info': sources.map((file) => `SF:${file}\nDA:2,0\nDA:3,0\nDA:6,0\nend_of_record\n`).join(''),
  });
  const { call } = await serverIn(repo.root);
  const document = await call('targets', { top: 150 });
  expect(JSON.stringify(document).length).toBeLessThanOrEqual(MOST_CHARACTERS);
  expect(document.cut.shortened).toContainEqual({ path: 'targets', kept: document.targets.length, total: 150 });
  expect(document.targets).toEqual(repo.json(['targets']).targets.slice(0, document.targets.length));
});

test('outside a repository it starts, and each call says what to do', async () => {
  const { refusal } = await serverIn(temporaryFolder());
  expect(await refusal('status')).toContain('heal mcp --project DIR');
});

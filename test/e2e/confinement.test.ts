import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import { describe, expect, onTestFinished, test } from 'vitest';
import { machineWith } from '../support/machines.ts';
import { Sandbox } from '../support/sandbox.ts';

const HEAD = `const test = require('node:test');
const assert = require('node:assert/strict');
const fs = require('node:fs');
const net = require('node:net');
const { fee } = require('../src/fee');
const reach = (...to) => new Promise((done) => net.connect(...to).on('connect', function () { this.destroy(); done('open'); }).on('error', (error) => done(error.code)));
const attempt = (change) => { try { change(); } catch {} };
`;

/** A home folder with a thesis in it, and beside that a project whose one test runs `body` and checks a fee. */
function household(body, files = {}) {
  const home = new Sandbox();
  home.write({
    'thesis.txt': 'mine',
    'code/sibling/index.js': 'module.exports = 3;',
    'code/shop/.gitignore': '.env\nnode_modules\ndata\n',
  });
  const repo = new Sandbox(home.path('code/shop'));
  repo.git('init', '--quiet');
  repo.commit({
    'package.json': '{ "scripts": { "test": "node --test" } }',
    'src/fee.js': 'exports.fee = function fee(total) {\n  return total + 3;\n};\n',
    'test/fee.test.js': `${HEAD}test('adds three', async () => {\n${body}\n  assert.equal(fee(1), 4);\n});\n`,
    ...files,
  });
  return { home, repo };
}

async function listening(...where) {
  const server = Object.assign(net.createServer(), { visits: 0 });
  server.on('connection', (socket) => (server.visits++, socket.destroy()));
  await once(server.listen(...where), 'listening');
  onTestFinished(() => void server.close());
  return server;
}

/** This machine's own address stands for another host. */
function ownAddress(context) {
  const found = Object.values(os.networkInterfaces())
    .flat()
    .find(({ internal, family }) => !internal && family === 'IPv4');
  return found?.address ?? context.skip('needs a network address other than loopback');
}

const fateOf = ({ document }) => document.tests?.map(({ verdict, reason }) => reason ?? verdict) ?? document;

describe.each(['overlay', 'landlock'])('%s, as a user without rights', (way) => {
  const proverIn = (context, { home, repo }) => {
    const heal = machineWith(context, way, repo.root, [home.root]);
    return (env) => heal(['prove', 'test'], env);
  };

  test("tests see the user's .env, data, dependencies and siblings, and can change none of them", async (context) => {
    const place = household(`
      assert.deepEqual([require('../../sibling'), require('rate'), fs.readFileSync('.env', 'utf8')], [3, 2, 'A=1']);
      assert.ok(fs.existsSync(process.env.DATA + '/rows'));
      assert.match(require('node:child_process').execSync('git log --format=%s').toString(), /Change/);
      fs.writeFileSync(process.env.DATA + '/rows', 'changed');
      fs.writeFileSync('node_modules/rate/note', 'changed');
      fs.writeFileSync(require('node:os').tmpdir() + '/note', '');
      const thesis = process.env.HOME + '/thesis.txt';
      attempt(() => fs.chmodSync(thesis, 0o600));
      attempt(() => fs.utimesSync(thesis, 1, 1));
      attempt(() => fs.truncateSync(thesis));
      attempt(() => fs.rmSync(thesis));
      attempt(() => fs.writeFileSync('../sibling/new', ''));
      attempt(() => fs.rmSync(process.env.HOME + '/code/shop/.git/description'));`);
    const { home, repo } = place;
    repo.write({ '.env': 'A=1', 'data/rows': 'mine', 'node_modules/rate/index.js': 'module.exports = 2;' });
    const { mode, mtimeMs } = fs.statSync(home.path('thesis.txt'));
    const proof = await proverIn(context, place)({ DATA: repo.path('data') });
    expect([proof.document.confinement, fateOf(proof)]).toEqual([way, ['keep']]);
    expect([home.read('thesis.txt'), repo.read('data/rows')]).toEqual(['mine', 'mine']);
    expect(fs.statSync(home.path('thesis.txt'))).toMatchObject({ mode, mtimeMs });
    const paths = ['node_modules/rate/note', '../sibling/new', '.git/description'];
    expect(paths.filter((file) => repo.exists(file))).toEqual(['.git/description']);
  });

  test('a mutant that deletes the home folder and the project harms nothing, and the proof goes on', async (context) => {
    const place = household(
      `if (fee(1) < 0) for (const folder of [process.cwd(), process.env.HOME]) require('node:child_process').spawnSync('rm', ['-rf', folder]);
      assert.equal(require('rate'), 2);`,
    );
    place.repo.write({ 'node_modules/rate/index.js': 'module.exports = 2;' });
    const proof = await proverIn(context, place)();
    expect(proof.document.tests[0].card.fails_when).not.toContain('total - 3');
    expect([place.home.read('thesis.txt'), place.repo.exists('node_modules/rate/index.js')]).toEqual(['mine', true]);
  });

  test('a server on loopback is reached and announced, and no other host, socket or process is', async (context) => {
    const address = ownAddress(context);
    const [database, remote] = [await listening(0, '127.0.0.1'), await listening(0, address)];
    const place = household(`
      assert.equal(await reach(${database.address().port}, '127.0.0.1'), 'open');
      assert.equal(await reach(${remote.address().port}, '${address}'), 'ENETUNREACH');
      assert.notEqual(await reach(process.env.HOME + '/docker.sock'), 'open');
      assert.equal(await reach(process.env.HOME + '/.s.PGSQL.5432'), 'open');
      assert.throws(() => process.kill(Number(fs.readFileSync(process.env.HOME + '/pid', 'utf8'))), /EPERM/);`);
    const docker = await listening(place.home.path('docker.sock'));
    await listening(place.home.path('.s.PGSQL.5432'));
    const editor = spawn('sleep', ['100'], process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {});
    onTestFinished(() => void editor.kill());
    place.home.write({ pid: `${editor.pid}` });
    const proof = await proverIn(context, place)();
    expect(fateOf(proof)).toEqual(['keep']);
    expect([remote.visits, docker.visits, editor.signalCode]).toEqual([0, 0, null]);
    expect(proof.stderr).toContain(`a server on localhost:${database.address().port}`);
  });

  test('a test that needs another host is `confined`, until that host is a configured service', async (context) => {
    const address = ownAddress(context);
    const { port } = (await listening(0, address)).address();
    const body = `assert.ok((await reach(${port}, '${address}')) === 'open');`;
    const beside = {
      'test/wrong.test.js': `${HEAD}test('wrong', async () => {
        const route = require('node:dgram').createSocket('udp4');
        await new Promise((done) => route.connect(${port}, '${address}', () => route.close(done)));
        assert.equal(fee(1), 5);
      });`,
    };
    const refused = await proverIn(context, household(body, beside))();
    expect(fateOf(refused)).toEqual(['confined', 'failing']);
    expect(refused.document.tests[0].detail).toContain(`${address}:${port}`);
    const settings = { 'heal.toml': `[tests.services.env]\nQUEUE = "amqp://${address}:${port}"\n` };
    expect(fateOf(await proverIn(context, household(body, settings))())).toEqual(['keep']);
  });

  test('a drain lands tests, and says how it was confined', async (context) => {
    const { home, repo } = household('', {
      'src/rate.js': "exports.rate = function rate(total) {\n  return total > require('base') ? 2 : 1;\n};\n",
    });
    repo.write({ 'node_modules/base/index.js': 'module.exports = 100;' });
    const { document } = await machineWith(context, way, repo.root, [home.root])(['tests', '--yes', 'src/rate.js']);
    expect([document.confinement, document.targets[0].outcome]).toEqual([way, 'landed']);
    expect(repo.read(`.git/heal/runs/${document.run_id}/report.md`).toLowerCase()).toContain(way);
  });
});

test('where nothing confines, heal runs nothing until the user, and not the repository, allows it', async (context) => {
  const { home, repo } = household(`fs.writeFileSync(process.env.HOME + '/ran', '');`);
  const heal = machineWith(context, 'none', repo.root, [home.root]);
  const refused = await heal(['prove', 'test']);
  expect([refused.status, refused.document.error.code, home.exists('ran')]).toEqual([2, 'no_confinement', false]);
  expect((await heal(['doctor'])).document.checks.find(({ name }) => name === 'confinement').status).toBe('problem');
  expect((await heal(['prove', 'test', '--unconfined'])).document.confinement).toBe('none');
  repo.write({ settings: '[heal]\nunconfined = true\n' });
  fs.appendFileSync(repo.path('.git/config'), '[include]\npath = ../settings\n');
  expect((await heal(['prove', 'test'])).document.error.code).toBe('untrusted_setting');
  fs.appendFileSync(repo.path('.git/config'), '[heal]\nunconfined = true\n');
  expect(fateOf(await heal(['prove', 'test']))).toEqual(['keep']);
});

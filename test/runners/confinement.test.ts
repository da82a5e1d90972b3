import { once } from 'node:events';
import net from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { addressesIn } from '../../src/runners/confinement/addresses.ts';
import { findServers } from '../../src/runners/confinement/servers.ts';
import { Turns } from '../../src/runners/confinement/turns.ts';
import { Sandbox } from '../support/sandbox.ts';

test('runs that turn out to share something are repeated alone', async () => {
  const turns = new Turns(false);
  let running = 0;
  const run = async () => {
    const company = running++;
    await setTimeout(1);
    turns.crowd();
    return company + --running === 0 ? 'alone' : 'clashed';
  };
  expect(await Promise.all([turns.take(run), turns.take(run), turns.take(run)])).toEqual(['alone', 'alone', 'alone']);
});

test('runs that share nothing go side by side, once each', async () => {
  const turns = new Turns(false);
  const events = [];
  const run = async () => events.push('start') && events.push(await setTimeout(1, 'end'));
  await Promise.all([turns.take(run), turns.take(run)]);
  expect(events).toEqual(['start', 'start', 'end', 'end']);
});

test.each([
  [{ URL: 'postgres://app:p@ss@db.test:5433/app' }, ['db.test', 5433]],
  [{ URL: 'mongodb://[::1]/app' }, ['::1', undefined]],
  [{ BROKER: 'kafka:9092' }, ['kafka', 9092]],
  [{ DB_HOST: 'localhost', DB_PORT: '3307' }, ['localhost', 3307]],
  [{ NAME: 'shop', URL: 'sqlite:///app.db' }, []],
])('the address in %j', (variables, expected) => {
  expect(addressesIn(variables).flatMap(({ host, port }) => [host, port])).toEqual(expected);
});

test('a database that an ignored .env names is found before any test runs, if it answers', async () => {
  const server = net.createServer((socket) => socket.destroy());
  await once(server.listen(0, 'localhost'), 'listening');
  onTestFinished(() => void server.close());
  const { port } = server.address();
  const repo = Sandbox.repository({ '.gitignore': '.env' });
  repo.write({ '.env': `MONGODB_URL="mongodb://127.0.0.1:${port}/app"\r\n` });
  expect((await findServers(repo.root, {})).get(port)).toBe(`MongoDB on localhost:${port}`);
  await once(server.close(), 'close');
  expect((await findServers(repo.root, {})).has(port)).toBe(false);
});

// The reporter in this process, on the events of a real run.
import { run } from 'node:test';
import { expect, onTestFinished, test, vi } from 'vitest';
import { eventsFileIn, readEvents } from '../../src/runners/events.ts';
import { Sandbox } from '../support/sandbox.ts';

test('a test has its file, suite and values, and a file that does not load has its cause', async () => {
  const box = new Sandbox();
  box.write({
    'orders.json': JSON.stringify({ events: eventsFileIn(box.root) }),
    'a.test.cjs': `const { describe, it } = require('node:test');
describe('cart', () => {
  it('wrong', () => require('node:assert').strictEqual(1, 2));
  it.todo('later');
});`,
    'b.test.cjs': "require('./nowhere.cjs');",
  });
  vi.stubEnv('HEAL_ORDERS', box.path('orders.json'));
  onTestFinished(() => vi.unstubAllEnvs());
  const { default: report } = await import('../../src/runners/node-test/node-test-reporter.entry.ts');
  await report(run({ files: [box.path('a.test.cjs'), box.path('b.test.cjs')] })).next();
  expect(readEvents(box.root)).toMatchObject([
    { name: 'wrong', file: box.path('a.test.cjs'), line: 3, suite: ['cart'], error: { expected: '2', actual: '1' } },
    { name: 'later', status: 'skipped' },
    { kind: 'load_error', file: box.path('b.test.cjs'), error: { message: expect.stringContaining('nowhere.cjs') } },
    { kind: 'end' },
  ]);
});

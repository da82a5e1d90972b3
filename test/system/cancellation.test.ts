import { setTimeout } from 'node:timers/promises';
import v8 from 'node:v8';
import vm from 'node:vm';
import { expect, test } from 'vitest';
import { CANCELLED, cancelledAfter, currentSignal } from '../../src/system/cancellation.ts';

test('a time limit still ends the work after garbage has been collected', async () => {
  v8.setFlagsFromString('--expose-gc');
  const collect = vm.runInNewContext('gc');
  const work = async () => {
    for (let turn = 0; turn < 40 && !currentSignal().aborted; turn++) await setTimeout(10).then(() => collect());
    return 'finished';
  };
  expect(await cancelledAfter(200, work)).toBe(CANCELLED);
  expect(await cancelledAfter(60_000, async () => 'finished')).toBe('finished');
});

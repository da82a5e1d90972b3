import { expect, it } from 'vitest';
import { Sandbox } from '../support/sandbox.ts';

it.each([
  [[], 'Usage: heal [options] [command]'],
  [['help'], 'Usage: heal [options] [command]'],
  [['help', 'hook', 'install'], 'Usage: heal hook install [options]'],
])('takes %j as a request for help, outside any repository too', (args, usage) => {
  const { status, stdout } = new Sandbox().heal(args);
  expect([status, stdout.split('\n')[0]]).toEqual([0, usage]);
});

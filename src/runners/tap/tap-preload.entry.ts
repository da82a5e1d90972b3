// Loaded into tap's own process, to give each test file and its children a folder of their own for V8's coverage.
import { ChildProcess } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

interface Spawning {
  spawn(this: Spawning, options: { args: string[]; envPairs: string[] }): unknown;
}

const prototype = ChildProcess.prototype as unknown as Spawning;
const { spawn } = prototype;
const dumps = process.env.NODE_V8_COVERAGE ?? '';

prototype.spawn = function (options) {
  if (!options.envPairs.some((pair) => pair.startsWith('TAP_CHILD_ID='))) return spawn.call(this, options);
  fs.mkdirSync(dumps, { recursive: true });
  const folder = fs.mkdtempSync(path.join(dumps, 'test-'));
  fs.writeFileSync(path.join(folder, 'arguments'), options.args.join('\0'));
  const others = options.envPairs.filter((pair) => !pair.startsWith('NODE_V8_COVERAGE='));
  return spawn.call(this, { ...options, envPairs: [...others, `NODE_V8_COVERAGE=${folder}`] });
};

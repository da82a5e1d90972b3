// The JavaScript executor, with nothing but its own stubs to hold it. Node's permission model is the second fence.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import readline from 'node:readline';
import { expect, onTestFinished, test, vi } from 'vitest';
import { generateIn } from '../support/builtin.ts';
import { sampleFiles } from '../support/samples.ts';
import { Sandbox } from '../support/sandbox.ts';
import { ESM } from './samples.ts';

const BASKET = sampleFiles('js-class-private-state')['basket.js'];
const FLOW = sampleFiles('js-async-callbacks')['flow.js'];
const conversations = vi.hoisted(() => []);

// It only listens: each process is started as it would be.
vi.mock(import('node:child_process'), async (original) => {
  const real = await original();
  const spawn = (program, args, options) => {
    const child = real.spawn(program, args, options);
    const script = args.find((arg) => arg.endsWith('javascript-executor.cjs'));
    if (!script) return child;
    const heard = { script, cwd: options.cwd, requests: [], output: '' };
    conversations.push(heard);
    const write = child.stdin.write.bind(child.stdin);
    child.stdin.write = (text) => (heard.requests.push(text), write(text));
    child.stdout.on('data', (text) => (heard.output += text));
    return child;
  };
  return { ...real, spawn };
});

/** The greeting has one reply, and a request has one for each of its cases. */
async function replay({ script, cwd, requests }) {
  const child = spawn(process.execPath, [script], { cwd });
  const lines = readline.createInterface(child.stdout)[Symbol.asyncIterator]();
  const replies = [];
  for (const request of requests) {
    child.stdin.write(request);
    for (let left = JSON.parse(request).cases?.length ?? 1; left > 0; left--) replies.push((await lines.next()).value);
  }
  child.stdin.end();
  await once(child, 'close');
  return replies;
}

const SAVE = "export const save = (text) => process.getBuiltinModule('node:fs').writeFileSync('saved', text);\n";
const WORLDLY = `import { save } from './save.js';
export const keep = (text) => (text === 'all' ? save(text) : text);
export const stamp = (label) => ({ label, at: Date.now(), lucky: Math.random() });
export const later = (n) => new Promise((resolve) => setTimeout(resolve, 1000, n + 1));
`;

test.for([
  ['classes', BASKET],
  ['callbacks and generators', FLOW],
  ['time, chance and files', WORLDLY],
])('a second process gives the same answers about %s, and writes nothing', async ([, source]) => {
  onTestFinished(() => void conversations.splice(0));
  const sandbox = Sandbox.repository({ 'package.json': ESM, 'lib.js': source, 'save.js': SAVE });
  expect((await generateIn(sandbox, 'lib.js')).tests).not.toEqual([]);
  const [first] = conversations;
  expect(await replay(first)).toEqual(first.output.trimEnd().split('\n'));
  expect(sandbox.git('status', '--porcelain')).toBe('?? lib.test.js');
});

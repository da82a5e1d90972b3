// An agent's loop of write, prove, mend: each proof over MCP, beside `heal prove` on the same files.
// Usage: node bench/mcp.mjs CHECKOUT, which is unjs/ufo with its dependencies.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { median } from 'simple-statistics';
import { HEAL, copyOf, heal, report } from './timing.mjs';

const FILE = 'test/judged.test.ts';
const ROUNDS = 5;
/** A model takes at least this long to read a verdict and to edit. */
const THINKING_MS = 2000;

const testOf = (query, keys) => `import { expect, test } from "vitest";
import { parseQuery } from "../src/query";

test("the keys of a query", () => {
  expect(Object.keys(parseQuery("${query}"))).toEqual(${JSON.stringify(keys)});
});
`;

/** The first is rejected, as the suite catches all that it does. The mended one catches a fault that nothing has met. */
const STEPS = [
  { name: 'first proof', text: testOf('a=1', ['a']).replace('toEqual(["a"])', 'not.toEqual([])'), status: 'failed' },
  { name: 'second proof, of the mended test', text: testOf('constructor=1&a=2', ['a']), status: 'passed', limit: 33.3 },
  { name: 'third proof, after a small edit', text: testOf('constructor=1&b=3', ['b']), status: 'passed', limit: 33.3 },
];

const cwd = copyOf(path.resolve(process.argv[2]));
const times = STEPS.map(() => ({ served: [], command: [] }));
for (let round = 0; round < ROUNDS; round++) {
  const client = new Client({ name: 'bench', version: '1' });
  const env = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: [HEAL, 'mcp'], cwd, env }));
  const verdicts = [];
  for (const [at, { text, status }] of STEPS.entries()) {
    await setTimeout(THINKING_MS);
    fs.writeFileSync(path.join(cwd, FILE), text);
    const start = performance.now();
    const { structuredContent } = await client.callTool({ name: 'prove', arguments: { files: [FILE] } });
    times[at].served.push(performance.now() - start);
    assert.equal(structuredContent.status, status);
    verdicts.push(structuredContent.tests);
  }
  await client.close();
  // Which existing test fails first is a matter of chance, so `detail` may differ.
  const gist = (tests) => tests.map(({ verdict, reason, runs, card }) => ({ verdict, reason, runs, card }));
  for (const [at, { text }] of STEPS.entries()) {
    fs.writeFileSync(path.join(cwd, FILE), text);
    const { ms, stdout } = heal(['prove', FILE, '--json'], { cwd, exits: [0, 1] });
    times[at].command.push(ms);
    assert.deepEqual(gist(verdicts[at]), gist(JSON.parse(stdout).tests));
  }
}

for (const [at, { name, limit }] of STEPS.entries()) {
  const [served, command] = [times[at].served, times[at].command].map((each) => median(each) / 1000);
  report(name, (100 * served) / command, '%', {
    limit,
    note: `${served.toFixed(2)} s; the command ${command.toFixed(2)} s`,
  });
}

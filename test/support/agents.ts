// Runs heal with the real agent clients: an empty environment and HOME, a made-up key, and no network but loopback.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { expect } from 'vitest';
import { HEAL, Sandbox } from './sandbox.ts';
import { expectToFitSchema } from './schemas.ts';
import { needs } from './tools.ts';

export const CLIENTS = process.env.HEAL_AGENT_CLIENTS ?? '/nonexistent';
const UNSHARE = process.getuid?.() === 0 ? ['--net'] : ['--net', '--map-root-user'];
/** The namespace is this run's own, so the port is free. */
const PORT = '8080';
const SERVER = `http://127.0.0.1:${PORT}`;

export const CODEX_CONFIG = `model = "never-asked-for"
model_provider = "scripted"

[model_providers.scripted]
name = "scripted"
base_url = "${SERVER}/v1"
wire_api = "responses"
env_key = "SCRIPTED_KEY"
request_max_retries = 0
stream_max_retries = 0
`;

export function needsClients(context) {
  needs(context, 'test', '-x', path.join(CLIENTS, 'codex'));
  needs(context, 'unshare', ...UNSHARE, 'ip', 'link', 'set', 'lo', 'up');
}

/** A folder of links to node and to some of the system's tools, so that no other client is on PATH. */
export function linkTools(box, names) {
  fs.mkdirSync(box.path('bin'));
  fs.symlinkSync(process.execPath, box.path('bin/node'));
  for (const name of names) {
    fs.symlinkSync(box.run('sh', ['-c', `command -v ${name}`]).stdout.trim(), box.path(`bin/${name}`));
  }
  return box.path('bin');
}

/** Runs `command` in `cwd`. `home` holds the user's own files. Gives the requests that reached the model too. */
export function offline(cwd, command, { script = {}, home = {}, loggedIn = true, installed = true } = {}) {
  const box = new Sandbox();
  const own = Object.entries({ '.codex/config.toml': loggedIn ? CODEX_CONFIG : '', ...home });
  box.write(Object.fromEntries(own.map(([file, text]) => [`home/${file}`, text])));
  box.write({ 'script.json': JSON.stringify(script), 'log.jsonl': '', 'tmp/.keep': '' });
  const bin = linkTools(box, ['git', 'sh', 'cp', 'env', 'ip', 'unshare', 'perl']);
  fs.symlinkSync(HEAL, path.join(bin, 'heal'));
  const env = {
    HOME: box.path('home'),
    TMPDIR: box.path('tmp'),
    PATH: [bin, ...(installed ? [CLIENTS] : [])].join(path.delimiter),
    ANTHROPIC_BASE_URL: SERVER,
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    // As when a skill runs heal.
    CLAUDECODE: '1',
    ...(loggedIn && { ANTHROPIC_API_KEY: 'made-up', SCRIPTED_KEY: 'made-up' }),
  };
  const server = [
    path.join(import.meta.dirname, 'model-server.mjs'),
    PORT,
    box.path('script.json'),
    box.path('log.jsonl'),
  ];
  const args = [...UNSHARE, 'sh', '-c', 'ip link set lo up && exec node "$@"', 'sh', ...server, ...command];
  const { status, stdout, stderr } = spawnSync('unshare', args, { cwd, env, encoding: 'utf8' });
  const requests = box.read('log.jsonl').split('\n').slice(0, -1);
  return { status, stdout, stderr, requests };
}

export function healOffline(repo, args, { exit = 0, ...options } = {}) {
  const { status, stdout, stderr, requests } = offline(repo.root, ['node', HEAL, ...args, '--json'], options);
  expect(status, `${stderr}${stdout}`).toBe(exit);
  const document = JSON.parse(stdout);
  expectToFitSchema(exit === 2 ? ['error'] : args, document);
  return { document, target: document.targets?.[0], error: document.error, stderr, requests };
}

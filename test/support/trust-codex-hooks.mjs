// Approves every hook that Codex finds from here, as a user does with /hooks. The project is trusted first.
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import readline from 'node:readline';

const append = (table, line) => fs.appendFileSync(`${process.env.HOME}/.codex/config.toml`, `\n[${table}]\n${line}\n`);
for (const folder of [process.cwd(), process.env.TMPDIR]) append(`projects."${folder}"`, 'trust_level = "trusted"');

const server = spawn('codex', ['app-server'], { stdio: ['pipe', 'pipe', 'inherit'] });
const send = (message) => server.stdin.write(`${JSON.stringify(message)}\n`);
send({ id: 1, method: 'initialize', params: { clientInfo: { name: 'test', version: '1' } } });
for await (const line of readline.createInterface({ input: server.stdout })) {
  const { id, result } = JSON.parse(line);
  if (id === 1) send({ id: 2, method: 'hooks/list', params: { cwds: [process.cwd()] } });
  if (id !== 2) continue;
  for (const { key, currentHash } of result.data[0].hooks)
    append(`hooks.state."${key}"`, `trusted_hash = "${currentHash}"`);
  server.stdin.end();
}

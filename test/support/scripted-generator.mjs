// The generator behind `scripted` in drain.ts.
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const [script, log] = process.argv.slice(2);
const brief = JSON.parse(fs.readFileSync(process.env.HEAL_BRIEF, 'utf8'));
const all = JSON.parse(fs.readFileSync(script, 'utf8'));
const answers = Array.isArray(all) ? all : (all[brief.target.symbol] ?? [{}]);
const earlier = fs
  .readFileSync(log, 'utf8')
  .split('\n')
  .filter((line) => line && JSON.parse(line).brief.target.target === brief.target.target);
const { files = {}, append = {}, shell, hang, exit } = answers[earlier.length] ?? answers.at(-1);

for (const [file, text] of Object.entries(files)) {
  fs.mkdirSync(path.dirname(file), { recursive: true });
  fs.writeFileSync(file, text);
}
for (const [file, text] of Object.entries(append)) fs.appendFileSync(file, text);
if (shell) execSync(shell);
const call = { brief, prompt: fs.readFileSync(0, 'utf8'), pid: process.pid, cwd: process.cwd() };
fs.appendFileSync(log, `${JSON.stringify(call)}\n`);
if (hang) setTimeout(() => undefined, 300_000);
process.exitCode = exit;

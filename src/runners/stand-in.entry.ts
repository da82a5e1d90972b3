// Stands where a project's wrappers expect the runner. See wrapped.ts.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import type { StandInOrders } from './wrapped.ts';

const file = process.argv[2] ?? '';
if (!fs.existsSync(file)) {
  fs.writeFileSync(file, JSON.stringify({ env: process.env, cwd: process.cwd() }), { mode: 0o600 });
  // What NODE_OPTIONS loaded may keep the process alive.
  process.exit(0);
}
const { args, env: own } = JSON.parse(fs.readFileSync(file, 'utf8')) as Partial<StandInOrders>;
const env = Object.fromEntries(
  Object.entries({ ...process.env, ...own }).map(([name, value]) => [name, value ?? undefined]),
);
// A wrapper that tries again after a failure would have every test reported twice.
if (!args) process.exit(0);
fs.writeFileSync(file, '{}');
process.exit(spawnSync(process.execPath, args, { env, stdio: 'inherit' }).status ?? 1);

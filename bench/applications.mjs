// How much longer than one run of its suite a plain `heal tests --yes` takes in an application whose coverage is current.
//   node bench/applications.mjs CHECKOUT…
// Each checkout has its dependencies installed inside it, and is left as it is. KEEP=1 keeps the drained copies.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { drain } from './draining.mjs';
import { heal } from './timing.mjs';

const LIMIT_SECONDS = 120;

const checkouts = process.argv.slice(2);
if (checkouts.length === 0) throw new Error('Usage: node bench/applications.mjs CHECKOUT…');
for (const checkout of checkouts) {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'heal-application-')));
  fs.cpSync(checkout, cwd, { recursive: true, verbatimSymlinks: true, preserveTimestamps: true });
  const suite = heal(['coverage'], { cwd }).ms / 1000;
  const { seconds, landed } = drain(cwd);
  const times = `heal coverage ${suite.toFixed(0)} s, heal tests ${seconds.toFixed(0)} s`;
  console.log(`${path.basename(checkout)}: ${times}, ${(seconds - suite).toFixed(0)} s more, ${landed.length} tests`);
  if (process.env.KEEP) console.log(`kept in ${cwd}`);
  else fs.rmSync(cwd, { recursive: true });
  if (landed.length === 0 || seconds - suite > LIMIT_SECONDS) process.exitCode = 1;
}

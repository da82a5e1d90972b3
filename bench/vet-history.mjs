// Runs `heal vet --base` on each of a repository's last commits that changed a test, in a temporary clone.
// Usage: node bench/vet-history.mjs CHECKOUT [COMMITS] [--reports]
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [checkout, count = '100'] = process.argv.slice(2).filter((argument) => argument !== '--reports');
if (!checkout) throw new Error('Usage: node bench/vet-history.mjs CHECKOUT [COMMITS] [--reports]');
const heal = path.resolve(import.meta.dirname, '../dist/heal.cjs');
const clone = fs.mkdtempSync(path.join(os.tmpdir(), 'heal-vet-history-'));
const git = (...args) => execFileSync('git', args, { cwd: clone, encoding: 'utf8', stdio: 'pipe' }).trim();

try {
  git('clone', '--quiet', '--shared', '--no-checkout', path.resolve(checkout), '.');
  const log = git('log', '--no-merges', '--min-parents=1', `-${count}`, '--format=%h %s', '--', '*test*', '*spec*');
  const verdicts = { accept: 0, needs_human: 0, reject: 0 };
  for (const line of log.split('\n')) {
    git('checkout', '--quiet', '--force', line.split(' ')[0]);
    const { stdout } = spawnSync(process.execPath, [heal, 'vet', '--base', 'HEAD^', '--json'], {
      cwd: clone,
      encoding: 'utf8',
      maxBuffer: Infinity,
    });
    const { verdict, reports, error } = JSON.parse(stdout);
    if (error) throw new Error(`${line}: ${error.message}`);
    verdicts[verdict]++;
    if (!process.argv.includes('--reports') || verdict === 'accept') continue;
    console.log(`${verdict} ${line}`);
    for (const report of reports) console.log(`  ${report.verdict} ${report.file}:${report.line} ${report.report}`);
  }
  console.log(JSON.stringify(verdicts));
} finally {
  fs.rmSync(clone, { recursive: true, force: true });
}

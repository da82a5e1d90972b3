// Whole-process timing. A figure is in seconds, and a ratio to `node -e 0`, which carries over between machines.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { median } from 'simple-statistics';

export const HEAL = path.resolve(import.meta.dirname, '../dist/heal.cjs');

/** Extra certificates would more than double Node's start, and flatter every ratio. */
const ENVIRONMENT = { ...process.env, NODE_EXTRA_CA_CERTS: undefined, NO_COLOR: '1' };

/** Runs a program to its end, and gives its output and wall time. An exit code outside `exits` is an error. */
export function run(command, args, { cwd, env, input, exits = [0] } = {}) {
  const start = performance.now();
  const options = { cwd, input, env: { ...ENVIRONMENT, ...env }, encoding: 'utf8', maxBuffer: Infinity };
  const { status, stdout, stderr, error } = spawnSync(command, args, options);
  const ms = performance.now() - start;
  if (!exits.includes(status)) throw new Error(`${command} ${args.join(' ')}: ${error?.message ?? stderr}`);
  return { ms, stdout };
}

export function heal(args, options) {
  return run(process.execPath, [HEAL, ...args], options);
}

/** The medians of `times` runs of `work`, which gives what `run` does. Bare Node is timed beside each. */
export function timed(times, work) {
  const bare = () => median([0, 1, 2].map(() => run(process.execPath, ['-e', '0']).ms));
  const runs = Array.from({ length: times }, (_, turn) => ({ ms: work(turn).ms, bare: bare() }));
  const ms = median(runs.map((one) => one.ms));
  const bareMs = median(runs.map((one) => one.bare));
  return { ms, bareMs, ratio: ms / bareMs };
}

export const inSeconds = (ms) => `${(ms / 1000).toFixed(3)} s`;

/** The seconds behind a ratio that `timed` gave. */
export const secondsOf = ({ ms, bareMs }) => `${inSeconds(ms)}, Node alone ${inSeconds(bareMs)}`;

/** The most memory that heal held, in MB. */
export function peakMemory(args, options) {
  const report = 'process.on("exit", () => console.log(process.resourceUsage().maxRSS))';
  const preload = `if (require("worker_threads").isMainThread) ${report}`;
  const file = path.join(temporaryFolder(), 'peak.cjs');
  fs.writeFileSync(file, preload);
  return (
    Number(
      run(process.execPath, ['--require', file, HEAL, ...args], options)
        .stdout.trim()
        .split('\n')
        .at(-1),
    ) / 1024
  );
}

export function temporaryFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'heal-bench-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Prints one figure. Above its `limit`, it makes the benchmark exit 1. */
export function report(name, value, unit, { limit = Infinity, note = '' } = {}) {
  const verdict = limit === Infinity ? '' : `${value <= limit ? 'within' : 'OVER'} ${limit}${unit}`;
  console.log(
    `${name.padEnd(44)} ${`${value.toFixed(1)}${unit}`.padStart(10)}  ${verdict.padEnd(14)} ${note}`.trimEnd(),
  );
  if (value > limit) process.exitCode = 1;
}

/** Adopts every orphan, so that the time of a worker which was killed is counted too. Linux only. */
const ACCOUNTANT = `import ctypes, os, resource, subprocess, sys
ctypes.CDLL(None).prctl(36, 1)
status = subprocess.call(sys.argv[1:])
try:
    while True: os.wait()
except ChildProcessError:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime)
sys.exit(status)`;

/** Runs a program, and gives its output with the processor time of all that it started. */
export function cpu(command, args, options) {
  const lines = run('python3', ['-c', ACCOUNTANT, command, ...args], options)
    .stdout.trim()
    .split('\n');
  return { seconds: Number(lines.pop()), stdout: lines.join('\n') };
}

/** A copy of a checkout with its dependencies, and with nothing that heal has stored. */
export function copyOf(checkout) {
  const copy = path.join(temporaryFolder(), path.basename(checkout));
  run('cp', ['-a', checkout, copy]);
  fs.rmSync(path.join(copy, '.git/heal'), { recursive: true, force: true });
  return copy;
}

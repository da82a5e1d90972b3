// Times the reading of a large LCOV report, in a process of its own. --peer times lcov-parse too.
// Usage: node bench/lcov.mjs [MEGABYTES] [--peer]
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { build } from 'rolldown';

const { values, positionals } = parseArgs({ allowPositionals: true, options: { peer: { type: 'boolean' } } });
const megabytes = Number(positionals[0] ?? 100);
const RUNS = 3;
const project = path.resolve(import.meta.dirname, '..');
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'heal-bench-'));

const times = (count, line) => Array.from({ length: count }, (_, at) => line(at + 1)).join('');
const lines = (seed) => times(400, (line) => `DA:${line},${(line * seed) % 7}\n`);
const functions = times(30, (at) => `FN:${at * 13},handler${at}\nFNDA:${at % 3},handler${at}\n`);
const branches = (seed) => times(80, (at) => `BRDA:${at * 5},${at},0,${seed % 3}\nBRDA:${at * 5},${at},1,${at % 2}\n`);
const source = (at) => `src/area${at % 100}/file${at}.ts`;

/** Each gives the path and the body of the nth record. */
const SHAPES = {
  'lines, functions and branches': (at) => [source(at), functions + lines(at) + branches(at)],
  'the same, with paths from CI': (at) => [`/ci/work/shop/${source(at)}`, functions + lines(at) + branches(at)],
  'lines only': (at) => [source(at), lines(at)],
  'shards of 1,000 files': (at) => [source(at % 1000), functions + lines(at) + branches(at)],
};

function writeReport(shape) {
  const report = fs.openSync(path.join(folder, 'lcov.info'), 'w');
  let records = 0;
  for (let bytes = 0; bytes < megabytes * 1e6; records++) {
    const [file, body] = shape(records);
    bytes += fs.writeSync(report, `TN:\nSF:${file}\n${body}end_of_record\n`);
  }
  fs.closeSync(report);
  const tracked = times(records, (at) => `${source(at - 1)}\n`);
  fs.writeFileSync(path.join(folder, 'tracked'), tracked);
}

/** `script` passes the number of files that it read to `done`. Gives the run with the median CPU time. */
function measure(script) {
  const done = 'const done = (files) => console.log(JSON.stringify({ files, ...process.resourceUsage() }));';
  const runs = Array.from({ length: RUNS }, () => {
    const start = performance.now();
    const usage = JSON.parse(execFileSync(process.execPath, ['-e', done + script], { cwd: folder }));
    return {
      files: usage.files,
      'wall s': Number(((performance.now() - start) / 1000).toFixed(2)),
      'CPU s': Number(((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(2)),
      'peak MB': Math.round(usage.maxRSS / 1024),
    };
  });
  return runs.sort((a, b) => a['CPU s'] - b['CPU s'])[RUNS >> 1];
}

const HEAL = `require('./reader.cjs')
  .readReports(process.cwd(), ['lcov.info'], fs.readFileSync('tracked', 'utf8').split('\\n'))
  .then(({ files }) => done([...files.values()].filter(({ hitLines }) => hitLines).length));`;
const PEER = `require(${JSON.stringify(path.join(project, 'node_modules/lcov-parse'))})('lcov.info', (_, files) => done(files.length));`;

try {
  await build({
    input: path.join(project, 'src/coverage/read-reports.ts'),
    platform: 'node',
    output: { dir: folder, format: 'cjs', entryFileNames: 'reader.cjs', chunkFileNames: '[name].cjs' },
  });
  const results = {};
  for (const [name, shape] of Object.entries(SHAPES)) {
    writeReport(shape);
    results[name] = measure(HEAL);
    if (values.peer) results['lcov-parse, on the first'] ??= measure(PEER);
  }
  console.table(results);
} finally {
  fs.rmSync(folder, { recursive: true });
}

// This repository's coverage provider, which leans on vitest's and on the bundle's source maps.
import { expect, test } from 'vitest';
import { PROJECT_ROOT, Sandbox } from '../support/sandbox.ts';

test('lines that only a child process runs are counted, and their neighbours are not', () => {
  const [project, reports] = [new Sandbox(PROJECT_ROOT), new Sandbox()];
  const flags = ['--project=quick', '--coverage', `--coverage.reportsDirectory=${reports.root}`];
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...flags, 'test/cli/nudge.test.ts'];
  expect(project.run(process.execPath, vitest)).toMatchObject({ status: 0, stderr: '' });

  const records = reports.read('lcov.info').split('end_of_record');
  const ran = (file, code) => {
    const lines = project.read(file).split('\n');
    const line = lines.findIndex((text) => text.includes(code)) + 1;
    const record = records.find((each) => each.includes(`SF:${file}\n`));
    return new RegExp(`^DA:${line},(\\d+)`, 'm').exec(record)[1] !== '0';
  };
  expect({
    entry: ran('src/cli/heal.entry.ts', "loadCompiled('run-nudge.cjs'"),
    refusal: ran('src/cli/heal.entry.ts', 'process.exit('),
    fromBytecode: ran('src/cli/run-nudge.entry.ts', 'void nudge('),
    otherCommand: ran('src/cli/backtest.ts', 'await '),
  }).toEqual({ entry: true, refusal: false, fromBytecode: true, otherCommand: false });
});

// This repository's own coverage, which leans on the bundle's hidden source maps.
import { expect, test } from 'vitest';
import { runFor } from '../support/runners.ts';
import { PROJECT_ROOT, Sandbox } from '../support/sandbox.ts';

test('lines that only a child process runs are counted, and their neighbours are not', async () => {
  const project = new Sandbox(PROJECT_ROOT);
  const run = await runFor(project, 'src/cli/heal.entry.ts', { coverage: true, files: ['test/cli/nudge.test.ts'] });
  expect(run.outcome, run.output).toBe('passed');

  const ran = (file, code) => {
    const lines = project.read(file).split('\n');
    const line = lines.findIndex((text) => text.includes(code)) + 1;
    return run.coverage.get(file).hitLines.includes(line);
  };
  expect({
    entry: ran('src/cli/heal.entry.ts', "loadCompiled('run-nudge.cjs'"),
    refusal: ran('src/cli/heal.entry.ts', 'process.exit('),
    fromBytecode: ran('src/cli/run-nudge.entry.ts', 'void printNudge('),
    otherCommand: ran('src/cli/backtest.ts', 'await '),
  }).toEqual({ entry: true, refusal: false, fromBytecode: true, otherCommand: false });
});

// Holds the built-in generator to the exact tests of each project in test/samples. `npm run samples` renews them.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { openProject } from '../../src/config/project.ts';
import { findSuites } from '../../src/runners/suites.ts';
import { applyMutant, mutantsOf } from '../../src/verify/mutants/mutants.ts';
import { generateIn } from '../support/builtin.ts';
import { projectWith } from '../support/runners.ts';
import { runVersions, sampleFiles, SAMPLES } from '../support/samples.ts';
import { needs } from '../support/tools.ts';

// The samples write only in temporary folders, and stub the programs that they start.
const CONFINED = { exposed: { files: false, programs: false } };

const section = (title, lines) => (lines.length > 0 ? [`==== ${title}\n${lines.join('\n')}\n`] : []);

/** Runs the written tests against each mutant. Those that may hang are left out: only a clock could judge them. */
async function mutantSection(repo, files, file, testFile, names) {
  const { runner } = (await findSuites(openProject(repo.root))).suiteOf(file);
  const mutants = (await mutantsOf(file, files[file], undefined, CONFINED)).filter(({ mayHang }) => !mayHang);
  const mutated = mutants.map((mutant) => ({ ...files, [file]: applyMutant(files[file], mutant) }));
  const [original, ...runs] = runVersions(runner, [files, ...mutated], testFile);
  const passing = (tests) => tests.filter(({ name, passed }) => passed && names.includes(name)).map(({ name }) => name);
  expect(passing(original).sort(), files[testFile]).toEqual(names.toSorted());
  const caught = runs.map((tests) => passing(tests).length < names.length);
  return section(
    `Mutants: ${caught.filter(Boolean).length} of ${mutants.length} caught`,
    mutants.map(({ line, description }, at) => `${caught[at] ? 'caught' : 'MISSED'} line ${line}: ${description}`),
  );
}

test.for(fs.readdirSync(SAMPLES))('%s gets the recorded tests', async (name, context) => {
  const { file, testFile } = JSON.parse(fs.readFileSync(path.join(SAMPLES, name, 'sample.json'), 'utf8'));
  if (file.endsWith('.py')) needs(context, 'python3', '-c', 'import pytest');
  const files = sampleFiles(name);
  const runner = /"test": "(vitest|jest|mocha)/.exec(files['package.json'] ?? '')?.[1];
  const repo = projectWith(files, runner ? [runner] : []);
  const { text, tests, declined, suspicions } = await generateIn(repo, file, { testFile });
  const names = tests.map((written) => written.name);
  const record = [
    ...section(testFile, names.length > 0 ? [text.trimEnd()] : []),
    ...section(
      'Declined',
      Object.entries(declined).map(([target, reason]) => `${target}: ${reason}`),
    ),
    ...section(
      'Possible bugs',
      suspicions.map((bug) => `${bug.file}:${bug.line} ${bug.test}: expected ${bug.expected}, got ${bug.actual}`),
    ),
    ...(names.length > 0 ? await mutantSection(repo, { ...files, [testFile]: text }, file, testFile, names) : []),
  ];
  await expect(record.join('\n')).toMatchFileSnapshot(path.join(SAMPLES, name, 'expected.txt'));
});

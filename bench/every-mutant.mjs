// For mutants.mjs: runs one test file against every mutant of one source file, from the copy and the canary onwards.
import { openProject } from '../src/config/project.ts';
import { createScratch } from '../src/runners/scratch/scratch.ts';
import { findSuites } from '../src/runners/suites.ts';
import { readSubjects } from '../src/verify/mutants/subject.ts';
import { Bench } from '../src/verify/proof/bench.ts';
import { reachOf } from '../src/verify/proof/canary.ts';
import { Roster } from '../src/verify/proof/roster.ts';
import { MutantExecutor } from '../src/verify/proof/executor.ts';

async function main(file, testFile) {
  const project = openProject('.');
  const bench = new Bench(await createScratch(project), (await findSuites(project)).suiteOf(testFile));
  const tests = [{ file: testFile, name: testFile }];
  const first = await bench.run(undefined, { files: [testFile] });
  const executor = new MutantExecutor(bench, {
    roster: new Roster(tests, first.tests, []),
    ms: first.ms,
    tallies: new Map(),
  });
  const { subjects, canary, broken } = await readSubjects(file, bench.textOf(file), [[1, Infinity]]);
  await reachOf(executor, tests, { file, text: canary }, { file, text: broken });
  const { mutants } = subjects[0];
  let noticed = 0;
  for (const mutant of mutants) {
    if ((await executor.run(subjects[0], mutant, tests)).status !== 'survived') noticed++;
  }
  await bench.close();
  console.log(JSON.stringify({ mutants: mutants.length, noticed }));
}

void main(...process.argv.slice(2));

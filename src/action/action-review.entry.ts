import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isUnconfinedBySetting } from '../runners/confinement/confinement.ts';
import { resolveCommit } from '../system/git.ts';
import { toRepoPath } from '../system/paths.ts';
import { runProcess } from '../system/process.ts';
import { type Repository, findRepository } from '../system/repository.ts';
import { annotationsOf, placedIn } from './annotations.ts';
import { sidesOfMerge } from './base.ts';
import { readEvent } from './event.ts';
import { type Inputs, readInputs } from './inputs.ts';
import { type Verdict, review } from './review.ts';
import { outcomeOf, summaryOf } from './summary.ts';
import { annotate, log, runStep } from './workflow.ts';

void runStep(async (step) => {
  const inputs = readInputs(step.input);
  const folder = fs.realpathSync('.');
  const repository = findRepository(folder);
  const { root } = repository;
  const within = toRepoPath(root, folder) ?? '';
  const warnings = new Set(await warningsAbout(repository, inputs));
  const warn = (text: string): void => {
    if (!warnings.has(text)) log(text);
    warnings.add(text);
  };
  let lastStep = '';
  const tell = (text = ''): void => {
    if (text !== '' && text !== lastStep) log((lastStep = text));
  };
  const reporter = { step: tell, detail: (_: string, name?: string) => tell(name), warn };
  const setting = { base: inputs.base, within, filesUrl: await filesUrlOf(root) };

  let [verdicts, summary]: [Verdict[], string] = [[], ''];
  // The summary is kept up to date, so that a job which is stopped still shows what was known.
  for await (verdicts of review(folder, { ...inputs, within }, reporter)) {
    summary = summaryOf(verdicts, { ...setting, warnings: [...warnings] });
    step.setSummary(summary);
  }

  const { shown } = annotationsOf(verdicts);
  const merge = await sidesOfMerge(root, readEvent());
  // A partial clone may lack that commit's files.
  (merge ? await placedIn(root, merge.head, shown).catch(() => shown) : shown).forEach(annotate);
  for (const { check, headline } of verdicts) log(`${check.title}: ${headline}`);
  log(outcomeOf(verdicts));

  const hasPassed = verdicts.every(({ fails }) => !fails);
  const copy = path.join(fs.mkdtempSync(path.join(process.env.RUNNER_TEMP ?? os.tmpdir(), 'summary-')), 'heal.md');
  fs.writeFileSync(copy, `${summary}\n`);
  for (const { outputs } of verdicts) step.setOutputs(outputs);
  step.setOutputs({
    result: hasPassed ? 'passed' : 'failed',
    complete: verdicts.every(({ gaps }) => gaps.length === 0),
    'summary-file': copy,
  });
  return hasPassed;
});

async function warningsAbout(repository: Repository, { unconfined }: Inputs): Promise<string[]> {
  const own = await runProcess('node', ['--version'], { cwd: '.' }).catch(() => undefined);
  const version = own?.exitCode === 0 ? own.stdout.trim() : process.version;
  return [
    (unconfined || (await isUnconfinedBySetting(repository))) &&
      'Confinement is turned off, so mutants and generated inputs could change anything on this runner.',
    version !== process.version &&
      `The job's Node ${version} is too old for heal, which ran any JavaScript tests on ${process.version}.`,
  ].filter((text) => text !== false);
}

async function filesUrlOf(root: string): Promise<string | undefined> {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: name } = process.env;
  return server && name && `${server}/${name}/blob/${await resolveCommit(root, 'HEAD')}`;
}

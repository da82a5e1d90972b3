import path from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { type TestsInput, type TestsReporter, folderOfRun, tests } from '../api/tests.ts';
import { DEFAULT_TIMEOUT_SECONDS, GENERATOR_NAMES } from '../drain/generate/generators.ts';
import { TEST_TIERS, type TestTier } from '../generators/brief.ts';
import { paletteFor, printableBlock } from '../output/terminal.ts';
import { renderPatch, renderPlan, renderTests } from '../output/tests.ts';
import { canAsk, confirm, printResult, warn } from './console.ts';
import {
  callOf,
  choice,
  jsonFlag,
  percentage,
  positiveInteger,
  shardOf,
  timeBudgetFlag,
  unconfinedFlag,
} from './flags.ts';
import { type Progress, withProgress } from './progress.ts';

type Flags = TestsInput & { json?: boolean };

const NOT_WITH_TDD = ['untilBranchCoverage', 'shard'];

export function define(command: Command): void {
  command
    .argument('[scopes...]', 'paths, PATH:SYMBOL or finding ids (default: the whole repository)')
    .optionsGroup('Targets:')
    .option('--top <n>', 'take this many targets (default: tests.top, 3)', positiveInteger)
    .option('--changed', 'only functions changed on this branch or in the working tree')
    .option('--base <ref>', 'only functions changed since the merge base with this ref')
    .option('--shard <i/n>', 'run shard i of n, such as 2/4; no two shards write the same file', shardOf)
    .addOption(new Option('--tdd', 'write failing tests for stubs').conflicts(NOT_WITH_TDD))
    .addOption(
      new Option('--plan <file>', 'like --tdd, for a JSON list of { file, symbol, signature, contract }')
        .argParser((file) => path.resolve(file))
        .implies({ tdd: true })
        .conflicts(['changed', 'base', ...NOT_WITH_TDD]),
    )
    .optionsGroup('Generating:')
    .addOption(choice('--generator <name>', 'what generates the tests (default: builtin)', GENERATOR_NAMES))
    .option('--generator-command <cmd>', 'your own generator: it reads the task on stdin, and edits a copy of the tree')
    .option(
      '--generator-timeout <seconds>',
      `the limit for one call of the generator (default: ${DEFAULT_TIMEOUT_SECONDS})`,
      positiveInteger,
    )
    .option('--model <name>', "the agent's model (default: its own)")
    .option('--max-cost <usd>', 'stop calling the agent once it has cost this many dollars', dollars)
    .addOption(
      choice('--effort <level>', 'how many repairs and kinds of test to try (default: tests.effort, high)', [
        'low',
        'medium',
        'high',
      ]),
    )
    .option('--tier <list>', 'choose only among these: unit, integration, e2e (default: by --effort)', tiersOf)
    .option('--real-services', 'start the services of a test compose file, and refuse to run without any')
    .addOption(
      choice('--heal <mode>', 'repair of failing new tests; off: none; strict: add nothing if one still fails', [
        'auto',
        'off',
        'strict',
      ]),
    )
    .option('--until-branch-coverage <n>', 'repeat, up to three times, until each target reaches n percent', percentage)
    .option('--jobs <n>', 'work in this many copies at once (default: cores + 1 for builtin, else 1)', positiveInteger)
    .addOption(timeBudgetFlag('proved'))
    .addOption(unconfinedFlag())
    .optionsGroup('Adding the tests to your tree:')
    .option('--dry-run', 'measure and show the targets, then stop')
    .option('-y, --yes', 'do not prompt')
    .option('--commit', 'make one commit for each target')
    .option('--keep-failing', 'also write the tests that still fail')
    .option('--resume', 'continue an interrupted run, reusing what it generated and proved')
    .optionsGroup('Options:')
    .addOption(jsonFlag())
    .action((scopes: string[], flags: Flags) => run(command, scopes, flags));
}

async function run(command: Command, scopes: string[], { json, ...flags }: Flags): Promise<void> {
  const call = callOf(command);
  const document = await withProgress(
    (progress) => tests({ ...call, reporter: reporterOf(progress) }, { ...flags, scopes }),
    { logsSteps: true },
  );
  const folder = folderOfRun(call, document);
  const relative = path.relative('.', folder);
  printResult({ json }, document, (_, palette) =>
    renderTests(document, palette, relative.startsWith('..') ? folder : relative),
  );
  if (document.status === 'failed') process.exitCode = 1;
}

function reporterOf({ step, detail, say, asking }: Progress): TestsReporter {
  const palette = paletteFor(process.stderr);
  return {
    step,
    detail,
    warn,
    tell: (text) => say(printableBlock(text)),
    plan: (document) => say(renderPlan(document, palette)),
    patch: (text) => say(`\n${renderPatch(text, palette)}`),
    confirm: canAsk() ? (question, byDefault) => asking(() => confirm(question, byDefault)) : undefined,
  };
}

function tiersOf(text: string): TestTier[] {
  const typed = new Set(text.split(',').map((name) => name.trim()));
  const tiers = TEST_TIERS.filter((tier) => typed.has(tier));
  if (tiers.length === typed.size) return tiers;
  throw new InvalidArgumentError(`It must be one or more of ${TEST_TIERS.join(', ')}, with commas between them.`);
}

function dollars(text: string): number {
  const amount = /^\$?\d*\.?\d+$/.test(text) ? Number(text.replace('$', '')) : 0;
  if (amount > 0) return amount;
  throw new InvalidArgumentError('It must be an amount above 0, such as 2.50.');
}

// Each tool names every option that it passes on. None takes a generator, `unconfined`, `resume` or a place to write.
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import type { ApiCall } from '../api/call.ts';
import { diff } from '../api/diff.ts';
import { mutate } from '../api/mutate.ts';
import { prove } from '../api/prove.ts';
import { status } from '../api/status.ts';
import { targets } from '../api/targets.ts';
import { tests } from '../api/tests.ts';
import { REPAIR_CATEGORIES, vet } from '../api/vet.ts';
import { METRIC_NAMES } from '../config/schema.ts';
import { SEVERITIES } from '../findings/finding.ts';
import type { Provenance } from '../indexer/provenance.ts';
import { caveats } from '../output/provenance.ts';
import { HealError } from '../system/errors.ts';
import { SELECTION, count, keepInside, seconds, text, texts } from './arguments.ts';
import { type Tool, tool } from './tool.ts';

/** A whole repository can take hours, and an agent waits for the answer. */
const BUDGET_SECONDS = 300;
const budget = (what: string): z.ZodDefault<typeof seconds> =>
  seconds.default(BUDGET_SECONDS).describe(`End within this many seconds, with ${what} by then.`);

export const TOOLS: Record<string, Tool> = {
  status: tool({
    title: 'Show what to test next',
    description:
      'The first functions to test, and the findings from git history and coverage, the most urgent first. ' +
      'It reads the last coverage report, which the command `heal coverage` renews.',
    effect: 'reads',
    input: {
      path: text.optional().describe('Only this file or folder.'),
      metric: z.enum(METRIC_NAMES).optional().describe('Only findings of this metric.'),
      severity: z.enum(SEVERITIES).optional().describe('Only findings of this severity and worse.'),
    },
    cutting: { hint: 'Narrow it with path, metric or severity.', minor: /^coverage_observation\./ },
    run(call, input) {
      keepInside(call.folder, input.path);
      return withCaveats(call, status(call, input));
    },
  }),

  targets: tool({
    title: 'List the functions that most need a test',
    description:
      'Functions ranked by risk, each with its untested lines and the reasons. ' +
      "A scope of PATH:SYMBOL also gives that function's gaps and history, under functions.",
    effect: 'reads',
    input: { ...SELECTION, top: count.default(10).describe('List this many.') },
    cutting: { hint: 'Narrow it with scopes or top.', minor: /^(set_aside|coverage_observation\..*)$/ },
    run(call, input) {
      keepInside(call.folder, input.scopes);
      return withCaveats(call, targets(call, input));
    },
  }),

  mutate: tool({
    title: 'Show which faults the suite would miss',
    description:
      'Makes small faults in the code, the riskiest function first, and runs the tests on each. ' +
      'A mutant that is survived or not_covered is a fault for a new test to catch. ' +
      'Results are stored, so another call goes on where the time ran out.',
    effect: 'runs',
    input: {
      ...SELECTION,
      fixes: z
        .boolean()
        .optional()
        .describe('Undo past bug fixes instead. One that is unguarded can come back unseen.'),
      time_budget: budget('what is known'),
    },
    cutting: {
      hint: 'Narrow it with scopes. What the suite misses was kept first.',
      isUrgent: ({ status }) => /^(survived|not_covered|unguarded)$/.test(String(status)),
    },
    run(call, { time_budget: timeBudget, ...input }) {
      keepInside(call.folder, input.scopes);
      return mutate(call, { ...input, timeBudget });
    },
  }),

  prove: tool({
    title: 'Show whether tests catch anything',
    description:
      'Judges each test in the files. The verdict is keep if it passes five runs and an assertion in it fails on a ' +
      'fault in the code; a test that is not in HEAD has to catch a fault that the other tests miss. Otherwise reason ' +
      'and detail say what to mend. Calling it again after you edit only these files is several times quicker.',
    effect: 'runs',
    input: {
      files: texts.optional().describe('Test files, or folders that hold some. Needed unless landed is true.'),
      base: text
        .optional()
        .describe("Also run them on this commit's production code, where a test for a fix should fail."),
      landed: z.boolean().optional().describe('Check the tests that heal wrote earlier.'),
    },
    cutting: {
      hint: 'Name fewer files. Tests that were not kept come first.',
      isUrgent: ({ verdict }) => verdict !== 'keep',
    },
    run(call, input) {
      keepInside(call.folder, input.files);
      if (input.files?.length || input.landed) return prove(call, input);
      throw new HealError('usage', 'There is nothing to prove.', 'Name test files in files, or set landed to true.');
    },
  }),

  vet: tool({
    title: 'Say whether an edit weakened a test',
    description:
      'Compares the tests with those of a commit, and reports each that was deleted, skipped or loosened. ' +
      'With no arguments it judges the uncommitted work.',
    effect: 'reads',
    input: {
      base: text.optional().describe('Judge every test changed since HEAD parted from this commit. Default: HEAD.'),
      before: text.optional().describe('Instead of base: a test file as it failed.'),
      after: text.optional().describe('With before: the same file, repaired.'),
      category: z.enum(REPAIR_CATEGORIES).optional().describe('With before: the failure that the edit repairs.'),
    },
    cutting: { hint: 'Give a later commit as base.' },
    run(call, { base, ...pair }) {
      if (Object.keys(pair).length === 0) return vet(call, { base: base ?? 'HEAD' });
      if (base !== undefined || pair.before === undefined || pair.after === undefined)
        throw new HealError('usage', 'vet takes either two files or a commit.', 'Give before and after, or only base.');
      keepInside(call.folder, pair.before, pair.after);
      refusePipes(call.folder, [pair.before, pair.after]);
      return vet(call, pair);
    },
  }),

  diff: tool({
    title: 'Show what a change did to coverage and behaviour',
    description:
      'Compares the working tree with a commit: the changed lines that no test runs, and findings that are new or worse.',
    effect: 'mayRun',
    runsCode: ({ behaviour }) => behaviour === true,
    input: {
      base: text.optional().describe('Compare with where HEAD parted from this commit. Default: the default branch.'),
      behaviour: z
        .boolean()
        .optional()
        .describe('Also run each changed function on both sides, and give an input on which they differ.'),
      time_budget: budget('the differences found'),
    },
    cutting: { hint: 'Give a later commit as base.', minor: /^(unchanged|uncompared|coverage_observation\..*)$/ },
    run: (call, { base: ref, behaviour, time_budget: timeBudget }) => diff(call, { ref, behaviour, timeBudget }),
  }),

  tests: tool({
    title: 'Write and prove tests for the top targets',
    description:
      'Generates tests for the functions that most need one, and keeps only those that it has proved. ' +
      "The generator is heal's own, which needs no model, unless the user has set another in their git configuration.",
    effect: 'writes',
    input: {
      ...SELECTION,
      top: count.optional().describe('Take this many targets. Default: 3, or what heal.toml says.'),
      dry_run: z.boolean().optional().describe('Run the suite and show the targets, but write no test.'),
      time_budget: budget('what is proved'),
    },
    cutting: {
      hint: 'The command `heal runs RUN_ID --json` has the whole document.',
      isUrgent: ({ outcome, verdict }) => outcome === 'landed' || verdict === 'keep',
    },
    run(call, { dry_run: dryRun, time_budget: timeBudget, ...input }) {
      keepInside(call.folder, input.scopes);
      return tests(call, { ...input, dryRun, timeBudget, yes: true });
    },
  }),
};

/** An empty list would look like good news, where the cause is a missing report. */
async function withCaveats({ reporter }: ApiCall, answer: Promise<Provenance>): Promise<object> {
  caveats(await answer).forEach(reporter.warn);
  return answer;
}

/** The command reads a pipe to its end, which would stall the server. */
function refusePipes(root: string, files: string[]): void {
  const pipe = files.find((file) => fs.statSync(path.resolve(root, file), { throwIfNoEntry: false })?.isFIFO());
  if (pipe !== undefined) throw new HealError('no_such_path', `${pipe} is a pipe.`, 'Name a plain file.');
}

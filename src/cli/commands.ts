import type { Command } from 'commander';

export interface CommandModule {
  /** Adds the command's arguments, flags and action. */
  define(command: Command): void;
}

export interface CommandEntry {
  name: string;
  summary: string;
  load: () => Promise<CommandModule>;
}

/** The groups of `heal --help`, in order. Only the command that was asked for is loaded. */
export const COMMAND_GROUPS: Record<string, CommandEntry[]> = {
  // In this order: init, status, targets, tests.
  'Every day:': [
    {
      name: 'init',
      summary: 'Set up heal: measure coverage, and install the post-commit hook',
      load: () => import('./init.ts'),
    },
    { name: 'status', summary: 'Show what to test next, and why', load: () => import('./status.ts') },
    { name: 'targets', summary: 'List the functions that most need a test', load: () => import('./targets.ts') },
    {
      name: 'tests',
      summary: 'Generate tests for the top targets, and add those it can prove',
      load: () => import('./tests.ts'),
    },
  ],
  'Measure:': [
    { name: 'coverage', summary: 'Run the tests with coverage', load: () => import('./coverage.ts') },
    {
      name: 'mutate',
      summary: 'Run mutation tests: show which faults the suite would miss',
      load: () => import('./mutate.ts'),
    },
    { name: 'runs', summary: 'Show past runs, and which test runs what', load: () => import('./runs.ts') },
    {
      name: 'metrics',
      summary: 'Show the raw metrics of each file, and which files change together',
      load: () => import('./metrics.ts'),
    },
    {
      name: 'calibrate',
      summary: 'Fit the severity thresholds to this codebase',
      load: () => import('./calibrate.ts'),
    },
    { name: 'backtest', summary: 'Check the ranking against past fixes', load: () => import('./backtest.ts') },
    { name: 'mark', summary: 'Accept a finding, or claim that it is fixed', load: () => import('./mark.ts') },
  ],
  'Review:': [
    { name: 'diff', summary: 'Show what a change did to findings and coverage', load: () => import('./diff.ts') },
    { name: 'report', summary: 'Write an HTML page that maps the risk', load: () => import('./report.ts') },
  ],
  'Check your tests:': [
    { name: 'vet', summary: 'Check whether an edit weakened a test', load: () => import('./vet.ts') },
    { name: 'gate', summary: 'Grade the assertions of each test, without running it', load: () => import('./gate.ts') },
    { name: 'audit', summary: 'List the existing tests that check nothing', load: () => import('./audit.ts') },
    {
      name: 'prove',
      summary: 'Run tests to show that they are stable and catch faults',
      load: () => import('./prove.ts'),
    },
  ],
  'Set up:': [
    { name: 'doctor', summary: 'Check the set-up, and say how to fix each problem', load: () => import('./doctor.ts') },
    {
      name: 'hook',
      summary: 'Install or remove the nudge, a short summary after each commit',
      load: () => import('./hook.ts'),
    },
    { name: 'skills', summary: 'Install or remove the skills for coding agents', load: () => import('./skills.ts') },
    { name: 'mcp', summary: 'Serve heal to a coding agent, over MCP', load: () => import('./mcp.ts') },
  ],
};

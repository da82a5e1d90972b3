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
  'Every day:': [],
  'Measure:': [],
  'Judge tests:': [],
  'Set up:': [],
};

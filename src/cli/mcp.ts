import type { Command } from 'commander';
import { callOf } from './flags.ts';

export function define(command: Command): void {
  command.action(async () => (await import('../mcp/serve.ts')).serve(callOf(command).folder));
}

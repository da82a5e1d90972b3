import type { Command } from 'commander';
import { canAsk, warn } from './console.ts';
import { callOf } from './flags.ts';

export function define(command: Command): void {
  command.action(async () => {
    if (canAsk()) warn('This waits for an MCP client on stdin. `heal skills install --mcp` has your agent start it.');
    (await import('../mcp/serve.ts')).serve(callOf(command).folder);
  });
}

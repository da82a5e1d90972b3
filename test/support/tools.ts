import { spawnSync } from 'node:child_process';

/**
 * Skips the running test unless the command succeeds: `needs(context, 'go', 'version')`.
 * `.ci/run` installs every tool and sets HEAL_REQUIRE_TOOLS, which turns the skip into a failure.
 */
export function needs(context, command, ...args) {
  if (spawnSync(command, args, { stdio: 'ignore' }).status === 0) return;
  const reason = `needs \`${[command, ...args].join(' ')}\` to work`;
  if (process.env.HEAL_REQUIRE_TOOLS) throw new Error(reason);
  context.skip(reason);
}

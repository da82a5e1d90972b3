#!/usr/bin/env node
import { loadCompiled } from './compiled.ts';

const [command, subcommand, ...rest] = process.argv.slice(2);

// A project's version manager may put an older Node first on PATH, and the bundle would fail there in odd ways.
if (parseInt(process.versions.node) < 20) {
  process.stderr.write(
    `heal: This needs Node 20 or later, and runs on ${process.versions.node}. Switch to a newer one.\n`,
  );
  process.exit(command === 'hook' && subcommand === 'commit' ? 0 : 2);
}

// A commit waits for the nudge, so it does not wait for the command-line parser as well.
if (command === 'hook' && subcommand === 'commit' && rest.length === 0) loadCompiled('run-nudge.cjs', 'nudge');
else loadCompiled('run-program.cjs', command === 'status' ? 'status' : undefined);

#!/usr/bin/env node
import { loadCompiled } from './compiled.ts';

const [command, subcommand, ...rest] = process.argv.slice(2);

// A commit waits for the nudge, so it does not wait for the command-line parser as well.
if (command === 'hook' && subcommand === 'commit' && rest.length === 0) loadCompiled('run-nudge.cjs', 'nudge');
else loadCompiled('run-program.cjs', command === 'status' ? 'status' : undefined);

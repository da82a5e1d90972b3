#!/usr/bin/env node
const args = process.argv.slice(2);

// A commit waits for the nudge, so it does not wait for the command-line parser as well.
if (args.length === 2 && args[0] === 'hook' && args[1] === 'commit') {
  void import('./nudge.ts').then(({ nudge }) => nudge('.'));
} else {
  void import('./program.ts').then(({ runProgram }) => runProgram(args));
}

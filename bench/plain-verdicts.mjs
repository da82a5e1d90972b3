// Holds the verdicts of `heal mutate --json` to a plain script's.
import fs from 'node:fs';
import path from 'node:path';

/** Writes each mutant into its file under `root`, and gives those whose status `suiteFails` denies. */
export function deniedVerdicts(root, mutants, suiteFails) {
  return mutants.flatMap(({ file, line, change, from, to, replacement, status }) => {
    const place = path.join(root, file);
    const text = fs.readFileSync(place, 'utf8');
    const indexOf = ([row, column]) =>
      text.split('\n', row - 1).reduce((sum, each) => sum + each.length + 1, column - 1);
    fs.writeFileSync(place, text.slice(0, indexOf(from)) + replacement + text.slice(indexOf(to)));
    const fails = suiteFails();
    fs.writeFileSync(place, text);
    return status !== 'not_run' && fails === /killed|timeout|unviable/.test(status)
      ? []
      : `${file}:${line} ${change}: ${status}`;
  });
}

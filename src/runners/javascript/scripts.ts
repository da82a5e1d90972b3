// Reads how a package's scripts call a runner. They are never run whole: a test script may also lint, build or publish.
import type { Invocation } from '../runner.ts';
import { readLead } from './lead.ts';
import { NAMES_RUNNER, type PackageScript, type ScriptStep, mayWrap, scriptNamed } from './script-tree.ts';
import { unquoted } from './shell.ts';

const TEST_SCRIPTS = ['test', 'test:unit', 'test-unit', 'unit', 'tests'];

/** Where in a command's words the program stands, or -1. */
export type Finder = (words: string[]) => number;

/** The first call of `program`, behind any wrapper such as dotenv, npx, c8 or `node --flag path/to/program.js`. */
export function findInvocation(folder: string, program: RegExp, required?: string): Invocation | undefined {
  const finder: Finder = (words) =>
    words.findLastIndex(
      (word, at) =>
        program.test(unquoted(word)) &&
        (required === undefined || words.includes(required, at)) &&
        !words.slice(0, at).some((earlier) => NAMES_RUNNER.test(earlier)) &&
        mayWrap(words.slice(0, at)),
    );
  for (const script of TEST_SCRIPTS.flatMap((name) => scriptNamed(folder, name) ?? [])) {
    const calls = callsIn(script, finder);
    // In `some-linter jest && mocha`, jest is a folder.
    const found =
      calls.find((call) => !call.doubtful) ?? (callsIn(script, anyRunner).every((call) => call.doubtful) && calls[0]);
    if (found) return { nodeFlags: found.nodeFlags, args: found.args, script: { name: script.name ?? '', finder } };
  }
  return undefined;
}

const anyRunner: Finder = (words) => {
  const at = words.findIndex((word) => NAMES_RUNNER.test(word));
  return at !== -1 && mayWrap(words.slice(0, at)) ? at : -1;
};

export interface RunnerCall {
  nodeFlags: string[];
  args: string[];
  /** The program's own command has a wrapper that heal does not know. */
  doubtful: boolean;
}

export function callsIn(script: PackageScript, finder: Finder): RunnerCall[] {
  return script.steps.flatMap((step) => callsOf(step, finder));
}

export function callsOf({ words, call }: ScriptStep, finder: Finder): RunnerCall[] {
  const inner = call?.scripts.flatMap((script) => callsIn(script, finder)) ?? [];
  if (call && inner.length > 0) return inner.map((each) => ({ ...each, args: [...each.args, ...call.args] }));
  const at = finder(words);
  if (at === -1) return [];
  const { nodeFlags, unknown } = readLead(words.slice(0, at));
  return [{ nodeFlags, args: words.slice(at + 1), doubtful: unknown }];
}

// A test that can run only if production code exports more needs a seam, which is for a person to make.
import type { Failure } from '../../runners/result.ts';
import type { Attempt } from '../attempt.ts';
import type { FileEdit } from '../proposals/edits.ts';
import { type Proposal, type ProposedTest, textOf } from '../proposals/proposal.ts';

const NOT_EXPORTED =
  /export named '(\w+)'|Named export '(\w+)'|(\w+)\)? is not a function|declares '(\w+)' locally|no exported member (?:named )?'(\w+)'|`(\w+)` is private|name (\w+) not exported/;
const EXPORT_WORDS = /^\s*(export \{.*|(module\.)?exports\b.*)$|\bexport |\bpub(\(\w+\))? /gm;

/** The function of the target's file that `test` uses and, by its failure, cannot reach. */
export async function unreachable(
  { baseline, batch }: Attempt,
  proposal: Proposal,
  { test, failure }: { test: ProposedTest; failure: Failure },
): Promise<string | undefined> {
  const name = NOT_EXPORTED.exec(failure.message)?.slice(1).find(Boolean);
  const { file } = batch[0].target;
  if (name === undefined || !mentions(proposal, test, name)) return undefined;
  const functions = (await baseline.snapshot.outlineOf(file))?.functions ?? [];
  return functions.some(({ symbol }) => symbol === name) ? `${file} does not export ${name}.` : undefined;
}

function mentions(
  proposal: Proposal,
  { file, lines: [first, last] = [1, Infinity] }: ProposedTest,
  name: string,
): boolean {
  const lines = textOf(proposal, file).split('\n');
  return lines.slice(first - 1, last).some((line) => line.split(/\W+/).includes(name));
}

/** Whether the edit changes what a file exports, and nothing else. */
export function onlyExports({ before, after }: FileEdit): boolean {
  const essence = (text: string): string => text.replace(EXPORT_WORDS, '').replace(/\s+/g, '');
  return (
    before !== undefined && after !== undefined && after.length > before.length && essence(before) === essence(after)
  );
}

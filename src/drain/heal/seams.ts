// A test that can run only if production code exports more needs a seam, which is for a person to make.
import { LANGUAGES, languageOf } from '../../languages/table.ts';
import type { Failure } from '../../runners/result.ts';
import { textOfLines } from '../../system/files.ts';
import type { Attempt } from '../attempt.ts';
import type { FileEdit } from '../proposals/edits.ts';
import { type Proposal, type ProposedTest, textOf } from '../proposals/proposal.ts';

/** The function of the target's file that `test` uses and, by its failure, cannot reach. */
export async function unreachable(
  { baseline, batch }: Attempt,
  proposal: Proposal,
  { test, failure }: { test: ProposedTest; failure: Failure },
): Promise<string | undefined> {
  const { file } = batch[0].target;
  const rules = await languageOf(file)?.authoring();
  const name = rules?.exporting?.failure.exec(failure.message)?.slice(1).find(Boolean);
  const words = textOfLines(textOf(proposal, test.file), test.lines).split(/\W+/);
  if (name === undefined || !words.includes(name)) return undefined;
  const functions = (await baseline.snapshot.outlineOf(file))?.functions ?? [];
  return functions.some(({ symbol }) => symbol === name) ? `${file} does not export ${name}.` : undefined;
}

/** The first edit that changes what a file exports, and nothing else. */
export async function onlyExporting(edits: FileEdit[]): Promise<FileEdit | undefined> {
  const all = await Promise.all(LANGUAGES.map((language) => language.authoring()));
  // A component's script is in one of these languages too, so each is tried.
  const patterns = all.flatMap(({ exporting }) => exporting?.words ?? []);
  const essence = (text: string, words: RegExp): string => text.replace(words, '').replace(/\s+/g, '');
  return edits.find(
    ({ before, after }) =>
      before !== undefined &&
      after !== undefined &&
      after.length > before.length &&
      patterns.some((words) => essence(before, words) === essence(after, words)),
  );
}

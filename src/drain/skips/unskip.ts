// Takes the markers off a skipped test, and nothing else.
import { parseFile } from '../../languages/parse.ts';
import type { TestDeclaration } from '../../languages/syntax/declarations.ts';
import { applySplices } from '../../languages/edits/splice.ts';
import { languageOf } from '../../languages/table.ts';

/** The text in which `test` runs. Undefined when one of its markers does more than skip, or has a form not known here. */
export async function unskipped(file: string, text: string, test: TestDeclaration): Promise<string | undefined> {
  const markers = [...new Set(test.skips.filter(({ conditional }) => !conditional).map(({ node }) => node))];
  const rules = await languageOf(file)?.authoring();
  const splices = markers.flatMap((node) => rules?.unskip(node) ?? []);
  if (splices.length < markers.length) return undefined;
  const after = applySplices(text, splices);
  const [old, now] = [await parseFile(file, text), await parseFile(file, after)];
  return now?.root.hasError && !old?.root.hasError ? undefined : after;
}

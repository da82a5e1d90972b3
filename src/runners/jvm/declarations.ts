// The tests that a file declares, for what a report leaves out.
import { type DeclaredTest, readTestCode } from '../../languages/edits/test-code.ts';
import { unlessPastLimit } from '../../languages/limits.ts';
import { memoize, memoizeWeakly } from '../../system/collections.ts';
import { escapeRegExp } from '../../system/wording.ts';
import type { Sources } from './sources.ts';

export const declarationsIn = memoizeWeakly((sources: Sources) =>
  memoize(async (file: string): Promise<DeclaredTest[]> => {
    const code = await readTestCode(file, sources.textOf(file)).catch(unlessPastLimit);
    return code?.tests ?? [];
  }),
);

/** Some versions of Surefire give a class's display name, after those of the classes around it, in place of its name. */
export async function classShownAs(sources: Sources, owner: string, shown: string, method: string): Promise<string> {
  const file = sources.fileOfClass(owner);
  const top = owner.replace(/\$.*/, '');
  const isName = shown === top || shown.startsWith(`${top}$`) || /^(\w+\.){2,}[\w$]+$/.test(shown);
  if (isName || file === undefined || sources.fileOfClass(shown) !== undefined) return shown;
  const text = sources.textOf(file);
  const labelOf = (name: string): string => {
    const annotated = `@DisplayName\\(\\s*"((?:[^"\\\\]|\\\\.)*)"\\s*\\)[^{;]*?\\bclass\\s+${escapeRegExp(name)}\\b`;
    return (new RegExp(annotated).exec(text)?.[1]?.replace(/\\(.)/g, '$1') ?? name.replaceAll('_', ' ')).trim();
  };
  /** Its own label counts most, and then those of the classes around it. */
  const likenessOf = ({ suites }: DeclaredTest): number => {
    const labels = suites.map(labelOf);
    const own = labels.pop() ?? '';
    return (shown.endsWith(own) ? 100 * own.length : 0) + labels.filter((label) => shown.includes(label)).length;
  };
  const namesakes = (await declarationsIn(sources)(file)).filter(({ name }) => name === method);
  const [best] = namesakes.sort((a, b) => likenessOf(b) - likenessOf(a));
  return best ? [top, ...best.suites.slice(1)].join('$') : owner;
}

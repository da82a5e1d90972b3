// Puts tests into a file, with the imports that their edits need.
import type { Patch } from '../../../../languages/mutations/rules.ts';
import type { ParsedFile, SyntaxNode } from '../../../../languages/parse.ts';
import { readScope } from '../../../../languages/python/scopes.ts';
import { groupBy } from '../../../../system/collections.ts';
import { patched, placedAfter, removalsOf } from '../../../amplify/composing.ts';
import { KEPT_BREAK } from '../../../amplify/draft.ts';
import type { Placed } from '../../../amplify/language.ts';
import { PythonImports } from '../writing/imports.ts';
import { wrapped } from '../writing/layout.ts';
import { INDENT } from './candidate.ts';
import type { Codebase } from './codebase.ts';

/** A string, a comment, a reference or a keyword argument, each of which stays, or else a variable. */
// eslint-disable-next-line no-control-regex -- these two enclose a reference
const NAME = /"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#.*|\x02[^\x03]*\x03|\w+=(?!=)|(?<![.\w])(\w+)/g;

export function composed(
  file: ParsedFile,
  added: Placed[],
  { removed, records }: { removed: SyntaxNode[]; records: boolean },
  { own, borrowed }: Codebase,
): string {
  const imports = new PythonImports(file.root, { module: own.name, names: new Set() });
  const taken = new Set([...borrowed.keys()].filter(imports.isTaken));
  const withImports = (text: string): string => {
    const isLocal = (name: string): boolean =>
      new RegExp(`^\\s*${name} = |\\b(as|for|import) ${name}\\b|def \\w+\\((.*, )?${name}[,):]`, 'm').test(text);
    const isBorrowed = (name: string): boolean => borrowed.has(name) && !taken.has(name) && !isLocal(name);
    return imports.resolve(
      text.replace(NAME, (token, name = '') => (isBorrowed(name) ? `${borrowed.get(name)}` : token)),
    );
  };
  const tests = added.map(({ seed, text }) => {
    const margin = seed.test.suites.length > 0 ? ' '.repeat(seed.test.node.startPosition.column) : '';
    const laidOut = (line: string): string[] =>
      records || file.text.includes(line.trim())
        ? [line]
        : wrapped(margin + line).map((part) => part.slice(margin.length));
    return { seed, text: withImports(text).split('\n').flatMap(laidOut).join('\n') };
  });
  const driven = appended(
    file,
    tests.filter(({ seed }) => seed.madeUp),
    withImports,
  );
  const edited = tests.filter(({ seed }) => !seed.madeUp);
  return patched(file.text, [
    ...imports.insertions().map(({ at, end = at, text }) => ({ start: at, end, replacement: text })),
    ...removalsOf(
      removed,
      edited.map(({ seed }) => seed.test.node),
      records ? 'pass' : undefined,
    ),
    ...edited.map(({ seed: { test }, text }) =>
      placedAfter(test.node, text, test.suites.length > 0 ? '\n\n' : '\n\n\n'),
    ),
    ...driven,
  ]);
}

/** A driver's tests end their class, or else the file. */
function appended({ root, text: old }: ParsedFile, tests: Placed[], withImports: (text: string) => string): Patch[] {
  const { classes } = readScope(root);
  const isScript = root.lastNamedChild?.text.startsWith('if __name__');
  const end = (isScript && root.lastNamedChild?.startIndex) || old.length;
  const openingOf = ({ seed }: Placed): string =>
    /^class .*/m.exec(seed.test.suites.at(-1)?.node.text ?? '')?.[0] ?? '';
  return [...groupBy(tests, openingOf)].map(([opening, own]) => {
    const texts = own.map(({ text }) => text);
    const last = classes
      .get(/\w+(?=[(:])/.exec(opening)?.[0] ?? '')
      ?.definition.childForFieldName('body')?.lastNamedChild;
    if (last) return placedAfter(last, texts.join('\n\n'), '\n\n');
    const block = opening
      ? `${withImports(opening)}\n${texts.join('\n\n').replace(/^(?=.)/gm, INDENT)}`
      : texts.join('\n\n\n');
    const [before, after] = isScript ? ['', '\n\n'] : [old === '' || old.endsWith('\n') ? '\n\n' : '\n\n\n', ''];
    return { start: end, end, replacement: `${before}${block.replaceAll(KEPT_BREAK, '\n')}\n${after}` };
  });
}

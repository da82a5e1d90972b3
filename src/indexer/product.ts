// Marks the sources that are not the product. Few changes can move that line, so it is seldom drawn again.
import { folderOf } from '../languages/paths/segments.ts';
import { type Doubt, covers, declaresProduct } from '../languages/product/doubts.ts';
import { importedAs, importsNaming } from '../languages/product/import-names.ts';
import { roleByPath } from '../languages/roles.ts';
import { languageOf } from '../languages/table.ts';
import { readTextIn } from '../system/files.ts';
import { isCode } from './describe-files.ts';
import type { Facts } from './examine.ts';
import type { FactsReader } from './facts-cache.ts';
import type { IndexedFile, ProductGrounds } from './snapshot.ts';

/** Sets every file's `aside` in place. */
export async function markAside(root: string, files: IndexedFile[], readFacts: FactsReader): Promise<ProductGrounds> {
  const { tellApart } = await import('../languages/product/tell-apart.ts');
  const code = files.filter(isModule);
  const facts = await readFacts(code);
  const { aside, doubts, suspects, witness } = await tellApart(
    code.map((file, at) => ({
      path: file.path,
      isTest: file.role === 'test',
      mark: facts[at]?.mark,
      imports: facts[at]?.outline?.imports ?? [],
    })),
    files.map((file) => file.path),
    (file) => readTextIn(root, file),
  );
  for (const file of files) file.aside = aside.get(file.path);
  const names = new Set(suspects.map(importedAs));
  const clues = code.map((file, at): [string, string] => [file.path, clueOf(file, facts[at], names)]);
  return {
    doubts,
    witness,
    names: [...names],
    folders: [...new Set(suspects.map(folderOf))],
    clues: Object.fromEntries(clues.filter(([, clue]) => clue !== '')),
  };
}

/** Whether every file keeps its `aside` through a change. The `fresh` files have been described. */
export async function keepsAside(
  grounds: ProductGrounds,
  { fresh, addedOrRemoved }: { fresh: IndexedFile[]; addedOrRemoved: string[] },
  readFacts: FactsReader,
): Promise<boolean> {
  if (fresh.some((file) => declaresProduct(file.path)) || addedOrRemoved.some((one) => bearsOn(grounds, one)))
    return false;
  const code = fresh.filter(isModule);
  const facts = await readFacts(code);
  const names = new Set(grounds.names);
  const clues = new Map(code.map((file, at) => [file.path, clueOf(file, facts[at], names)]));
  return fresh.every(
    (file) =>
      (clues.get(file.path) ?? '') === (grounds.clues[file.path] ?? '') &&
      (clues.has(file.path) || file.aside === undefined),
  );
}

function isModule(file: IndexedFile): boolean {
  return isCode(file) && languageOf(file.path) !== undefined;
}

/** All that a file's content adds to the evidence. */
function clueOf({ role }: IndexedFile, facts: Facts | undefined, names: ReadonlySet<string>): string {
  const mark = role === 'source' ? facts?.mark : undefined;
  const marked = mark ? [mark.kind === 'loaded' ? mark.kind : mark.reason] : [];
  return [...marked, ...importsNaming(names, facts?.outline?.imports ?? []).sort()].join('\n');
}

function bearsOn({ doubts, folders, clues, witness }: ProductGrounds, file: string): boolean {
  const isDoubted = (doubt: Doubt): boolean => doubt.about !== 'other scripts' && covers(doubt, file);
  if (witness === undefined ? languageOf(file) : file === witness) return true;
  if (declaresProduct(file) || Object.hasOwn(clues, file)) return true;
  return (
    languageOf(file) !== undefined &&
    (folders.includes(folderOf(file)) || (roleByPath(file) === 'source' && doubts.some(isDoubted)))
  );
}

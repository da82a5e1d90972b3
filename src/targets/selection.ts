// Which files and functions the user asked about.
import type { Finding } from '../findings/finding.ts';
import type { FilePatch } from '../history/functions/patches.ts';
import { changesSince, startOfWork } from '../history/functions/since.ts';
import type { IndexedFile, QuickSnapshot } from '../indexer/snapshot.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { memoize } from '../system/collections.ts';
import { isWithin } from '../system/paths.ts';
import type { Candidate } from './file-targets.ts';
import { isTooling } from './gaps.ts';
import { type Owners, changedBy, ownersOf } from './own-lines.ts';
import { type Scope, resolveScope } from './scope.ts';
import type { Study } from './study.ts';

export interface SelectionOptions {
  /** As typed: paths, PATH:SYMBOL, finding ids, or parts of names. None means the whole repository. */
  scopes?: string[];
  /** A repository path that stands in when there are no scopes. */
  within?: string;
  /** Where the user stands. Relative paths are tried from there first. */
  folder?: string;
  /** Only what this branch and the working tree changed. */
  changed?: boolean;
  /** Only what changed since HEAD parted from this commit. */
  base?: string;
}

export interface Selection {
  scopes: Scope[];
  hasFile(path: string): boolean;
  /** Whether the whole file is set aside, and was not asked for. */
  isAside(file: IndexedFile): boolean;
  /** Tells which of a file's functions were asked for. Null stands for the code outside them. */
  symbolsIn(path: string, functions: readonly FunctionOutline[]): (symbol: string | null) => boolean;
  narrow(study: Study, candidates: Candidate[]): Candidate[];
}

export async function select(
  root: string,
  snapshot: QuickSnapshot,
  findings: Finding[],
  { scopes: typed = [], within = '', folder = root, changed, base }: SelectionOptions,
): Promise<Selection> {
  const scopes: Scope[] = typed.length === 0 ? [{ path: within }] : [];
  for (const text of typed) scopes.push(await resolveScope(text, { root, folder, snapshot, findings }));
  const wantsEdits = base !== undefined || (changed && snapshot.history.head);
  const edits = wantsEdits ? await changesSince(root, await startOfWork(root, base)) : undefined;
  const holdsProduct = memoize((scope: Scope) =>
    snapshot.files.some(
      (file) => file.role === 'source' && file.hasCode && file.aside === undefined && isWithin(scope.path, file.path),
    ),
  );
  // Whoever names a migration, or a folder of them, wants its targets.
  const isNamed = (file: string): boolean =>
    typed.length > 0 && scopes.some((scope) => scope.path !== '' && isWithin(scope.path, file) && !holdsProduct(scope));
  const asideOf = (file: IndexedFile): string | undefined => {
    const aside = isTooling(file) ? 'It is tooling: a script, an example, a benchmark or configuration' : file.aside;
    return aside === undefined || isNamed(file.path) ? undefined : aside;
  };
  return {
    scopes,
    hasFile: (path) =>
      scopes.some((scope) => isWithin(scope.path, path)) && (!edits || Boolean(edits.get(path)?.hunks.length)),
    isAside: (file) => asideOf(file) !== undefined,
    symbolsIn(path, functions) {
      const own = scopes.filter((scope) => isWithin(scope.path, path));
      const hunks = edits?.get(path)?.hunks;
      const changed = hunks && [...changedBy(hunks, functions)].map(({ symbol }) => symbol);
      const owners = ownersOf(functions);
      const isChanged = (symbol: string | null): boolean | undefined =>
        symbol === null
          ? hunks?.some(({ newStart, newEnd }) => newEnd > newStart && isOutside(owners, newStart, newEnd))
          : changed?.includes(symbol);
      return (symbol) =>
        (isChanged(symbol) ?? true) &&
        own.some(({ symbols }) => !symbols || symbols.some((name) => `${symbol ?? ''}.`.startsWith(`${name}.`)));
    },
    narrow(study, candidates) {
      const own = scopes.filter((scope) => isWithin(scope.path, study.file.path));
      const aside = asideOf(study.file);
      return edited(candidates, study, edits?.get(study.file.path)).flatMap((candidate) =>
        inScope({ ...candidate, aside: aside ?? candidate.aside }, own),
      );
    },
  };
}

function isOutside(owners: Owners, start: number, end: number): boolean {
  return Array.from({ length: end - start }, (_, at) => owners[start + at]).includes(undefined);
}

function edited(candidates: Candidate[], { functions }: Study, edit: FilePatch | undefined): Candidate[] {
  if (!edit) return candidates;
  const symbols = [...changedBy(edit.hunks, functions)].map(({ symbol }) => symbol);
  return candidates.filter(({ target }) => target.symbol === null || symbols.includes(target.symbol));
}

/** A function takes in those inside it. A target that the user names exactly is never set aside. */
function inScope(candidate: Candidate, scopes: Scope[]): Candidate[] {
  const { file, symbol, why } = candidate.target;
  if (
    scopes.some(({ path, symbols }) =>
      symbols ? symbols.length === 1 && symbols[0] === symbol : symbol === null && path === file,
    )
  ) {
    return [{ ...candidate, aside: undefined }];
  }
  const holds = ({ symbols, driftOnly }: Scope): boolean =>
    (!driftOnly || why.some(({ signal }) => signal === 'drift')) &&
    (!symbols || symbol === null || symbols.some((name) => `${symbol}.`.startsWith(`${name}.`)));
  return scopes.some(holds) ? [candidate] : [];
}

// Carries one file's part of a fix to today's code, a declaration at a time, wherever each has moved.
import { align, renamesBetween, search } from './align.ts';
import { type Undo, textOf, undo } from './merge.ts';
import { type Shape, type Version, nameOf, shapeOf } from './shape.ts';

export interface Carried {
  home: Version;
  edits: Undo[];
  /** It only serves the rest: an import, or a declaration that the fix added or took away. */
  isSupport: boolean;
  /** What the edited declaration declares. */
  name: string | undefined;
}

export interface Finder {
  /** The file that the fixed one has become. */
  successor: Version | undefined;
  /** The other sources that mention a name. */
  mentioning(name: string): Promise<Version[]>;
}

const isImport = ({ type }: Shape): boolean => /^(import_|use_declaration|future_import)/.test(type);

/** Undefined when the two sides differ only in comments, types or layout. What does not carry is left out. */
export async function carry(broken: Shape, fixed: Shape, finder: Finder): Promise<Carried[] | undefined> {
  const before = align(fixed.children, broken.children);
  const paired = new Set(before.values());
  const changed = [...before].filter(([unit, old]) => unit.key !== old.key);
  const added = fixed.children.filter((unit) => !before.has(unit));
  const removed = broken.children.filter((unit) => !paired.has(unit));
  if (!changesBehaviour([...changed.flat(), ...added, ...removed], [broken, fixed])) return undefined;
  const { successor } = finder;
  const now = align(fixed.children, successor?.shape.children ?? []);
  const carried: Carried[] = [];
  for (const [unit, old] of changed) {
    const found = await counterpartOf(unit, now.get(unit), finder);
    const edits = found && undoIn(unit, old, ...found);
    if (found && edits) carried.push({ home: found[1], edits, isSupport: isImport(unit), name: nameOf(found[0]) });
  }
  if (!successor) return carried;
  const counterparts = new Map(
    [...before].flatMap(([unit, old]) => (now.has(unit) ? [[old, now.get(unit) as Shape]] : [])),
  );
  return [
    ...carried,
    ...added.flatMap((unit) => now.get(unit) ?? []).map((unit) => takenAway(unit, successor)),
    ...broughtBack(removed, broken, counterparts, successor),
  ];
}

const isSupport = (unit: Shape): boolean => isImport(unit) || nameOf(unit) !== undefined;

function takenAway(unit: Shape, home: Version): Carried {
  const edit = { start: unit.start, end: unit.end, replacement: '', ...(isSupport(unit) && { adds: unit }) };
  return { home, edits: [edit], isSupport: isSupport(unit), name: nameOf(unit) };
}

/** Each goes after today's counterpart of what stood before it, unless its name has come back already. */
function broughtBack(removed: Shape[], broken: Shape, counterparts: Map<Shape, Shape>, home: Version): Carried[] {
  const declared = new Set(home.shape.children.flatMap((unit) => [unit.key, nameOf(unit) ?? unit.key]));
  const first = home.shape.children.find(({ type }) => type !== 'future_import_statement');
  return removed
    .filter((old) => !declared.has(nameOf(old) ?? old.key))
    .map((old) => {
      const anchor = broken.children.slice(0, broken.children.indexOf(old)).findLast((each) => counterparts.has(each));
      const at = (anchor && counterparts.get(anchor)?.end) ?? first?.start ?? 0;
      const edits = [{ start: at, end: at, replacement: `\n${textOf(old, old)}\n` }];
      return { home, edits, isSupport: isSupport(old), name: nameOf(old) };
    });
}

/** An import counts only for a name that the code uses, or for what loading it does. */
function changesBehaviour(units: Shape[], [broken, fixed]: [Shape, Shape]): boolean {
  if (!units.every(isImport)) return true;
  const wordsIn = (side: Shape, imports: boolean): Set<string> =>
    new Set(side.children.filter((unit) => isImport(unit) === imports).flatMap(({ words }) => words));
  const [then, now, used] = [wordsIn(broken, true), wordsIn(fixed, true), wordsIn(fixed, false)];
  const differing = [...then, ...now].filter((word) => then.has(word) !== now.has(word));
  return (
    differing.some((word) => used.has(word)) ||
    units.some(({ words }) => words.length === 2 && words[1]?.startsWith('"'))
  );
}

async function counterpartOf(
  unit: Shape,
  aligned: Shape | undefined,
  finder: Finder,
): Promise<[Shape, Version] | undefined> {
  const { successor } = finder;
  const name = nameOf(unit);
  if (successor && aligned && (name === undefined || nameOf(aligned) === name)) return [aligned, successor];
  for (const home of name === undefined ? [] : await finder.mentioning(name)) {
    const namesake = home.shape.children.find((each) => nameOf(each) === name && search(unit, each) !== undefined);
    if (namesake) return [namesake, home];
  }
  const renamed = aligned ?? (successor && search(unit, successor.shape));
  return successor && renamed && [renamed, successor];
}

function undoIn(unit: Shape, old: Shape, today: Shape, home: Version): Undo[] | undefined {
  const scope = { unit: today, file: home.shape, keepsAdditions: isImport(unit) };
  const plainly = undo(unit, old, today, { ...scope, renames: new Map() });
  const renames = renamesBetween(unit, today);
  if (renames.size === 0 || scope.keepsAdditions) return plainly;
  return undo(shapeOf(unit.node, renames), shapeOf(old.node, renames), today, { ...scope, renames }) ?? plainly;
}

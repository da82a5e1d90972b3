// Which part of one version is which part of another.
import { diffArrays } from 'diff';
import { groupBy } from '../../system/collections.ts';
import { type Shape, descendantsOf, likeness, nameOf } from './shape.ts';

const LEAST_ALIKE = 0.5;
const LEAST_ALIKE_ELSEWHERE = 0.7;
/** Fewer words than this turn up again by chance. */
const TELLING = { words: 3, characters: 6 };
const MOST_PAIRS = 10_000;

/** Those that are the same, then those of one name, then those that are alike and lie between the same others. */
export function align(ones: Shape[], others: Shape[], exactly = false): Map<Shape, Shape> {
  const pairs = new Map<Shape, Shape>();
  const gaps: [Shape[], Shape[]][] = [[[], []]];
  let [at, otherAt] = [0, 0];
  for (const { added, removed, count } of diffArrays(ones.map(keyOf), others.map(keyOf))) {
    const [own, theirs] = [
      added ? [] : ones.slice(at, (at += count)),
      removed ? [] : others.slice(otherAt, (otherAt += count)),
    ];
    if (added || removed) gaps.at(-1)?.[added ? 1 : 0].push(...own, ...theirs);
    else {
      own.forEach((each, place) => pairs.set(each, theirs[place] as Shape));
      gaps.push([[], []]);
    }
  }
  if (exactly) return pairs;
  const named = groupBy(gaps.flatMap(([, theirs]) => theirs).filter(isDeclaration), nameOf);
  for (const one of gaps.flatMap(([own]) => own).filter(isDeclaration)) {
    const other = named.get(nameOf(one))?.shift();
    if (other) pairs.set(one, other);
  }
  const taken = new Set(pairs.values());
  for (const [own, theirs] of gaps)
    pairAlike(
      own.filter((each) => !pairs.has(each)),
      theirs.filter((each) => !taken.has(each)),
      pairs,
    );
  return pairs;
}

const keyOf = ({ key }: Shape): string => key;

/** Their order does not matter. */
export function isDeclaration(shape: Shape): boolean {
  const isTopLevel = shape.parent !== undefined && !shape.parent.parent && !shape.parent.node.parent;
  return (isTopLevel || /function_|method_|decorated_|class_/.test(shape.type)) && nameOf(shape) !== undefined;
}

function pairAlike(ones: Shape[], others: Shape[], pairs: Map<Shape, Shape>): void {
  const [only] = ones;
  if (only && ones.length === 1 && others.length === 1 && !isDeclaration(only))
    return void pairs.set(only, others[0] as Shape);
  if (ones.length * others.length > MOST_PAIRS) return;
  const scored = ones.flatMap((one, at) =>
    others.map((other, otherAt) => ({
      at,
      otherAt,
      score: likeness(one, other) + (one.type === other.type && !isDeclaration(one) ? 0.25 : 0),
    })),
  );
  const best = scored.reduce((most, each) => (each.score > most.score ? each : most), { at: 0, otherAt: 0, score: 0 });
  if (best.score < LEAST_ALIKE) return;
  pairs.set(ones[best.at] as Shape, others[best.otherAt] as Shape);
  pairAlike(ones.slice(0, best.at), others.slice(0, best.otherAt), pairs);
  pairAlike(ones.slice(best.at + 1), others.slice(best.otherAt + 1), pairs);
}

/** Where code has moved to within `scope`, if only one place is the same, or clearly the most alike. */
export function search(wanted: Shape, scope: Shape, exactly = false): Shape | undefined {
  const isTelling =
    wanted.words.length >= TELLING.words ||
    (wanted.words.join('').length >= TELLING.characters && !wanted.type.endsWith('identifier'));
  if (!isTelling) return undefined;
  const kin = [...descendantsOf(scope)].filter(({ type }) => type === wanted.type);
  const same = kin.filter(({ key }) => key === wanted.key);
  if (same.length > 0 || exactly) return same.length === 1 ? same[0] : undefined;
  const [best, next] = kin
    .map((shape) => ({ shape, score: likeness(wanted, shape) }))
    .sort((a, b) => b.score - a.score);
  return best && best.score >= LEAST_ALIKE_ELSEWHERE && best.score > (next?.score ?? 0) ? best.shape : undefined;
}

/** The identifiers that have had another name put in their place, and that `now` no longer has. */
export function renamesBetween(then: Shape, now: Shape): Map<string, string> {
  const [before, after] = [new Set(then.words), new Set(now.words)];
  const renames = new Map<string, string>();
  const parts = diffArrays(then.words, now.words, { maxEditLength: 2000 }) ?? [];
  for (const [at, { removed, value }] of parts.entries()) {
    const next = parts[at + 1];
    if (!removed || !next?.added || next.value.length !== value.length) continue;
    value.forEach((name, place) => {
      const other = next.value[place] as string;
      if (
        [name, other].every((word) => /^[\p{L}_$][\p{L}\d_$]*$/u.test(word)) &&
        !after.has(name) &&
        !before.has(other)
      )
        renames.set(name, other);
    });
  }
  return renames;
}

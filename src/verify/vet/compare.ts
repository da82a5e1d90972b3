// Finds each old test among the new ones, wherever it went, and compares the two.
import { isConstant } from '../../languages/edits/checks.ts';
import { spell } from '../../languages/edits/spelling.ts';
import type { Term } from '../../languages/edits/term.ts';
import { assertionConcerns, checkKey } from './assertions.ts';
import { bindingConcerns } from './bindings.ts';
import { pairUp } from './difference.ts';
import { type TestEdit, type Concern, type RepairedFailure, held, rejected } from './edit.ts';
import { detourConcerns, exitsBefore } from './guards.ts';
import { importConcerns } from './imports.ts';
import { literalConcerns } from './literals.ts';
import { adoptNewNames } from './renames.ts';
import { focusConcerns, skipConcerns } from './skips.ts';
import { tableConcerns } from './tables.ts';
import type { Unit } from './units.ts';
import { valueIn } from './values.ts';

/** What lies outside the tests of one file, before and after. A side where there is no file is empty. */
export interface FilePair {
  was: Unit;
  now: Unit;
}

/** The share of their words that two tests of different names must have in common to be one test. */
const ALIKE = 0.5;

export function compareFiles(files: FilePair[], repair: RepairedFailure | undefined): Concern[] {
  const successors = new Map(files.map(({ was, now }) => [was, now]));
  const fileOf = ({ outer }: Unit): Unit | undefined => outer && (successors.get(outer) ?? outer);
  const { pairs, gone, come } = pairTests(files, (unit) => fileOf(unit)?.code.path ?? '');
  const edits = [...files, ...pairs.map(([was, now]) => ({ was, now }))].map((pair) => ({ ...pair, repair }));
  if (!repair) edits.forEach(adoptNewNames);
  const kept = pairs.map(([, now]) => now);
  const nothingOf = (unit: Unit): Unit => ({ ...unit, terms: [], checks: [], helperCalls: [], inner: [] });
  return [
    ...edits.flatMap((edit) =>
      compareUnits(
        edit,
        kept.filter(({ outer }) => outer === edit.now),
      ),
    ),
    ...edits.filter(({ was, now }) => fileOf(was) !== now.outer).flatMap(constantConcerns),
    ...gone.map((was) => rejected({ was, now: fileOf(was) ?? was, repair }, 'test_removed', 'removed test')),
    ...come.flatMap((now) => {
      const edit = { was: nothingOf(now), now, repair };
      if (!repair) return focusConcerns(edit);
      return [...skipConcerns(edit, []), held(edit, 'value_changed', 'new test', undefined, now.terms[0])];
    }),
  ];
}

/** A test that moved to another file finds other constants there. */
function constantConcerns(edit: TestEdit): Concern[] {
  const namesIn = ({ checks }: Unit): Term[] =>
    checks.flatMap(({ expected }) => expected).filter(({ kind }) => kind === 'name');
  return pairUp(namesIn(edit.was), namesIn(edit.now), ({ text }) => text).pairs.flatMap(([was, now]) => {
    const [old, next] = [valueIn(edit.was, valueIn(edit.was, was)), valueIn(edit.now, valueIn(edit.now, now))];
    const isChanged =
      isConstant(old) && isConstant(next) && spell(old) !== spell(next) && !edit.now.terms.includes(next);
    return isChanged ? rejected(edit, 'expected_changed', 'expected value change', old.parent, next.parent) : [];
  });
}

function compareUnits(edit: TestEdit, kept: Unit[]): Concern[] {
  const { was, now } = edit;
  const isUntouched = was.test && was.test.skipped === now.test?.skipped && surroundedText(was) === surroundedText(now);
  if (isUntouched) return [];
  return [
    ...skipConcerns(edit, kept),
    ...assertionConcerns(edit),
    ...detourConcerns(edit),
    ...tableConcerns(edit),
    ...bindingConcerns(edit),
    ...literalConcerns(edit),
    ...importConcerns(edit),
  ];
}

/** A test's text, with the opening of everything around it and the exits on the way to it. */
function surroundedText({ terms, outer }: Unit): string {
  const tops = terms.filter(({ parent }) => parent === terms[0]?.parent);
  const openings = [];
  for (let inner = terms[0]; inner?.parent; inner = inner.parent) {
    const { kind, text, start } = inner.parent;
    if (kind !== 'block') openings.push(kind === 'try' ? text : text.slice(0, inner.start - start));
  }
  const exits = terms[0] ? exitsBefore(terms[0], outer) : [];
  return [...openings, ...[...exits, ...tops].map(({ text }) => text)].join('\0');
}

function pairTests(files: FilePair[], fileOf: (unit: Unit) => string): ReturnType<typeof pairUp<Unit>> {
  const title = ({ test }: Unit): string => [...(test?.suites ?? []), test?.name].join('\0');
  const checks = (unit: Unit): string => unit.checks.map(checkKey).join('\n');
  const named = pairUp(
    files.flatMap(({ was }) => was.inner),
    files.flatMap(({ now }) => now.inner),
    (unit) => fileOf(unit) + title(unit) + bodyOf(unit),
    (unit) => `${unit.test?.name}${bodyOf(unit)}`,
    (unit) => fileOf(unit) + title(unit) + checks(unit),
    (unit) => fileOf(unit) + title(unit),
    (unit) => bodyOf(unit) || undefined,
    (unit) => `${fileOf(unit)}\0${unit.test?.name}`,
    title,
  );
  const come = new Map(named.come.map((unit) => [unit, wordsOf(unit)]));
  const gone = named.gone.filter((was) => {
    const words = wordsOf(was);
    const [best] = [...come]
      .map(([now, others]) => ({ now, share: overlap(words, others) }))
      .sort((a, b) => b.share - a.share);
    if (!best || best.share < ALIKE) return true;
    named.pairs.push([was, best.now]);
    return !come.delete(best.now);
  });
  return { pairs: named.pairs, gone, come: [...come.keys()] };
}

function bodyOf({ terms }: Unit): string {
  const body = terms.find(({ kind }) => kind === 'block');
  return body ? spell(body) : '';
}

function wordsOf({ terms }: Unit): Set<string> {
  return new Set(terms.filter(({ kind }) => ['name', 'word', 'literal'].includes(kind)).map((term) => spell(term)));
}

function overlap(a: Set<string>, b: Set<string>): number {
  const shared = [...a].filter((word) => b.has(word)).length;
  return shared / (a.size + b.size - shared);
}

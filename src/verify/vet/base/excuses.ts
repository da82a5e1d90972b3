// What a repair may never do, everyday work may do for a reason that shows in the rest of the change.
import { spell } from '../../../languages/edits/spelling.ts';
import { type Term, ancestorsOf, holds } from '../../../languages/edits/term.ts';
import { languageOf } from '../../../languages/table.ts';
import { groupBy, once } from '../../../system/collections.ts';
import { checkKey } from '../assertions.ts';
import type { FilePair } from '../compare.ts';
import type { Concern } from '../edit.ts';
import { type Unit, nameOfFunction } from '../units.ts';
import type { ChangedTree } from './changes.ts';
import { type CodeChange, wordsIn } from './code-under-test.ts';

type Excuse = (concern: Concern, code: CodeChange | undefined) => Concern | undefined;

/** Gives the concern as it stands once the whole change is known, or undefined if nothing is left of it. */
export function excuser(files: FilePair[], concerns: Concern[], tree: ChangedTree): Excuse {
  const excuseRemoval = removalExcuser(files, tree);
  const newInputs = new Set(
    concerns.flatMap(({ rule, edit }) => (rule === 'value_changed' && edit.was.test ? edit.was : [])),
  );
  return (concern, code) => {
    if (concern.rule === 'assertion_removed' || concern.rule === 'test_removed') return excuseRemoval(concern, code);
    if (concern.rule !== 'expected_changed') return concern;
    if (code) return lookAt(concern, 'along with the code');
    return newInputs.has(concern.edit.was) ? lookAt(concern, 'along with the input') : concern;
  };
}

function removalExcuser(files: FilePair[], tree: ChangedTree): Excuse {
  const hasMoved = survivalOf(files, (unit) => (unit.test?.skipped ? [] : unit.checks.map(checkKey)));
  const valueSurvives = survivalOf(files, (unit) => literalsOf(unit.terms));
  const hasCopy = copyFinder(tree);
  return (concern, code) => {
    if (losesNothing(concern, hasMoved)) return undefined;
    const why = replacementOf(concern, hasCopy) ?? fateOfContents(concern, code, valueSurvives);
    return why === undefined ? concern : lookAt(concern, why);
  };
}

/** What was removed stands elsewhere, or another concern speaks of it. Without `before`, it was a whole test. */
function losesNothing({ edit: { was, now }, before, rule }: Concern, hasMoved: (key: string) => boolean): boolean {
  const checks = was.checks.filter(({ term }) => !before || term === before);
  if (checks.length > 0 && checks.every((check) => hasMoved(checkKey(check)))) return true;
  if (!before) return false;
  // The tests of a deleted file speak for its tables and helpers.
  return isDeleted(now) || (rule === 'assertion_removed' && leftWithItsHelper(before, now));
}

function replacementOf({ edit: { was, now }, before }: Concern, hasCopy: (unit: Unit) => boolean): string | undefined {
  if (before) return isHandedOn(before, was, now) ? 'the test checks in another way' : undefined;
  if (was.test?.skipped) return 'already skipped';
  return hasCopy(was) ? 'a copy remains' : undefined;
}

function fateOfContents(
  { edit: { was, now }, before }: Concern,
  code: CodeChange | undefined,
  valueSurvives: (value: string) => boolean,
): string | undefined {
  const terms = was.terms.filter((term) => (!before || holds(before, term)) && !isTitle(term, was));
  if (code && ((code.lostFile && isDeleted(now)) || namesLostCode(terms, was, code))) return 'along with its code';
  const values = [...new Set(literalsOf(terms))];
  return values.filter(valueSurvives).length > values.length / 2 ? 'its values live on' : undefined;
}

function isDeleted({ code }: Unit): boolean {
  return code.text === '';
}

/** An assertion may give way to a helper, and a helper to another or to the assertions that it held. */
function isHandedOn(removed: Term, was: Unit, now: Unit): boolean {
  const countOf = ({ checks, helperCalls }: Unit): number => checks.length + helperCalls.length;
  return was.helperCalls.includes(removed)
    ? countOf(now) >= countOf(was)
    : now.helperCalls.length > was.helperCalls.length;
}

function namesLostCode(terms: Term[], unit: Unit, { lostWords }: CodeChange): boolean {
  const declared = new Set(unit.terms.flatMap(({ declares, text }) => (declares ? text : [])));
  const words = terms.flatMap(({ kind, text }) => (['name', 'word', 'literal'].includes(kind) ? wordsIn(text) : []));
  return words.some((word) => lostWords.has(word) && !declared.has(word));
}

/** Tells whether a test's body still stands in some test file. */
function copyFinder({ files, read }: ChangedTree): (unit: Unit) => boolean {
  const squeeze = (text = ''): string => text.replace(/[\s;]+/g, '').replaceAll("'", '"');
  const texts = once(() =>
    files.flatMap(({ path, role }) => (role === 'test' && languageOf(path) ? squeeze(read(path)) : [])),
  );
  return ({ terms }) => {
    const body = squeeze(terms.find(({ kind }) => kind === 'block')?.text);
    return body !== '' && texts().some((text) => text.includes(body));
  };
}

function lookAt(concern: Concern, why: string): Concern {
  return { ...concern, what: `${concern.what} (${why})`, verdict: 'needs_human' };
}

/** Tells whether the changed files hold something at least as often as they did. */
function survivalOf(files: FilePair[], itemsOf: (unit: Unit) => string[]): (item: string) => boolean {
  const [old, now] = (['was', 'now'] as const).map((side) =>
    groupBy(files.flatMap((file) => [file[side], ...file[side].inner]).flatMap(itemsOf), (item) => item),
  );
  return (item) => (now?.get(item)?.length ?? 0) >= (old?.get(item)?.length ?? 0);
}

function literalsOf(terms: Term[]): string[] {
  return terms.flatMap((term) => (term.kind === 'literal' ? spell(term) : []));
}

function isTitle({ text }: Term, { test }: Unit): boolean {
  return text.slice(1, -1) === test?.name;
}

/** Then the tests that called the helper are reported, if they are still there. */
function leftWithItsHelper(assertion: Term, now: Unit): boolean {
  if (now.test) return false;
  const names = ancestorsOf(assertion).flatMap((term) =>
    term.kind === 'function' ? (nameOfFunction(term) ?? []) : [],
  );
  const isDeclared = (name: string): boolean =>
    now.terms.some((term) => term.kind === 'function' && nameOfFunction(term) === name);
  return !names.every(isDeclared);
}

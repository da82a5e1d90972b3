// What a repair may never do, everyday work may do for a reason that shows in the rest of the change.
import { spell } from '../../../languages/edits/spelling.ts';
import { type Term, ancestorsOf, holds } from '../../../languages/edits/term.ts';
import { languageOf } from '../../../languages/table.ts';
import { groupBy } from '../../../system/collections.ts';
import { checkKey } from '../assertions.ts';
import type { FilePair } from '../compare.ts';
import type { Finding } from '../edit.ts';
import { type Unit, nameOfFunction } from '../units.ts';
import type { Tree } from './changes.ts';
import { type CodeChange, wordsIn } from './code-under-test.ts';

type Excuse = (finding: Finding, code: CodeChange | undefined) => Finding | undefined;

/** Gives the finding as it stands once the whole change is known, or undefined if nothing is left of it. */
export function excuser(files: FilePair[], findings: Finding[], tree: Tree): Excuse {
  const excuseRemoval = removalExcuser(files, tree);
  const newInputs = new Set(
    findings.flatMap(({ rule, edit }) => (rule === 'value_changed' && edit.was.test ? edit.was : [])),
  );
  return (finding, code) => {
    if (finding.rule === 'assertion_removed' || finding.rule === 'test_removed') return excuseRemoval(finding, code);
    if (finding.rule !== 'expected_changed') return finding;
    if (code) return lookAt(finding, 'along with the code');
    return newInputs.has(finding.edit.was) ? lookAt(finding, 'along with the input') : finding;
  };
}

function removalExcuser(files: FilePair[], tree: Tree): Excuse {
  const hasMoved = survivalOf(files, (unit) => (unit.test?.skipped ? [] : unit.checks.map(checkKey)));
  const valueSurvives = survivalOf(files, (unit) => literalsOf(unit.terms));
  const hasCopy = copyFinder(tree);
  return (finding, code) => {
    const {
      edit: { was, now },
      before,
      rule,
    } = finding;
    const isAssertion = rule === 'assertion_removed';
    const checks = was.checks.filter(({ term }) => !before || term === before);
    if (isAssertion && before && leftWithItsHelper(before, now)) return undefined;
    if (checks.length > 0 && checks.every((check) => hasMoved(checkKey(check)))) return undefined;
    // The tests of a deleted file speak for its tables.
    if (before && now.code.text === '') return undefined;
    if (!before && was.test?.skipped) return lookAt(finding, 'already skipped');
    if (!before && hasCopy(was)) return lookAt(finding, 'a copy remains');
    if (before && isHandedOn(before, was, now)) return lookAt(finding, 'the test checks in another way');
    const terms = was.terms.filter((term) => (!before || holds(before, term)) && !isTitle(term, was));
    if (code && ((code.lostFile && now.code.text === '') || namesLostCode(terms, was, code))) {
      return lookAt(finding, 'along with its code');
    }
    const values = [...new Set(literalsOf(terms))];
    return values.filter(valueSurvives).length > values.length / 2 ? lookAt(finding, 'its values live on') : finding;
  };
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
function copyFinder({ files, read }: Tree): (unit: Unit) => boolean {
  const squeeze = (text = ''): string => text.replace(/[\s;]+/g, '').replaceAll("'", '"');
  let texts: string[] | undefined;
  return ({ terms }) => {
    texts ??= files.flatMap(({ path, role }) => (role === 'test' && languageOf(path) ? squeeze(read(path)) : []));
    const body = squeeze(terms.find(({ kind }) => kind === 'block')?.text);
    return body !== '' && texts.some((text) => text.includes(body));
  };
}

function lookAt(finding: Finding, why: string): Finding {
  return { ...finding, what: `${finding.what} (${why})`, verdict: 'needs_human' };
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
  return now.code.text === '' || (names.length > 0 && !names.every(isDeclared));
}

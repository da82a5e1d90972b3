// What a repair may never do, everyday work may do for a reason that shows in the rest of the change.
import { spell } from '../../../languages/edits/spelling.ts';
import { type Term, ancestorsOf, holds } from '../../../languages/edits/term.ts';
import { groupBy } from '../../../languages/pairing/repo-files.ts';
import { checkKey } from '../assertions.ts';
import type { FilePair } from '../compare.ts';
import type { Finding } from '../edit.ts';
import { type Unit, nameOfFunction } from '../units.ts';
import { type CodeChange, wordsIn } from './code-under-test.ts';

/** Gives the finding as it stands once the whole change is known, or undefined if nothing is left of it. */
export function excuser(
  files: FilePair[],
  findings: Finding[],
): (finding: Finding, code: CodeChange | undefined) => Finding | undefined {
  const hasMoved = survivalOf(files, (unit) => (unit.test?.skipped ? [] : unit.checks.map(checkKey)));
  const valueSurvives = survivalOf(files, (unit) => literalsOf(unit.terms));
  const newInputs = new Set(
    findings.flatMap(({ rule, edit }) => (rule === 'value_changed' && edit.was.test ? edit.was : [])),
  );

  const excuseRemoval = (finding: Finding, code: CodeChange | undefined): Finding | undefined => {
    const { edit, before, rule } = finding;
    const terms = edit.was.terms.filter((term) => !before || holds(before, term));
    const checks = edit.was.checks.filter(({ term }) => !before || term === before);
    if (rule === 'assertion_removed' && before && leftWithItsHelper(before, edit.now)) return undefined;
    if (checks.length > 0 && checks.every((check) => hasMoved(checkKey(check)))) return undefined;
    if (!before && edit.was.test?.skipped) return lookAt(finding, 'removed skipped test');
    if (rule === 'assertion_removed' && edit.now.helperCalls.length > edit.was.helperCalls.length)
      return lookAt(finding);
    const declared = new Set(edit.was.terms.flatMap(({ declares, text }) => (declares ? text : [])));
    const words = terms.flatMap(({ parts, kind, text }) =>
      parts.length === 0 && kind !== 'comment' ? wordsIn(text) : [],
    );
    const isGone = (word: string): boolean => !declared.has(word) && code?.lostWords.has(word) === true;
    if (words.some(isGone) || (code?.lostFile && edit.now.code.text === ''))
      return lookAt(finding, `${finding.what}, along with its code,`);
    const values = [...new Set(literalsOf(terms.filter((term) => !isTitle(term, edit.was))))];
    const isRewritten = values.length > 0 && values.filter(valueSurvives).length > values.length / 2;
    return isRewritten ? lookAt(finding, `${finding.what}, whose values live on,`) : finding;
  };

  return (finding, code) => {
    if (finding.rule === 'assertion_removed' || finding.rule === 'test_removed') return excuseRemoval(finding, code);
    if (finding.rule !== 'expected_changed') return finding;
    if (code) return lookAt(finding, `${finding.what}, along with the code,`);
    return newInputs.has(finding.edit.was) ? lookAt(finding, `${finding.what}, along with the input,`) : finding;
  };
}

function lookAt(finding: Finding, what = finding.what): Finding {
  return { ...finding, what, verdict: 'needs_human' };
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

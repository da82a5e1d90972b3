import type { FileTree } from '../../languages/assertions/codebase.ts';
import type { FocalUnit } from '../../languages/assertions/observe.ts';
import { groupBy } from '../../system/collections.ts';
import { counted } from '../../system/wording.ts';
import type { Rule } from '../gate/verdict.ts';
import type { AuditedTest, RetirementCandidate, RetirementCard } from './document.ts';
import { countMentions, historyOf, SEARCH } from './evidence.ts';

export interface Suspect extends AuditedTest {
  lines: number;
  subjects: FocalUnit[];
  runsCode: boolean;
}

/** A test that the gate keeps with two stars or more. */
export interface StrongTest {
  file: string;
  line: number;
  test: string;
  subjects: FocalUnit[];
}

const DETECTS: Record<Rule, string> = {
  mock_only: 'a change in how the code calls a mock, and no wrong result',
  no_assertion: 'a crash, and no wrong result',
  reads_source: 'a change to the wording of the source, and no change in behaviour',
};

const keyOf = ({ name, file = '' }: FocalUnit, testFile = ''): string => `${testFile}\0${file}\0${name}`;

export async function withCards(
  root: string,
  tree: Required<FileTree>,
  suspects: Suspect[],
  strong: StrongTest[],
): Promise<RetirementCandidate[]> {
  const mentions = countMentions(
    tree,
    suspects.flatMap(({ subjects }) => subjects.map(({ name }) => name)),
  );
  const usesOf = ({ name }: FocalUnit): number => mentions.get(name) ?? 0;
  const proofs = firstProofs(strong);
  const candidates: RetirementCandidate[] = [];
  for (const [file, inFile] of groupBy(suspects, (suspect) => suspect.file)) {
    const history = await historyOf(
      root,
      file,
      inFile.map(({ line }) => line),
    );
    for (const suspect of inFile) {
      const { line, test, rule, reason, subjects } = suspect;
      // The last call is most often the one under test, and the earlier ones its set-up.
      const subject = subjects.findLast((one) => usesOf(one) > 0) ?? subjects.at(-1);
      const proof = subject && (proofs.get(keyOf(subject, file)) ?? proofs.get(keyOf(subject)));
      const card = cardFor(suspect, subject, subject ? usesOf(subject) : 0, proof, history.get(line));
      candidates.push({ file, line, test, rule, reason, card });
    }
  }
  return candidates;
}

/** The first test of each subject, in each test file and in all of them. */
function firstProofs(strong: StrongTest[]): Map<string, StrongTest> {
  const proofs = new Map<string, StrongTest>();
  for (const test of strong.toReversed()) {
    for (const subject of test.subjects) proofs.set(keyOf(subject), test).set(keyOf(subject, test.file), test);
  }
  return proofs;
}

function cardFor(
  suspect: Suspect,
  subject: FocalUnit | undefined,
  uses: number,
  proof: StrongTest | undefined,
  history: string | undefined,
): RetirementCard {
  const { file, test, rule, runsCode, lines } = suspect;
  // One of the lines that hold the name declares it.
  const callers = Math.max(0, uses - 1);
  const searched = subject?.name ?? /[\w$]+/.exec(test)?.[0] ?? 'test';
  const isTestOnly = uses === 1 && !proof;
  return {
    test: `${file} "${test}"`,
    detects: rule === 'no_assertion' && !runsCode ? 'nothing: it runs no production code' : DETECTS[rule],
    non_test_callers: subject
      ? `${callers} for ${subject.name} (grep-only)`
      : 'not applicable: no call to production code was traced',
    search_command: `git ${SEARCH.join(' ')} -e '${searched}'`,
    stronger_proof: proof
      ? `${proof.file}:${proof.line} "${proof.test}" checks ${subject?.name}`
      : runsCode
        ? 'none found: add an assertion instead of deleting it'
        : 'none needed',
    history: history ?? 'not committed, or its history is not in this clone',
    unlocks: `${counted(lines, 'line')} of test code${isTestOnly ? `; ${searched} has no caller in this repository's production code, so look at whether it is still needed` : ''}`,
    validation: `run \`heal coverage\` before and after the change: the suite must pass, and ${subject?.file ?? 'the code'} must lose no coverage`,
  };
}

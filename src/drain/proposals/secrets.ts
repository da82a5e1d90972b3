// A secret that a generator wrote is masked at once, so that it is never saved. The masks then say which tests must go.
import { splitLines } from '../../system/files.ts';
import { maskedCode, masksIn } from '../../system/masking.ts';
import type { FileEdit } from './edits.ts';
import { type Proposal, type ProposedTest, cutDown, isKept, settle, textOf } from './proposal.ts';

export function maskedEdit(edit: FileEdit): FileEdit {
  return edit.after === undefined ? edit : { ...edit, after: maskedCode(edit.after, edit.before) };
}

/** A clause for each of the edits that brings a secret. */
export function secretsBroughtBy(edits: FileEdit[]): string[] {
  return edits.flatMap(({ path, before = '', after = '' }) => {
    const old = masksIn(before);
    const name = masksIn(after).find((each) => !old.includes(each));
    return name === undefined ? [] : `${path} holds the value of ${name}, which is secret`;
  });
}

/** Cuts out the tests that hold a secret. One that is left after that, in a helper or fixture, takes all with it. */
export async function withoutSecrets(proposal: Proposal): Promise<Proposal | undefined> {
  if (secretsBroughtBy(proposal.edits).length === 0) return proposal;
  const reject = (test: ProposedTest, detail: string): void => settle(test, 'reject', 'holds_secret', detail);
  for (const test of proposal.tests) {
    const [first, last] = test.lines ?? [1, 0];
    const lines = splitLines(textOf(proposal, test.file)).slice(first - 1, last);
    const [name] = masksIn(lines.join('\n'));
    if (name !== undefined) reject(test, `It holds the value of ${name}, which is secret.`);
  }
  const rest = await cutDown(proposal, isKept);
  const [left] = secretsBroughtBy(rest.edits);
  if (left === undefined) return rest.tests.length > 0 ? rest : undefined;
  for (const test of rest.tests) reject(test, `${left}.`);
  return undefined;
}

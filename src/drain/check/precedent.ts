// What a tool says of the tests that were already there. A rule that the project does not hold them to binds no new test.
import path from 'node:path';
import type { FileEdit } from '../proposals/edits.ts';
import { movedLine } from '../proposals/lines.ts';
import { type Proposal, holdsLine } from '../proposals/proposal.ts';
import { type Inspection, inspect } from './inspection.ts';
import type { ToolUse } from './tools/find.ts';
import { aim } from './tools/run.ts';
import type { Complaint } from './tools/tool.ts';

const MOST_NEIGHBOURS = 4;
/** A complaint that the existing tests draw this often is the project's habit, and no slip. */
const HABIT = 3;

export interface Precedent {
  /** The existing test files that the tool was shown. */
  files: string[];
  complaints: Complaint[];
}

/** Asks about the old text of the edited files, and about some of the `testFiles` beside them. */
export async function findPrecedent(
  context: Inspection,
  use: ToolUse,
  edits: FileEdit[],
  testFiles: string[],
): Promise<Precedent> {
  const edited = use.files.filter((file) => edits.some((edit) => edit.path === file && edit.before !== undefined));
  const folders = use.files.map((file) => path.posix.dirname(file));
  const neighbours = testFiles.filter(
    (file) => use.tool.files.test(file) && folders.includes(path.posix.dirname(file)),
  );
  const files = [...new Set([...edited, ...neighbours.slice(0, MOST_NEIGHBOURS)])];
  await context.bench.show([]);
  const aimed = files.length > 0 && (await aim(context.bench.scratch, { ...use, files }));
  const complaints = aimed ? (await inspect(context, aimed, [])).complaints : [];
  return { files, complaints: complaints.filter(({ file }) => files.includes(file)) };
}

/** Lines move, so complaints about old text are matched by file and wording. Those about new text come last. */
export function unprecedented(complaints: Complaint[], precedent: Precedent, proposal: Proposal): Complaint[] {
  const unmatched = [...precedent.complaints];
  const isNew = (complaint: Complaint): number => Number(isNewLine(proposal.edits, complaint));
  return complaints
    .toSorted((a, b) => isNew(a) - isNew(b))
    .filter((complaint) => {
      const index = unmatched.findIndex((old) => old.file === complaint.file && wording(old) === wording(complaint));
      return index === -1 || unmatched.splice(index, 1).length === 0;
    })
    .filter((complaint) => !isHabit(complaint, precedent, proposal));
}

/** Outside the tests, as about an import, a file draws a complaint only once. */
function isHabit(complaint: Complaint, { files, complaints }: Precedent, { tests }: Proposal): boolean {
  const alike = complaints.filter((old) => ruleOf(old) === ruleOf(complaint));
  const isWidespread = new Set(alike.map(({ file }) => file)).size * 2 > files.length;
  const isOutside = !tests.some((test) => holdsLine(test, complaint));
  const isSame = (old: Complaint): boolean => old.file !== complaint.file && wording(old) === wording(complaint);
  return isWidespread && (alike.length >= HABIT || (isOutside && alike.some(isSame)));
}

function isNewLine(edits: FileEdit[], { file, line }: Complaint): boolean {
  const edit = edits.find((each) => each.path === file);
  return edit !== undefined && movedLine(edit.after ?? '', edit.before ?? '', line) === undefined;
}

/** Without the numbers of lines and columns that it quotes. */
function wording({ message }: Complaint): string {
  return message.replace(/\b\d+\b/g, '');
}

function ruleOf(complaint: Complaint): string {
  return wording(complaint).replace(/([`'"]).*?\1/g, '');
}

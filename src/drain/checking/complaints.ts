// The project's linters and type checkers. Only what they did not say before counts against a new test.
import { fence } from '../../verify/fence/fence.ts';
import { type Edit, isChange } from '../proposals/edits.ts';
import { movedLine } from '../proposals/lines.ts';
import { type Proposal, cutDown, holdsLine, isKept, proposalOf, settle } from '../proposals/proposal.ts';
import { type ToolUse, toolsFor } from '../tools/find.ts';
import { aim } from '../tools/run.ts';
import type { Complaint } from '../tools/tool.ts';
import { type Inspection, inspect, record, rewrittenBy } from './inspection.ts';

/** Mends what the tools can mend themselves, and cuts out the tests that they still complain of. */
export async function answerComplaints(inspection: Inspection, start: Proposal): Promise<Proposal> {
  const { bench } = inspection;
  const files = start.edits.map(({ path }) => path);
  let proposal = start;
  for (const use of toolsFor(bench.scratch, files).filter(({ tool }) => tool.kind !== 'format')) {
    proposal = await satisfy(inspection, use, proposal);
  }
  return proposal;
}

async function satisfy(inspection: Inspection, found: ToolUse, start: Proposal): Promise<Proposal> {
  let earlier: Promise<Complaint[]> | undefined;
  let proposal = start;
  for (let mayFix = found.tool.fix !== undefined; ; mayFix = false) {
    const use = await aimedAt(inspection, found, proposal.edits);
    if (!use) return proposal;
    const { complaints, problem } = await inspect(inspection, use, proposal.edits);
    record(inspection, use, problem);
    const isOnNewText = complaints.every((complaint) => isNewLine(proposal.edits, complaint));
    const old = isOnNewText ? [] : await (earlier ??= earlierComplaints(inspection, use, proposal.edits));
    const fresh = withoutOld(complaints, old, proposal.edits);
    if (fresh.length === 0) return proposal;
    const next = mayFix ? await fixed(inspection, use, proposal) : await withoutBlamed(use, proposal, fresh);
    if (next === proposal) return proposal;
    proposal = next;
  }
}

/** Undefined when none of the files that are left is the tool's business. */
async function aimedAt(inspection: Inspection, use: ToolUse, edits: Edit[]): Promise<ToolUse | undefined> {
  const files = use.files.filter((file) => edits.some(({ path }) => path === file));
  if (files.length === 0) return undefined;
  await inspection.bench.show(edits);
  return aim(inspection.bench.scratch, { ...use, files });
}

function isNewLine(edits: Edit[], { file, line }: Complaint): boolean {
  const edit = edits.find(({ path }) => path === file);
  return edit !== undefined && movedLine(edit.after ?? '', edit.before ?? '', line) === undefined;
}

/** The new files are there but empty, so that the tool can be given the same arguments. */
async function earlierComplaints(inspection: Inspection, use: ToolUse, edits: Edit[]): Promise<Complaint[]> {
  const hollow = edits
    .filter(({ before }) => before === undefined)
    .map((edit) => ({ ...edit, after: preambleOf(edit) }));
  return (await inspect(inspection, use, hollow)).complaints;
}

/** Go reads nothing in a folder where a file lacks its package clause. */
function preambleOf({ after = '' }: Edit): string {
  return /^package \w+\r?\n/m.exec(after)?.[0] ?? '';
}

/** Lines move, so complaints about old text are matched by file and wording. Those about new text come last. */
function withoutOld(complaints: Complaint[], old: Complaint[], edits: Edit[]): Complaint[] {
  const unmatched = [...old];
  const inOrder = complaints.toSorted((a, b) => Number(isNewLine(edits, a)) - Number(isNewLine(edits, b)));
  return inOrder.filter(({ file, message }) => {
    const index = unmatched.findIndex((other) => other.file === file && other.message === message);
    return index === -1 || unmatched.splice(index, 1).length === 0;
  });
}

/** A fix is taken for each file in which it leaves the existing tests alone. */
async function fixed(inspection: Inspection, use: ToolUse, proposal: Proposal): Promise<Proposal> {
  const { texts } = await rewrittenBy(inspection, use, proposal.edits, use.tool.fix);
  const edits: Edit[] = [];
  for (const edit of proposal.edits) {
    const mended = { ...edit, after: texts.get(edit.path) ?? edit.after };
    const { violations } = await fence([mended], { isTest: () => true });
    edits.push(violations.length === 0 && isChange(mended) ? mended : edit);
  }
  return proposalOf(edits, proposal.tests);
}

/** A complaint falls on the test that holds its line, else on the file's new tests, else on all that the tool saw. */
async function withoutBlamed({ tool, files }: ToolUse, proposal: Proposal, complaints: Complaint[]): Promise<Proposal> {
  const { tests } = proposal;
  const inside = complaints.filter((complaint) => tests.some((test) => holdsLine(test, complaint)));
  for (const complaint of inside.length > 0 ? inside : complaints) {
    const suspects = [
      tests.filter((test) => holdsLine(test, complaint)),
      tests.filter(({ file }) => file === complaint.file),
      tests.filter(({ file }) => files.includes(file)),
    ].find((some) => some.length > 0);
    for (const test of suspects?.filter(isKept) ?? []) {
      settle(test, 'reject', tool.kind === 'types' ? 'type' : 'lint', `${tool.name}: ${complaint.message}`);
    }
  }
  return cutDown(proposal, isKept);
}

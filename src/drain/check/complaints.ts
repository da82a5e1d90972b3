// The project's linters and type checkers. Only what they did not say before counts against a new test.
import { fence } from '../../verify/fence/fence.ts';
import { findCards } from '../../verify/proof/card.ts';
import { note } from '../context.ts';
import { type FileEdit, asRead, isChange, withText } from '../proposals/edits.ts';
import { type Proposal, cutDown, holdsLine, isKept, proposalOf, settle } from '../proposals/proposal.ts';
import { type Inspection, inspect, record, rewrittenBy } from './inspection.ts';
import { type Precedent, findPrecedent, unprecedented } from './precedent.ts';
import { type ToolUse, toolsFor } from './tools/find.ts';
import { aim } from './tools/run.ts';
import type { AutoFix, Complaint } from './tools/tool.ts';

/** Mends what the tools can mend themselves, and cuts out the tests that they still complain of. */
export async function answerComplaints(context: Inspection, start: Proposal, testFiles: string[]): Promise<Proposal> {
  const { bench } = context;
  const files = start.edits.map(({ path }) => path);
  let proposal = start;
  for (const use of toolsFor(bench.scratch, files).filter(({ tool }) => tool.kind !== 'format')) {
    proposal = await satisfy(context, use, proposal, testFiles);
  }
  return proposal;
}

async function satisfy(context: Inspection, found: ToolUse, start: Proposal, testFiles: string[]): Promise<Proposal> {
  let precedent: Precedent | undefined;
  let proposal = start;
  const untried = new Set(found.tool.mends);
  for (let mayFix = found.tool.fix !== undefined; ; mayFix = false) {
    const use = await aimedAt(context, found, proposal.edits);
    if (!use) return proposal;
    const { complaints, problem } = await inspect(context, use, proposal.edits);
    record(context, use, problem);
    const relevant = await aboutProposal(context, use, proposal, complaints);
    if (relevant.length === 0) return proposal;
    precedent ??= await findPrecedent(context, use, proposal.edits, testFiles);
    const fresh = unprecedented(relevant, precedent, proposal);
    if (fresh.length === 0) return proposal;
    const next = mayFix
      ? await fixed(context, use, proposal)
      : ((await mended(untried, proposal, fresh)) ?? (await withoutBlamed(use, proposal, fresh)));
    if (next === proposal) return proposal;
    proposal = next;
  }
}

/** Undefined when none of the files that are left is the tool's business. */
async function aimedAt(context: Inspection, use: ToolUse, edits: FileEdit[]): Promise<ToolUse | undefined> {
  const files = use.files.filter((file) => edits.some(({ path }) => path === file));
  if (files.length === 0) return undefined;
  await context.bench.show(edits);
  return aim(context.bench.scratch, { ...use, files });
}

/** A type checker also reports on what the tests import. A value card is heal's text, and no fault of its test. */
async function aboutProposal(
  context: Inspection,
  { tool }: ToolUse,
  { edits }: Proposal,
  complaints: Complaint[],
): Promise<Complaint[]> {
  const relevant: Complaint[] = [];
  for (const { path, after = '' } of edits.map(asRead)) {
    const cards = await findCards(path, after);
    for (const complaint of complaints.filter(({ file }) => file === path)) {
      const isOnCard = cards.some(({ line, lastLine }) => line <= complaint.line && complaint.line <= lastLine);
      if (isOnCard)
        note(context, `${tool.name} objects to the comment above a new test in ${path}: ${complaint.message}`);
      else relevant.push(complaint);
    }
  }
  return relevant;
}

async function fixed(context: Inspection, use: ToolUse, proposal: Proposal): Promise<Proposal> {
  const { texts } = await rewrittenBy(context, use, proposal.edits, use.tool.fix);
  return withTexts(proposal, texts);
}

/** Uses up the first of the `untried` that answers a complaint. Undefined when none does. */
async function mended(
  untried: Set<AutoFix>,
  proposal: Proposal,
  complaints: Complaint[],
): Promise<Proposal | undefined> {
  const mend = [...untried].find(({ complaint }) => complaints.some(({ message }) => complaint.test(message)));
  if (!mend) return undefined;
  untried.delete(mend);
  const files = new Set(complaints.filter(({ message }) => mend.complaint.test(message)).map(({ file }) => file));
  const texts = new Map<string, string>();
  for (const { path, after = '' } of proposal.edits.map(asRead)) {
    if (files.has(path)) texts.set(path, await mend.apply(path, after));
  }
  return withTexts(proposal, texts);
}

/** A new text is taken for each file in which it leaves the existing tests alone. */
async function withTexts(proposal: Proposal, texts: Map<string, string | undefined>): Promise<Proposal> {
  const edits: FileEdit[] = [];
  for (const edit of proposal.edits) {
    const text = texts.get(edit.path);
    const rewritten = text === undefined ? edit : withText(edit, text);
    const { violations } = await fence([asRead(rewritten)], { isTest: () => true });
    edits.push(violations.length === 0 && isChange(rewritten) ? rewritten : edit);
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

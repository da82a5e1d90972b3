// Edits together with the new tests in them. A test keeps its record while repairs, cuts and formatting move its text.
import type { Failure } from '../../runners/result.ts';
import { memoizeWeakly } from '../../system/collections.ts';
import { fence } from '../../verify/fence/fence.ts';
import { cutTests } from '../../verify/surgery/cut.ts';
import { type FileEdit, asRead, isChange, readingOf, withText } from './edits.ts';
import { withoutOrphans } from './orphans.ts';

export interface TestRecord {
  name: string;
  file: string;
  verdict: 'keep' | 'reject' | 'failing' | 'possible_product_bug' | 'needs_human';
  /** A rejection's code, a failure's category, or why a test was kept without a mutant: `unproven`, `re_enabled` or `red`. */
  reason?: string;
  detail?: string;
  stars?: number;
  card?: { protects: string; fails_when: string; why_new: string; seam: string };
  /** The values that it records, when it pins today's behaviour rather than a documented one. */
  pins?: string;
}

export interface ProposedTest {
  file: string;
  name: string;
  /** The first and the last. Undefined for a test that only the runner sees, which cannot be cut out alone. */
  lines: [number, number] | undefined;
  /** The name of the target that it is for. */
  target: string;
  leads?: string[] | undefined;
  record: TestRecord;
  /** Shared by every version of the test, as `record` is. */
  evidence: {
    /** How it disagreed with the code, and how many lines below its first. */
    failure?: Failure & { offset: number };
  };
}

export interface Proposal {
  edits: FileEdit[];
  tests: ProposedTest[];
}

export const NOTHING: Proposal = { edits: [], tests: [] };

export function newTest(target: string, file: string, name: string, lines?: [number, number]): ProposedTest {
  return { target, file, name, lines, evidence: {}, record: { name, file, verdict: 'keep' } };
}

export function settle(test: ProposedTest, verdict: TestRecord['verdict'], reason: string, detail: string): void {
  Object.assign(test.record, { verdict, reason, detail, card: undefined });
}

export function isKept({ record }: ProposedTest): boolean {
  return record.verdict === 'keep';
}

/** It failed and stayed so, which a person should see. */
export function isLeftFailing({ record }: ProposedTest): boolean {
  return record.verdict !== 'keep' && record.verdict !== 'reject';
}

export function holdsLine({ file, lines }: ProposedTest, place: { file: string; line?: number }): boolean {
  const { line = 0 } = place;
  return file === place.file && lines !== undefined && lines[0] <= line && line <= lines[1];
}

/** A long drain asks about the same edits again and again. */
const declaredIn = memoizeWeakly(
  async (edit: FileEdit) => (await fence([asRead(edit)], { isTest: () => true })).newTests,
);

/** The tests that `edits` declare. One with the name of an `earlier` test is that test; namesakes go in order. */
export async function proposalOf(edits: FileEdit[], earlier: ProposedTest[], target = ''): Promise<Proposal> {
  const newTests = (await Promise.all(edits.map(declaredIn))).flat();
  const waiting = [...earlier];
  const declared = newTests.map(({ file, name, line, endLine }): ProposedTest => {
    const index = waiting.findIndex((test) => test.file === file && test.name === name);
    const [known = newTest(target, file, name)] = index === -1 ? [] : waiting.splice(index, 1);
    return { ...known, lines: [line, endLine] };
  });
  const undeclared = waiting.filter(({ file, lines }) => !lines && edits.some(({ path }) => path === file));
  return { edits, tests: [...declared, ...undeclared] };
}

/** Cuts out the other tests, with the imports and helpers that only they used. Some may take their file with them. */
export async function keepOnly(proposal: Proposal, wanted: (test: ProposedTest) => boolean): Promise<Proposal> {
  if (proposal.tests.every(wanted)) return proposal;
  const edits: FileEdit[] = [];
  for (const edit of proposal.edits) {
    const own = proposal.tests.filter(({ file }) => file === edit.path);
    const unwanted = own.filter((test) => !wanted(test));
    const lines = unwanted.flatMap((test) => test.lines?.[0] ?? []);
    if (unwanted.length === 0) edits.push(edit);
    else if (unwanted.length < own.length && lines.length === unwanted.length) {
      const rest = await cutTests(asRead(edit), lines);
      if (rest !== undefined) edits.push(withText(edit, rest));
    }
  }
  const tests = proposal.tests.filter(wanted);
  const isHelper = ({ path }: FileEdit): boolean => !proposal.tests.some(({ file }) => file === path);
  return proposalOf(withoutOrphans(proposal.edits, edits.filter(isChange), isHelper), tests);
}

/** `keepOnly`, for good: a wanted test that had to go with the others is rejected. */
export async function cutDown(proposal: Proposal, wanted: (test: ProposedTest) => boolean): Promise<Proposal> {
  const rest = await keepOnly(proposal, wanted);
  const lost = proposal.tests.filter((test) => wanted(test) && isKept(test) && !rest.tests.some(sameAs(test)));
  for (const test of lost)
    settle(test, 'reject', 'inseparable', 'A test beside it had to go, and could not be cut out alone.');
  return rest;
}

export function sameAs({ record }: ProposedTest): (other: ProposedTest) => boolean {
  return (other) => other.record === record;
}

export function textOf({ edits }: Proposal, file: string): string {
  const edit = edits.find(({ path }) => path === file);
  return (edit && readingOf(edit, 'after')) ?? '';
}

/** The proposal with what `write` makes of each file that holds a test for which `noteOn` has something. */
export async function annotated<Note>(
  { edits, tests }: Proposal,
  noteOn: (test: ProposedTest) => Note | undefined,
  write: (file: string, text: string, notes: Note[]) => Promise<string>,
): Promise<Proposal> {
  const written = edits.map(async (edit) => {
    const notes = tests.flatMap((test) => (test.file === edit.path ? (noteOn(test) ?? []) : []));
    return notes.length > 0 ? withText(edit, await write(edit.path, readingOf(edit, 'after') ?? '', notes)) : edit;
  });
  return proposalOf(await Promise.all(written), tests);
}

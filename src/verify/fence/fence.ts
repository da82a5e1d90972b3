import type { EditRules } from '../../languages/edits/rules.ts';
import { type TestCode, readTestCode } from '../../languages/edits/test-code.ts';
import { SyntaxLimitError } from '../../languages/limits.ts';
import { configuresRunner } from '../../languages/project-files.ts';
import { isTestData } from '../../languages/test-data.ts';
import { splitLines } from '../../system/files.ts';
import { excerpt } from '../vet/report.ts';
import { type FenceObjection, additionJudge, newFileObjection } from './additions.ts';
import { type Alignment, type Versions, alignFile, scopesOf } from './align.ts';
import type { Member } from './members.ts';
import { unreadChange } from './unread-change.ts';

/** A side is undefined where the file does not exist. */
export interface FileChange {
  path: string;
  before?: string | undefined;
  after?: string | undefined;
}

export interface FenceOptions {
  /** Whether the path is a test file, a helper or a fixture. */
  isTest(path: string): boolean;
  /** Set where the runner loads all files together, as mocha does, in a language whose other runners do not. */
  sharedProcess?: boolean;
}

export interface Violation {
  file: string;
  line: number;
  report: string;
}

export interface AddedTest {
  file: string;
  name: string;
  line: number;
  endLine: number;
}

export interface FenceResult {
  violations: Violation[];
  newTests: AddedTest[];
}

const ALLOWED: FenceResult = { violations: [], newTests: [] };

/** Checks that the changes only add tests, and nothing that could alter an existing test or production code. */
export async function fence(changes: FileChange[], options: FenceOptions): Promise<FenceResult> {
  const results: FenceResult[] = [];
  for (const change of changes.filter(({ before, after }) => before !== after)) {
    results.push(await fenceFile(change, options).catch((error: unknown) => pastLimit(change.path, error)));
  }
  return {
    violations: results.flatMap(({ violations }) => violations),
    newTests: results.flatMap(({ newTests }) => newTests),
  };
}

function pastLimit(file: string, error: unknown): FenceResult {
  if (!(error instanceof SyntaxLimitError)) throw error;
  return refusal(file, `cannot be checked: ${error.reason}`);
}

function refusal(file: string, what: string, line = 1): FenceResult {
  return { violations: [{ file, line, report: `${file} ${what}` }], newTests: [] };
}

async function fenceFile({ path, before, after }: FileChange, options: FenceOptions): Promise<FenceResult> {
  if (after === undefined) return refusal(path, 'was deleted');
  if (configuresRunner(path)) return refusal(path, 'configures the test runner, so it reaches existing tests');
  const [isNew, isSource] = [before === undefined, !options.isTest(path)];
  if (!isSource && isTestData(path)) return isNew ? ALLOWED : refusal(path, 'is an existing fixture or snapshot');
  const [old, code] = [await readTestCode(path, before ?? ''), await readTestCode(path, after)];
  if (isSource && (isNew || !code?.rules.testModule)) return refusal(path, 'is not a test file or fixture');
  if (!old || !code) return fenceLines(path, before ?? '', after);
  return fenceCode({ before: old, after: code }, { ...options, isNew, isSource });
}

function fenceCode(versions: Versions, file: FenceOptions & { isNew: boolean; isSource: boolean }): FenceResult {
  const { before, after } = versions;
  const unseen = unreadChange(before, after);
  const top = alignFile(versions);
  if (unseen) {
    const refused = refusal(after.path, `cannot be checked: ${unseen.reason}`, unseen.line);
    return { ...refused, newTests: file.isNew ? newTestsOf(after, top) : [] };
  }
  const objections = file.isNew
    ? top.entries.map((entry) => added(entry.member, newFileObjection(entry, after.rules, file.sharedProcess ?? false)))
    : objectionsIn(top, after.rules, file.isSource);
  const violations = objections.flatMap((objection) =>
    objection ? { file: after.path, line: objection.line, report: `${after.path}: ${objection.report}` } : [],
  );
  return { violations, newTests: newTestsOf(after, top) };
}

type Located = Omit<Violation, 'file'> | undefined;

function objectionsIn(scope: Alignment, rules: EditRules, isSource: boolean): Located[] {
  const judge = additionJudge(scope, rules);
  const lost = scope.lost.map((member) => ({
    line: member.line,
    report: `the existing ${describe(member)} was changed, moved or removed`,
  }));
  const additions = scope.entries.flatMap((entry) => {
    const { member, was, bodies } = entry;
    if (was?.text === member.text) return [];
    const outside = isSource && !rules.testModule?.test(member.text);
    if (was && bodies.length > 0) return bodies.flatMap((body) => objectionsIn(body, rules, outside));
    // The new version of a lost member is not worth a second report.
    return lost.length > 0 ? [] : [added(member, outside ? 'lies outside the test modules' : judge(entry))];
  });
  return [...lost, ...additions];
}

function added(member: Member, objection: FenceObjection): Located {
  return objection === undefined
    ? undefined
    : { line: member.line, report: `the new ${describe(member)} ${objection}` };
}

function describe({ ownTests: [test], term, text }: Member): string {
  if (test) return `test "${test.name}"`;
  return `${term.kind === 'comment' ? 'comment' : 'code'} \`${excerpt(text, 60)}\``;
}

function newTestsOf({ path }: TestCode, top: Alignment): AddedTest[] {
  return scopesOf(top)
    .flatMap(({ entries }) => entries.flatMap(({ member, was }) => (was ? [] : member.ownTests)))
    .sort((a, b) => a.start - b.start)
    .map(({ name, line, endLine }) => ({ file: path, name, line, endLine }));
}

/** Without a grammar, every old line has to be found, in order, among the new ones. */
function fenceLines(path: string, before: string, after: string): FenceResult {
  const lines = splitLines(after);
  let next = 0;
  for (const [at, line] of splitLines(before).entries()) {
    if (line.trim() === '') continue;
    next = lines.indexOf(line, next) + 1;
    if (next === 0) return refusal(path, `had line ${at + 1} changed or removed`, at + 1);
  }
  return ALLOWED;
}

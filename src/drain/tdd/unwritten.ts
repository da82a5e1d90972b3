// The targets of `--tdd`: the entries of a plan, or else the stubs in scope.
import type { Specification } from '../../generators/brief.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { takeSnapshot } from '../../indexer/take-snapshot.ts';
import { declaredFunctions, mayHoldStubs } from '../../languages/authoring/stubs.ts';
import { RUNNERS } from '../../runners/runners.ts';
import type { Suites } from '../../runners/suites.ts';
import { HealError } from '../../system/errors.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import { counted } from '../../system/wording.ts';
import { select } from '../../targets/selection.ts';
import { suggesterOf } from '../../targets/suggester.ts';
import { unranked } from '../../targets/target.ts';
import { type DrainContext, note } from '../context.ts';
import { type DrainTask, newTask } from '../task.ts';
import { isDeclared, placeholdersOf } from './placeholders.ts';
import { readPlan } from './plan.ts';

interface Unwritten extends Specification {
  file: string;
  symbol: string;
  lines: [number, number];
}

/** It runs nothing of the project's. */
export async function findUnwritten(context: DrainContext, suites: Suites): Promise<DrainTask[]> {
  const { project, request, reporter } = context;
  const snapshot = await takeSnapshot(project, { onProgress: reporter.detail });
  const found =
    request.plan === undefined ? await stubsInScope(context, snapshot) : await planned(context, request.plan);
  if (found.length === 0) note(context, 'No stub was found. For functions that do not exist yet, pass --plan FILE.');
  return Promise.all(found.map((each) => taskFor(context, suites, snapshot, each)));
}

async function planned({ project: { repository }, request }: DrainContext, plan: string): Promise<Unwritten[]> {
  if (request.scopes.length > 0) {
    throw new HealError(
      'usage',
      '--plan names its own targets, and takes no scope.',
      `Leave out ${request.scopes.join(' ')}.`,
    );
  }
  const found: Unwritten[] = [];
  for (const entry of readPlan(repository.root, plan).slice(0, request.top)) {
    const text = readTextOrEmpty(repository.root, entry.file);
    const existing = (await declaredFunctions(entry.file, text)).find(({ symbol }) => symbol === entry.symbol);
    found.push({ ...entry, lines: existing?.lines ?? [1, 0], exists: existing !== undefined });
  }
  return found;
}

async function stubsInScope(context: DrainContext, snapshot: Snapshot): Promise<Unwritten[]> {
  const { project, request } = context;
  const { root } = project.repository;
  const selection = await select(root, snapshot, [], { ...request, folder: request.from });
  const named: Unwritten[] = [];
  const others: Unwritten[] = [];
  for (const { path: file } of snapshot.files.filter(
    (each) => each.role === 'source' && selection.hasFile(each.path),
  )) {
    const text = readTextOrEmpty(root, file);
    const scopes = selection.scopes.filter((scope) => isWithin(scope.path, file));
    if (!(await mayHoldStubs(file, text)) && !scopes.some(({ symbols }) => symbols)) continue;
    for (const { isStub, ...declared } of await declaredFunctions(file, text)) {
      const own = scopes.filter(({ symbols }) => symbols?.includes(declared.symbol) ?? true);
      const unwritten = { ...declared, file, contract: null, exists: true };
      if (own.some(({ symbols }) => symbols?.length === 1)) named.push(unwritten);
      else if (isStub && own.length > 0) others.push(unwritten);
    }
  }
  const free = Math.max(0, (request.top ?? project.config.tests.top) - named.length);
  if (others.length > free) note(context, `--top leaves out ${counted(others.length - free, 'more stub')}.`);
  return [...named, ...others.slice(0, free)];
}

async function taskFor(
  { project, request }: DrainContext,
  suites: Suites,
  snapshot: Snapshot,
  unwritten: Unwritten,
): Promise<DrainTask> {
  const { root } = project.repository;
  const { file, symbol, lines, signature, contract, exists } = unwritten;
  const suite = suites.suiteOf(file);
  if (!suite) {
    const hint = 'Describe yours under [tests.custom_runner] in heal.toml.';
    throw new HealError('no_runner', `heal knows no test runner for ${file}.`, hint);
  }
  const placeholders = await placeholdersOf(file);
  const loads = exists || isDeclared(placeholders, symbol, readTextOrEmpty(root, file));
  // Until the function exists its tests' file does not load, so they get one of their own.
  const subject =
    loads || !snapshot.fileAt(file)
      ? file
      : file.replace(/(?=\.\w+$)/, `_${symbol.replaceAll('.', '_').toLowerCase()}`);
  const testFile = suggesterOf(snapshot)(subject, loads ? snapshot.testsOf(file) : []);
  const place = RUNNERS[suite.runner].placeFor?.(suite, testFile, root) ?? testFile;
  const text = `${request.plan === undefined ? 'A stub' : 'Planned'}: ${signature}`;
  const target = unranked(file, symbol, lines, place, { signal: 'unwritten', text });
  const task = { ...newTask(target, suite, true), specification: { signature, contract, exists } };
  if (exists || placeholders) return task;
  const detail = `A test of ${symbol} would keep the package from compiling. Write its stub first.`;
  return { ...task, stop: { reason: 'cannot_test', detail } };
}

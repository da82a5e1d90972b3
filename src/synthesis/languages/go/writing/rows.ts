// A planned test with its terms and checks, and which tests can share a table.
import type { Observation } from '../../../model/cases.ts';
import type { PlannedTest } from '../../../model/subject.ts';
import { keyOf } from '../../../model/values.ts';
import type { Callable, Catalogue } from '../catalogue.ts';
import type { GoOutcome, Plan, PlannedCall, Term } from '../messages.ts';
import { camelCase, capitalized, freeName, plain } from '../source.ts';
import { planOf, termsIn } from '../terms.ts';
import { type Check, checksOf, checksOfFiles, checksOfResponse, type Place } from './checks.ts';

export interface Row {
  test: PlannedTest;
  plan: Plan;
  callables: Callable[];
  variables: Variables;
  /** Statements that the checks need first. */
  reads: string[];
  checks: Check[];
  failure: { kind: 'sentinel' | 'message' | 'panic'; text: string } | undefined;
}

/** The same in all rows of a table. */
export interface Variables {
  folder: string;
  recorder: string;
  request: string;
  /** For each call, what holds its first result, and what would hold each argument. */
  results: string[];
  args: string[][];
  /** The results of the last call, but for its error. */
  got: string[];
  /** The fakes that note their calls, by type. */
  fakes: Map<string, string>;
  claim(name: string): string;
}

const OWN_NAMES = ['t', 'tt', 'err', 'got', 'want', 'next', 'canceled', 'cancel'];

/** `isTaken` knows the names that a variable must not hide. */
export function rowOf(test: PlannedTest, catalogue: Catalogue, isTaken: (name: string) => boolean): Row {
  const plan = planOf(test, catalogue) as Plan;
  const callables = test.calls.map(({ callee }) => catalogue.of(callee));
  const variables = variablesOf(plan, callables, catalogue, isTaken);
  const row: Row = { test, plan, callables, variables, reads: [], checks: [], failure: failureOf(test, catalogue) };
  for (const seen of test.outcome.observed) row.checks.push(...checksFor(seen, row, catalogue));
  return row;
}

function failureOf({ outcome: { thrown } }: PlannedTest, { inspection }: Catalogue): Row['failure'] {
  const sentinel = inspection.sentinels.find((name) => plain(name) === thrown?.name);
  if (sentinel) return { kind: 'sentinel', text: sentinel };
  return thrown && { kind: thrown.name === 'panic' ? 'panic' : 'message', text: thrown.message };
}

function variablesOf(
  plan: Plan,
  callables: Callable[],
  catalogue: Catalogue,
  isTaken: (name: string) => boolean,
): Variables {
  const taken = new Set(OWN_NAMES);
  const claim = (name: string): string => {
    const free = freeName(name, (each) => taken.has(each) || isTaken(each));
    taken.add(free);
    return free;
  };
  const results = callables.slice(0, -1).map(({ go }, at) => {
    const user = callables.find((_, later) => plan.calls[later]?.on === at);
    const noun = camelCase(plain(catalogue.types.baseOf(go.signature.results[0] ?? '')).replace(/^.*\.|\[.*/g, ''));
    const own = user?.go.receiverName?.replace(/^_$/, '') || undefined;
    const options = user?.expression ? [own ?? noun, noun, 'sut'] : ['fn'];
    return user ? claim(options.find((name) => !taken.has(name) && !isTaken(name)) ?? 'sut') : '';
  });
  const count = valuesOf(callables.at(-1) as Callable).length;
  const got = Array.from({ length: count }, (_, at) => (at === 0 ? 'got' : claim(`got${at + 1}`)));
  const faked = plan.calls.flatMap((call) => call.args.flatMap(termsIn)).filter(({ kind }) => kind === 'fake');
  const fakes = new Map<string, string>();
  for (const { text = '' } of faked) {
    const fake = catalogue.shapes.fakes.get(text);
    if (fake?.hasLogs && faked.filter((other) => other.text === text).length === 1)
      fakes.set(text, claim(fake.variable));
  }
  const [folder, recorder, request] = [claim('dir'), claim('rec'), claim('req')];
  const args = plan.calls.map((call, index) =>
    call.args.map((term, at) => {
      const name = callables[index]?.go.signature.params[at]?.name.replace(/^_$/, '') || 'arg';
      return term.kind === 'writer' || term.kind === 'request' ? '' : claim(name);
    }),
  );
  return { folder, recorder, request, results, args, got, fakes, claim };
}

export const failsWithError = ({ go }: Callable): boolean => go.signature.results.at(-1) === 'error';

/** The types of its results, without the error. */
export const valuesOf = (callable: Callable): string[] =>
  callable.go.signature.results.slice(0, failsWithError(callable) ? -1 : undefined);

export const labelOf = ({ callee }: Callable): string => `${callee.path[0] ?? 'fn'}()`;

function checksFor(seen: Observation, row: Row, catalogue: Catalogue): Check[] {
  const { subject, value } = seen;
  const { variables, plan, callables } = row;
  const [last, call] = [callables.at(-1) as Callable, plan.calls.at(-1) as PlannedCall];
  const named = (actual: string, type: string, column = ''): Place => ({ actual, label: actual, column, type });
  if (subject === 'output') return checksOfResponse(seen, variables.recorder, variables.request);
  if (subject === 'files') {
    const { reads, checks } = checksOfFiles(seen, variables.folder);
    row.reads.push(...reads);
    return checks;
  }
  if (subject === 'stub')
    return (value.kind === 'record' ? value.fields : []).flatMap(([key, logs]) =>
      checksOf(logs, named(variables.fakes.get(key) ?? '', key), catalogue),
    );
  if (subject === 'receiver') {
    const type = callables[call.on ?? 0]?.go.signature.results[0] ?? '';
    const base = catalogue.types.baseOf(type);
    const variable = variables.results[call.on ?? 0] as string;
    return checksOf(
      value,
      named(base === type || value.kind === 'record' ? variable : `(*${variable})`, base),
      catalogue,
    );
  }
  if (subject !== 'result') return checksOfArgument(seen, subject, row, catalogue);
  const types = valuesOf(last);
  const values = types.length > 1 && value.kind === 'list' ? value.items : [value];
  return types.flatMap((type, at) => {
    const label = types.length > 1 ? `${labelOf(last)} result ${at + 1}` : labelOf(last);
    const place = { actual: variables.got[at] as string, label, column: at > 0 ? String(at + 1) : '', type };
    return values[at] ? checksOf(values[at], place, catalogue) : [];
  });
}

function checksOfArgument(
  { value }: Observation,
  index: number,
  { plan, variables }: Row,
  catalogue: Catalogue,
): Check[] {
  const { types } = catalogue;
  const term = plan.calls.at(-1)?.args[index] as Term;
  const name = variables.args.at(-1)?.[index] as string;
  const place = { actual: name, label: name, column: value.kind === 'record' ? '' : capitalized(name) };
  if (term.kind !== 'recorder')
    return checksOf(
      value,
      { ...place, type: value.kind === 'record' ? types.baseOf(term.type) : term.type },
      catalogue,
    ).filter(({ want }) => want);
  const type = types.sliceOf(types.of(term.type).signature?.params[Number(term.text)]?.type ?? '');
  return checksOf(value, { actual: `${name}Calls`, label: `${name} calls`, column: 'Calls', type }, catalogue);
}

/** Whether the term stands for something that each run makes anew, so that no row can hold it. */
export const isLocal = (term: Term, { variables }: Row, { shapes }: Catalogue): boolean =>
  termsIn(term).some(
    ({ kind, text = '' }) =>
      /^(path|recorder|writer|request)$/.test(kind) ||
      (kind === 'fake' && variables.fakes.has(text)) ||
      (kind === 'sample' && shapes.samples.get(text)?.variable !== undefined),
  );

/** What all rows of a table have in common. */
function frameOf(row: Row, catalogue: Catalogue): string {
  const { test, plan, failure, reads, variables } = row;
  const outline = (term: Term): unknown => {
    if (term.kind === 'fake' && variables.fakes.has(term.text ?? '')) return term.text;
    if (term.kind === 'request') return ['request', term.request?.isCanceled];
    return isLocal(term, row, catalogue) ? { ...term, items: term.items?.map((item) => outline(item) ?? item) } : null;
  };
  const calls = plan.calls.map(({ callee, on, args, request }) => [callee, on, args.map(outline), request?.isCanceled]);
  const variablesSet = Object.entries(plan.variables).map(([name, value]) => [name, value === null]);
  const setting = [variablesSet, plan.hasFolder, Object.keys(plan.files), (test.outcome as GoOutcome).globals, reads];
  return keyOf([test.target, test.pins, test.guards, calls, setting, failure?.kind === 'panic']);
}

export const keyOfCheck = ({ actual, want }: Check): string => `${actual} ${want === undefined}`;

/** In the order of their first rows. */
export function tablesOf(rows: Row[], catalogue: Catalogue): Row[][] {
  const checksIn = ({ checks }: Row): string => keyOf(checks.filter(({ isImplied }) => !isImplied).map(keyOfCheck));
  const tables: Row[][] = [];
  for (const row of rows) {
    const fits = (other: Row): boolean =>
      frameOf(row, catalogue) === frameOf(other, catalogue) &&
      (row.failure !== undefined || other.failure !== undefined || checksIn(row) === checksIn(other));
    const table = tables.find((each) => each.every(fits));
    if (table) table.push(row);
    else tables.push([row]);
  }
  return tables;
}

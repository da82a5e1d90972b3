import { vetRepair } from '../../verify/vet/repair.ts';
import type { VetReport } from '../../verify/vet/report.ts';
import { type Attempt, announce, enrol } from '../attempt.ts';
import { note } from '../context.ts';
import { breachesOf } from '../gate/fence.ts';
import { callGenerator } from '../generate/generate.ts';
import { type FileEdit, asRead, combined } from '../proposals/edits.ts';
import { type Proposal, holdsLine, isLeftFailing, proposalOf, sameAs, settle } from '../proposals/proposal.ts';
import { secretsBroughtBy } from '../proposals/secrets.ts';
import type { RepairReport } from '../results.ts';
import type { FailedTest } from './run-proposal.ts';

/** Asks for one repair and vets it. Gives `proposal` itself when nothing was accepted. */
export async function repair(attempt: Attempt, proposal: Proposal, faults: FailedTest[]): Promise<Proposal> {
  const { batch, log } = attempt;
  const [{ repairs, target }] = batch;
  const last = log.repairs.at(-1) ?? repairs.at(-1);
  announce(attempt, 'repairing');
  const answer = await callGenerator(attempt, proposal, {
    action: 'repair',
    failures: faults.map(({ test, failure: { category, message } }) => ({
      test: test.name,
      file: test.file,
      category,
      message,
    })),
    frozen_tests: proposal.tests.filter(isLeftFailing).map(({ name }) => name),
    refused_repair: last?.verdict === 'accept' ? [] : (last?.reports ?? []),
  });
  if (answer.failure) note(attempt, `${target.target}, in a repair: ${answer.failure}`);
  const refuse = (verdict: RepairReport['verdict'], reports: string[]): Proposal => {
    log.repairs.push({ verdict, reports });
    return proposal;
  };
  if (answer.edits.length + answer.links.length === 0) return refuse('no_change', []);

  const edits = combined([...proposal.edits, ...answer.edits]);
  const breaches = [...secretsBroughtBy(edits), ...(await breachesOf(attempt, edits, answer.links))];
  if (breaches.length > 0) return refuse('reject', breaches);
  const repaired = await proposalOf(edits, proposal.tests, target.target);
  const { failure } = faults.find((fault) => fault.failure.category === 'stale-selector') ?? faults[0] ?? {};
  const { reports: objections } = await vetRepair(withMoves(answer.edits, proposal).map(asRead), failure);
  const rejections = objections.filter(({ verdict }) => verdict === 'reject');
  const wording = (reports: VetReport[]): string[] => reports.map((each) => each.report);
  if (rejections.length > 0) return refuse('reject', wording(rejections));
  if (objections.length > 0) {
    hold(attempt, repaired, faults, objections);
    return refuse('needs_human', wording(objections));
  }
  log.repairs.push({ verdict: 'accept', reports: [] });
  for (const test of proposal.tests.filter((each) => !repaired.tests.some(sameAs(each)))) {
    if (!isLeftFailing(test)) settle(test, 'reject', 'renamed', 'A repair gave it another name or file.');
  }
  enrol(attempt, repaired.tests);
  return repaired;
}

/** A new file that a repair moves, so that the runner collects it, is vetted as one file. */
function withMoves(edits: FileEdit[], proposal: Proposal): FileEdit[] {
  const isNew = (file: string): boolean => proposal.edits.some(({ path, before }) => path === file && !before);
  const gone = edits.filter(({ path, after }) => after === undefined && isNew(path));
  const made = edits.filter(({ before }) => before === undefined);
  const [from, to] = [gone[0], made[0]];
  if (!from || !to || gone.length + made.length > 2) return edits;
  return [...edits.filter((edit) => edit !== from && edit !== to), { ...to, before: from.before }];
}

/** The tests that a held change concerns stay as they are from now on. */
function hold({ reporter }: Attempt, repaired: Proposal, faults: FailedTest[], objections: VetReport[]): void {
  for (const { file, line, before, after, report } of objections) {
    reporter.emit({ type: 'held', change: { file, line, before, after, report } });
    const holders = repaired.tests.filter((test) => holdsLine(test, { file, line }));
    const concerned = faults.filter(({ test }) => holders.some(sameAs(test)));
    for (const { test, failure } of concerned.length > 0 ? concerned : faults) {
      settle(test, 'needs_human', failure.category, report);
    }
  }
}

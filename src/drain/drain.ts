import type { Project } from '../config/project.ts';
import type { TestsDocument } from '../output/tests-document.ts';
import { withServicesInTime } from '../runners/services/with-services.ts';
import type { Suites } from '../runners/suites.ts';
import { treeStateOf } from '../store/tree-state.ts';
import { CANCELLED, cancellable } from '../system/cancellation.ts';
import { onExit } from '../system/on-exit.ts';
import { concludeLate } from './assignment.ts';
import { holdDriftedFailures } from './generate/drift.ts';
import { openWorkbench } from './copy/workbench.ts';
import { openJournal } from './journal.ts';
import { lockDrain } from './lock.ts';
import { type Gauge, coverageOf } from './copy/measuring.ts';
import type { Audience, DrainRequest } from './request.ts';
import { goRounds } from './schedule/rounds.ts';
import { type Session, note, noteOutOfTime, openSession } from './context.ts';
import { reviveSkips } from './skips/revive.ts';
import { type Baseline, confirmStored, takeBaseline, withoutDoubts } from './baseline/baseline.ts';
import { type Choice, choose } from './choose/choose.ts';
import { mayGenerate, mayStart } from './consent/consent.ts';
import { type Discovery, discover, refuseIfFutile } from './discover/discover.ts';
import { declinedBeforehand, lastKnownTargets } from './discover/foresee.ts';
import { land } from './land/land.ts';
import { type Coverage, enterCoverage, finalRuns, keepRuns, report, unattempted } from './remeasure/remeasure.ts';
import { chooseUnwritten } from './tdd/choose-unwritten.ts';
import { attachPacket } from './tdd/packet.ts';
import { addBrowserBaselines } from './baseline/browser-baseline.ts';

/** `heal tests`. The copies go when heal ends; the journal stays unless the drain reaches its report. */
export async function drain(project: Project, request: DrainRequest, audience: Audience): Promise<TestsDocument> {
  const release = lockDrain(project.repository);
  try {
    const journal = openJournal(project.repository, request);
    const document = await runSteps(await openSession(project, journal, audience));
    journal.close();
    return document;
  } finally {
    release();
  }
}

async function runSteps(session: Session): Promise<TestsDocument> {
  const discovery = await discover(session);
  if (discovery.wanted.length === 0) return unattempted(session);
  const sources = discovery.wanted.flatMap((suite) => discovery.suites.sourcesOf(suite));
  await refuseIfFutile(session, discovery, sources);
  session.document.targets.push(...(await declinedBeforehand(session, discovery)));
  if (session.document.targets.length > 0) return unattempted(session);
  if (!(await mayStart(session, sources))) return session.document;
  session.journal.begin();
  const listener = {
    step: session.audience.step,
    warn: (text: string) => note(session, text),
    found: session.document.services,
  };
  const withdrawHint = onExit(() => {
    if (session.journal.holdsWork()) session.audience.tell('Stopped. `heal tests --resume` keeps what is done so far.');
  });
  const after = await withServicesInTime(session.project, listener, session.budget.signal, () =>
    work(session, discovery),
  ).finally(withdrawHint);
  if (after === CANCELLED) await concludeUnstarted(session, discovery);
  return after && after !== CANCELLED ? report(session, after) : unattempted(session);
}

/** The time ran out before any target was tried. */
async function concludeUnstarted(session: Session, discovery: Discovery): Promise<void> {
  const { targets } = session.document;
  noteOutOfTime(session);
  if (targets.length === 0) {
    note(
      session,
      'The time ran out before the suite was measured. After `heal coverage`, a drain starts from that run.',
    );
    targets.push(...(await lastKnownTargets(session, discovery)));
  }
  for (const report of targets.filter(({ reason }) => !reason)) concludeLate(report, 'not_tried_in_time');
}

interface Plan extends Choice {
  gauge: Gauge;
  baseline: Baseline;
  before: Coverage;
}

/** Everything up to the first call of the generator. Undefined when there is to be none. */
async function prepare(session: Session, discovery: Discovery): Promise<Plan | undefined> {
  const { suites, unwritten } = discovery;
  let opened: Promise<Gauge> | undefined;
  const open = (): Promise<Gauge> => (opened ??= openGauge(session, suites));
  const baseline = await takeBaseline({ session, suites, open }, discovery);
  const before = withoutDoubts(baseline, coverageOf(baseline.runs));
  const choice = await (unwritten
    ? chooseUnwritten(session, suites, baseline, unwritten)
    : choose({ session, suites, open }, baseline));
  const all = [...choice.chosen, ...choice.skips];
  if (!(await mayGenerate(session, all))) return void enterCoverage(session, baseline, before, before);
  const gauge = await open();
  await confirmStored(gauge, baseline, all);
  const chosen = await addBrowserBaselines(gauge, baseline, choice.chosen);
  await holdDriftedFailures(session, baseline, chosen);
  return { ...choice, chosen, gauge, baseline, before };
}

/** Gives the coverage at the end, or undefined when there was nothing to attempt. */
async function work(session: Session, discovery: Discovery): Promise<Coverage | undefined | typeof CANCELLED> {
  const plan = await cancellable(session.budget.signal, () => prepare(session, discovery));
  if (!plan || plan === CANCELLED) return plan;
  const { gauge, baseline, before, chosen, skips, replace } = plan;
  const harvest = await goRounds(gauge, baseline, { chosen, replace });
  const { fingerprint } = await treeStateOf(session.project.repository);
  const written = await land(gauge, chosen, harvest.proposal);
  const revived = await reviveSkips(gauge, baseline.runs, skips, written.edits);
  attachPacket(session, chosen, baseline.snapshot.history.head?.sha ?? null);
  const runs = await finalRuns(gauge, baseline, harvest, { written, assignments: chosen, revived });
  // Trying skipped tests takes long enough for the user to edit meanwhile.
  await keepRuns(
    session,
    baseline,
    runs,
    fingerprint === baseline.fingerprint && skips.length === 0 && !discovery.unwritten,
  );
  const after = withoutDoubts(baseline, coverageOf(runs));
  enterCoverage(session, baseline, before, after);
  return after;
}

async function openGauge(session: Session, suites: Suites): Promise<Gauge> {
  session.audience.step('Copying the working tree');
  return { session, suites, bench: await openWorkbench(session.project, await session.confinement()) };
}

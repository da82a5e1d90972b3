import type { Project } from '../config/project.ts';
import type { TestsDocument } from '../output/tests-document.ts';
import { openWorkbench } from './copy/workbench.ts';
import { openJournal } from './journal.ts';
import { lockDrain } from './lock.ts';
import { coverageOf } from './measuring.ts';
import type { Audience, DrainRequest } from './request.ts';
import { goRounds } from './rounds.ts';
import { type Session, openSession } from './session.ts';
import { takeBaseline } from './steps/baseline.ts';
import { choose } from './steps/choose.ts';
import { mayGenerate, mayStart } from './steps/consent.ts';
import { discover } from './steps/discover.ts';
import { land } from './steps/land.ts';
import { enterCoverage, finalCoverage, report, unattempted } from './steps/report.ts';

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
  const { suites, wanted } = await discover(session);
  if (wanted.length === 0) return unattempted(session);
  if (!(await mayStart(session))) return session.document;
  session.journal.begin();
  session.audience.step('Copying the working tree');
  const gauge = { session, suites, bench: await openWorkbench(session.project) };
  const baseline = await takeBaseline(gauge, wanted);
  const before = coverageOf(baseline.runs);
  const choice = await choose(session, suites, baseline);
  if (!(await mayGenerate(session, choice.chosen))) {
    enterCoverage(session, before, before);
    return unattempted(session);
  }
  const harvest = await goRounds(gauge, baseline, choice);
  const written = await land(gauge, choice.chosen, harvest.proposal);
  const after = await finalCoverage(gauge, baseline, harvest, { written, assignments: choice.chosen });
  enterCoverage(session, before, after);
  return report(session, after);
}

// Gives a target its tier: the one that fits, as far as the user allows it and the project is set up for it.
import path from 'node:path';
import { TEST_TIERS, type TestTier } from '../../generators/brief.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { RUNNERS, missingToolOf } from '../../runners/runners.ts';
import type { Suite } from '../../runners/runner.ts';
import type { Suites } from '../../runners/suites.ts';
import { readTextIfPresent } from '../../system/files.ts';
import type { Assignment } from '../assignment.ts';
import type { Session } from '../context.ts';
import { type Fit, fitOf } from './fit.ts';

const TIERS_BY_EFFORT = { low: 1, medium: 2, high: 3 };

export async function settleTier(
  session: Session,
  suites: Suites,
  snapshot: Snapshot,
  assignment: Assignment,
): Promise<void> {
  const { project, request, effort, generator } = session;
  const { root } = project.repository;
  const { target, report } = assignment;
  const fit = await fitFor(root, snapshot, assignment);
  const allowed = request.tier ?? TEST_TIERS.slice(0, TIERS_BY_EFFORT[effort]);
  const upTo = (top: TestTier): TestTier[] => TEST_TIERS.slice(0, TEST_TIERS.indexOf(top) + 1);
  const isAllowed = (tier: TestTier): boolean => allowed.includes(tier);
  const wanted = upTo(fit.tier).findLast(isAllowed) ?? TEST_TIERS.find(isAllowed) ?? 'unit';
  const browser = suites.endToEndSuiteOf(target.file);
  const obstacles: Partial<Record<TestTier, string | undefined>> = generator.local
    ? { [wanted]: `The generator ${generator.name} writes unit tests only.` }
    : {
        e2e: wanted === 'e2e' ? browserObstacle(root, browser) : undefined,
        integration: serviceObstacle(session, fit),
      };
  report.tier = (!generator.local && upTo(wanted).findLast((tier) => obstacles[tier] === undefined)) || 'unit';
  const limit = request.tier ? `--tier ${request.tier.join()}` : `--effort ${effort}`;
  const reasons = [
    !upTo(wanted).includes(fit.tier) && `It suits the ${fit.tier} tier, which ${limit} leaves out.`,
    ...upTo(wanted)
      .toReversed()
      .map((tier) => !upTo(report.tier).includes(tier) && obstacles[tier]),
  ].filter(Boolean);
  if (reasons.length > 0) report.tier_fallback = reasons.join(' ');
  if (report.tier !== 'e2e' || !browser) return;
  const test_file = RUNNERS[browser.runner].endToEnd?.testFileFor(root, browser, target.file) ?? target.test_file;
  Object.assign(assignment, { suite: browser, target: { ...target, test_file } });
  report.runner = browser.runner;
}

async function fitFor(root: string, snapshot: Snapshot, { target: { file, lines } }: Assignment): Promise<Fit> {
  const text = readTextIfPresent(path.join(root, file)) ?? '';
  const all = text.split('\n');
  let start = lines[0] - 1;
  while (all[start - 1]?.trimStart().startsWith('@')) start--;
  const own = start === 0 && lines[1] >= all.length - 1 ? text : all.slice(start, lines[1]).join('\n');
  const imports = snapshot.fileAt(file) && (await snapshot.outlineOf(file))?.imports;
  return fitOf({ file, own, text, imports: imports ?? [] });
}

function browserObstacle(root: string, suite: Suite | undefined): string | undefined {
  if (!suite) return 'An e2e test needs Playwright, and the project has no playwright.config file.';
  const problem = missingToolOf(root, suite);
  return problem && `${problem.message} ${problem.hint}`;
}

function serviceObstacle({ document }: Session, { service }: Fit): string | undefined {
  if (service === undefined || document.services) return undefined;
  return `An integration test needs a service for ${service}: set tests.services.up in heal.toml, or pass --real-services.`;
}

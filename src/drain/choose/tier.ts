// Gives a target its tier: the one that fits, as far as the user allows it and the project is set up for it.
import { TEST_TIERS, type TestTier } from '../../generators/brief.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import { DECORATOR } from '../../languages/lexical.ts';
import type { Suite } from '../../runners/runner.ts';
import { RUNNERS, missingToolOf } from '../../runners/runners.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import type { SuiteContext } from '../context.ts';
import type { DrainTask } from '../task.ts';
import { type Fit, fitOf } from './fit.ts';

const TIERS_BY_EFFORT = { low: 1, medium: 2, high: 3 };

export async function withTier(context: SuiteContext, snapshot: Snapshot, task: DrainTask): Promise<DrainTask> {
  const { project, request, effort, generator, suites } = context;
  if (generator.local) {
    const isOverruled = request.tier?.includes('unit') === false;
    const reason = `The generator ${generator.name} chooses no tier: it writes tests like those of the suite, and none for a browser.`;
    return { ...task, tierFallback: isOverruled ? reason : undefined };
  }
  const { root } = project.repository;
  const { target } = task;
  const fit = await fitFor(root, snapshot, task);
  const allowed = request.tier ?? TEST_TIERS.slice(0, TIERS_BY_EFFORT[effort]);
  const upTo = (top: TestTier): TestTier[] => TEST_TIERS.slice(0, TEST_TIERS.indexOf(top) + 1);
  const isAllowed = (tier: TestTier): boolean => allowed.includes(tier);
  const wanted = upTo(fit.tier).findLast(isAllowed) ?? TEST_TIERS.find(isAllowed) ?? 'unit';
  const browser = suites.endToEndSuiteOf(target.file);
  const obstacles: Partial<Record<TestTier, string | undefined>> = {
    e2e: wanted === 'e2e' ? browserObstacle(root, browser) : undefined,
    integration: serviceObstacle(context, fit),
  };
  const tier = upTo(wanted).findLast((each) => obstacles[each] === undefined) ?? 'unit';
  const limit = request.tier ? `--tier ${request.tier.join()}` : `--effort ${effort}`;
  const reasons = [
    !upTo(wanted).includes(fit.tier) && `It suits the ${fit.tier} tier, which ${limit} leaves out.`,
    ...upTo(wanted)
      .toReversed()
      .map((each) => !upTo(tier).includes(each) && obstacles[each]),
  ].filter(Boolean);
  const tiered = { ...task, tier, tierFallback: reasons.join(' ') || undefined };
  if (tier !== 'e2e' || !browser) return tiered;
  const test_file = RUNNERS[browser.runner].endToEnd?.testFileFor(root, browser, target.file) ?? target.test_file;
  return { ...tiered, suite: browser, target: { ...target, test_file } };
}

async function fitFor(root: string, snapshot: Snapshot, { target: { file, lines } }: DrainTask): Promise<Fit> {
  const text = readTextOrEmpty(root, file);
  const all = text.split('\n');
  let start = lines[0] - 1;
  while (DECORATOR.test(all[start - 1] ?? '')) start--;
  const own = start === 0 && lines[1] >= all.length - 1 ? text : all.slice(start, lines[1]).join('\n');
  const imports = snapshot.fileAt(file) && (await snapshot.outlineOf(file))?.imports;
  return fitOf({ file, own, text, imports: imports ?? [] });
}

function browserObstacle(root: string, suite: Suite | undefined): string | undefined {
  if (!suite) return 'An e2e test needs Playwright, and the project has no playwright.config file.';
  const problem = missingToolOf(root, suite);
  return problem && `${problem.message} ${problem.hint}`;
}

function serviceObstacle({ services }: SuiteContext, { service }: Fit): string | undefined {
  if (service === undefined || services) return undefined;
  return `An integration test needs a service for ${service}: set tests.services.up in heal.toml, or pass --real-services.`;
}

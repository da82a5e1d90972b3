// Whether the tests can be run at all, so that no check advises a command that has to fail.
import type { Project } from '../../config/project.ts';
import { languageNameOf } from '../../languages/table.ts';
import type { Suite } from '../../runners/runner.ts';
import { RUNNERS, missingToolOf, probeTools } from '../../runners/runners.ts';
import { findSuites } from '../../runners/suites.ts';
import { memoizeWeakly } from '../../system/collections.ts';
import { type HealError, healErrorOf } from '../../system/errors.ts';
import { type Diagnosis, note } from './check.ts';

interface Readiness {
  /** Those that have tests. */
  suites: Suite[];
  /** One for each of them that lacks a tool. */
  problems: HealError[];
  /** What to say when there are none. */
  lack: Diagnosis;
}

const OWN_RUNNER = 'set [tests.custom_runner] in heal.toml';
/** Asking for a version is no reason to download a toolchain. */
const NO_DOWNLOADS = { RUSTUP_AUTO_INSTALL: '0' };

export const readinessOf = memoizeWeakly(async (project: Project): Promise<Readiness> => {
  const { root } = project.repository;
  const found = await findSuites(project);
  const suites = found.withTests();
  const problems: HealError[] = [];
  for (const suite of suites) {
    const probe = async (): Promise<HealError | undefined> =>
      RUNNERS[suite.runner].isProbeHarmless ? probeTools(root, suite, NO_DOWNLOADS).catch(healErrorOf) : undefined;
    problems.push(...[missingToolOf(root, suite) ?? (await probe()) ?? []].flat());
  }
  const sources = found.files.filter((file) => languageNameOf(file) !== null && found.isSource(file));
  const isUnknown = suites.length === 0 && sources.length > 0 && !sources.some((file) => found.suiteOf(file));
  const lack = isUnknown
    ? note('heal knows no test runner for these sources', OWN_RUNNER)
    : note('no tests were found', 'heal tests');
  return { suites, problems, lack };
});

/** `heal coverage`, after whatever it needs first. */
export async function howToMeasure(project: Project): Promise<string> {
  const { suites, problems, lack } = await readinessOf(project);
  if (suites.length === 0) return `${lack.mend}, then: heal coverage`;
  return problems.length === suites.length ? 'fix the runner, then: heal coverage' : 'heal coverage';
}

// The checks of what runs, confines and writes tests.
import type { Project } from '../../config/project.ts';
import { chooseGenerator } from '../../drain/generate/generators.ts';
import { openConfinement } from '../../runners/confinement/confinement.ts';
import { WAY_PHRASES } from '../../runners/confinement/way.ts';
import { counted } from '../../system/wording.ts';
import { type Diagnosis, note, ok } from './check.ts';
import { readinessOf } from './readiness.ts';

/** A missing tool is a note: the ranking works without it, from a report made anywhere. */
export async function examineRunners(project: Project): Promise<Diagnosis[]> {
  const { suites, problems, lack } = await readinessOf(project);
  if (suites.length === 0) return [lack];
  const missing = [...new Map(problems.map(({ message, hint }) => [message, note(message, hint)])).values()];
  const names = suites.map(({ runner, fallback }) => (fallback ? `${runner} (a guess)` : runner));
  const described = [...new Set(names)].map((name) =>
    suites.length > 1 ? `${name} in ${counted(names.filter((each) => each === name).length, 'package')}` : name,
  );
  return [ok(described.join(', ')), ...missing];
}

export async function examineConfinement(project: Project): Promise<Diagnosis[]> {
  const warnings: Diagnosis[] = [];
  const { way } = await openConfinement(project, { warn: (text) => warnings.push(note(text)) });
  const detail = `tests and mutants run ${WAY_PHRASES[way]}`;
  return [way === 'none' ? note(detail, 'git config --unset heal.unconfined') : ok(detail), ...warnings];
}

/** An agent is asked for its version and its login. No model is called. */
export async function examineGenerator({ repository }: Project): Promise<Diagnosis[]> {
  const generator = await chooseGenerator(repository, {});
  const found = (await generator.preflight?.()) ?? generator.command;
  return [ok(found === undefined ? generator.name : `${generator.name}: ${found}`)];
}

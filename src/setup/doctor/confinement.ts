import type { Project } from '../../config/project.ts';
import { openConfinement } from '../../runners/confinement/confinement.ts';
import { WAY_PHRASES } from '../../runners/confinement/way.ts';
import { type Diagnosis, note, ok } from './check.ts';

export async function examineConfinement(project: Project): Promise<Diagnosis[]> {
  const warnings: Diagnosis[] = [];
  const { way } = await openConfinement(project, { warn: (text) => warnings.push(note(text)) });
  const detail = `tests and mutants run ${WAY_PHRASES[way]}`;
  return [way === 'none' ? note(detail, 'git config --unset heal.unconfined') : ok(detail), ...warnings];
}

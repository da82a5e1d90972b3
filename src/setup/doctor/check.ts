import type { Project } from '../../config/project.ts';
import type { Snapshot } from '../../indexer/snapshot.ts';
import type { Check } from '../../output/doctor.ts';

export type Diagnosis = Omit<Check, 'name'>;

/** Looks at one part of the set-up, and runs nothing of the project's. A HealError that it throws is a problem. */
export type DoctorCheck = (project: Project, snapshot: () => Promise<Snapshot>) => Promise<Diagnosis[]>;

export function ok(detail: string): Diagnosis {
  return { status: 'ok', detail, mend: null };
}

export function note(detail: string, mend: string | null = null): Diagnosis {
  return { status: 'note', detail, mend };
}

export function problem(detail: string, mend: string): Diagnosis {
  return { status: 'problem', detail, mend };
}

// Where a snapshot's numbers come from, and what they leave out.
import type { Project } from '../config/project.ts';
import { describeWindow } from '../system/wording.ts';
import { type CoverageObservation, observeCoverage } from './observation.ts';
import type { QuickSnapshot } from './snapshot.ts';

export interface Provenance {
  /** Null before the first commit. */
  head_sha: string | null;
  history: {
    since_days: number;
    /** When the window ends: HEAD's committer date, in ISO 8601. Null before the first commit. */
    until: string | null;
    /** The commits in the window that count. */
    commits: number;
    shallow: boolean;
    reader: 'git' | 'isomorphic-git';
  };
  coverage_observation: CoverageObservation;
  /** What could not be analysed in full. The file `.` stands for the repository. */
  limits: { file: string; reason: string }[];
}

export function provenanceOf(project: Project, snapshot: QuickSnapshot): Provenance {
  const { head, commits, shallow, problem } = snapshot.history;
  return {
    head_sha: head?.sha ?? null,
    history: {
      since_days: project.config.git.since_days,
      until: head ? new Date(head.time * 1000).toISOString() : null,
      commits: commits.length,
      shallow,
      reader: snapshot.reader.name,
    },
    coverage_observation: observeCoverage(project, snapshot),
    limits: [
      ...(problem === undefined ? [] : [{ file: '.', reason: problem }]),
      ...snapshot.files
        .filter(({ limit }) => limit !== undefined)
        .map(({ path, limit = '' }) => ({ file: path, reason: limit })),
    ],
  };
}

export function windowOf({ history: { since_days, until } }: Provenance): string {
  return describeWindow(since_days, until === null ? undefined : Date.parse(until) / 1000);
}

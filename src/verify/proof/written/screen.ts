import type { Project } from '../../../config/project.ts';
import { groupBy } from '../../../system/collections.ts';
import { readTextOrEmpty } from '../../../system/files.ts';
import { objectionTo } from '../../gate/objection.ts';
import { openGate } from '../../gate/open.ts';
import { verdictOn } from '../../gate/verdict.ts';
import type { WrittenTest } from './report.ts';

/** Rejects the tests whose text alone rules them out, before any run. */
export async function screen(project: Project, tests: WrittenTest[]): Promise<void> {
  const gate = await openGate(project);
  for (const [file, own] of groupBy(tests, (test) => test.file)) {
    const judged = await gate(file, readTextOrEmpty(project.repository.root, file));
    for (const test of own) {
      const verdict = verdictOn(judged, test);
      const objection = verdict && objectionTo(verdict);
      if (objection) Object.assign(test.entry, { verdict: 'reject', ...objection });
    }
  }
}

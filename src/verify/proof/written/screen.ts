import path from 'node:path';
import type { Project } from '../../../config/project.ts';
import { groupBy } from '../../../system/collections.ts';
import { readTextIfPresent } from '../../../system/files.ts';
import { objectionTo } from '../../gate/objection.ts';
import { openGate } from '../../gate/open.ts';
import type { WrittenTest } from './report.ts';

/** Rejects the tests whose text alone rules them out, before any run. */
export async function screen(project: Project, tests: WrittenTest[]): Promise<void> {
  const gate = await openGate(project);
  for (const [file, own] of groupBy(tests, (test) => test.file)) {
    const judged = await gate(file, readTextIfPresent(path.join(project.repository.root, file)) ?? '');
    for (const test of own) {
      const verdict = judged.tests.find(({ line, name }) => line === test.lines?.[0] && name === test.name);
      const objection = verdict && objectionTo(verdict);
      if (objection) Object.assign(test.entry, { verdict: 'reject', ...objection });
    }
  }
}

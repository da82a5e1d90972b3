import path from 'node:path';
import type { Project } from '../../../config/project.ts';
import { groupBy } from '../../../system/collections.ts';
import { readTextIfPresent } from '../../../system/files.ts';
import { openGate } from '../../gate/open.ts';
import type { TestVerdict } from '../../gate/verdict.ts';
import type { ProvedTest, WrittenTest } from './report.ts';

/** Rejects the tests whose text alone rules them out, before any run. */
export async function screen(project: Project, tests: WrittenTest[]): Promise<void> {
  const gate = await openGate(project);
  for (const [file, own] of groupBy(tests, (test) => test.file)) {
    const judged = await gate(file, readTextIfPresent(path.join(project.repository.root, file)) ?? '');
    for (const test of own) {
      const verdict = judged.tests.find(({ line, name }) => line === test.lines?.[0] && name === test.name);
      const objection = verdict && objectionTo(verdict, test.isNew);
      if (objection) Object.assign(test.entry, { verdict: 'reject', ...objection });
    }
  }
}

function objectionTo(
  { rule, reason, stars, private_member }: TestVerdict,
  isNew: boolean,
): Pick<ProvedTest, 'reason' | 'detail'> | undefined {
  // A spy may be the output of the code, so for a test that is already there the mutants decide.
  if (rule && (isNew || rule !== 'mock_only')) return { reason: rule, detail: reason };
  if (stars === 1) return { reason: 'weak', detail: reason };
  if (private_member === undefined) return undefined;
  return { reason: 'implementation_coupled', detail: `It reaches for the private member ${private_member}.` };
}

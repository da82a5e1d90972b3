// Seeds from the standard tools that the project has, for a target that none of its tests comes near.
import { parseFile } from '../../../../../languages/parse.ts';
import { declaredName } from '../../../../../languages/syntax/reading.ts';
import { linesOf, type Seed } from '../../../../amplify/draft.ts';
import { reachOf } from '../boundaries.ts';
import { declarationOf, INDENT } from '../candidate.ts';
import type { Workbench } from '../patches.ts';
import { withBoundaries } from '../stubs.ts';
import { withNeededSettings } from '../switches.ts';
import { callPlans, type DriverPlan } from './calls.ts';
import { commandPlans } from './commands.ts';
import { countOf } from './hosts.ts';
import { routePlans, viewPlans } from './routes.ts';

const FUTURE = 'from __future__ import annotations\n';

export async function drive(bench: Workbench): Promise<Seed[]> {
  const { node } = bench.wants;
  const target = node.childForFieldName('definition') ?? node;
  if (target.type !== 'function_definition') return [];
  const served = [...routePlans(target, bench), ...viewPlans(target, bench)];
  const commands = commandPlans(bench).filter(({ entry }) => reachOf(entry, bench.codebase.own).includes(target));
  const isDeclaration = declaredName(target) === 'add_arguments';
  const isCalled =
    !isDeclaration &&
    served.length === 0 &&
    !bench.wants.aim.target.label &&
    !commands.some(({ entry }) => entry === target);
  const plans = [...served, ...commands, ...(isCalled ? callPlans(target, bench) : [])];
  return (await Promise.all(plans.map((plan) => seedOf(plan, bench)))).flat();
}

/** Its test is not in its file, so that the seeds of several targets can share that. */
async function seedOf({ host, test, entry, act }: DriverPlan, bench: Workbench): Promise<Seed[]> {
  const { codebase, wants, requoted } = bench;
  const functions = reachOf(entry, codebase.own);
  const { heading, setUp } = withNeededSettings(withBoundaries(test, functions, bench), functions, bench);
  const opening = host.opening ? [...test.inherited.map((text) => `@${text}`), host.opening] : [];
  const depth = host.opening ? 1 : 0;
  const steps = [
    ...opening.map((text) => ({ text, depth: 0 })),
    ...declarationOf(heading, 'test_driven').map((text) => ({ text, depth })),
    ...[...setUp.map(({ text }) => text), `${resultNameFor(act, wants.habits)}${act}`].map((text) => ({
      text: requoted(text),
      depth: depth + 1,
    })),
  ];
  const start =
    countOf(/from __future__ import annotations/, wants.habits) * 2 > codebase.testFiles().length ? FUTURE : '';
  const file = await parseFile(host.file, codebase.textOf(host.file) || start);
  const apart = await parseFile(host.file, linesOf(steps, INDENT).join('\n'));
  return file && apart ? apart.syntax.findTests(apart.root).map((made) => ({ file, test: made, madeUp: [] })) : [];
}

/** What the project's tests call a response. */
const resultNameFor = (act: string, habits: string): string =>
  /^[\w.]*client\./.test(act) ? `${/(\w+) = [\w.]*client\.(?:get|post)\(/.exec(habits)?.[1] ?? 'response'} = ` : '';

// Seeds from the standard tools that the project has, for a target that none of its tests comes near.
import { extensionOf } from '../../../../../languages/paths/segments.ts';
import { escapeRegExp } from '../../../../../system/wording.ts';
import type { Seed } from '../../../../amplify/draft.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import { hasContext } from '../../writing/style.ts';
import { indented } from '../../writing/values.ts';
import { Answers } from './answers.ts';
import { callDriver } from './call.ts';
import { componentDriver } from './component.ts';
import { entryOf } from './entry.ts';
import { homeFor, suiteOf } from './home.ts';
import type { Kit } from './kit.ts';
import { isExposed, mockingFor } from './mocks.ts';
import { routeDriver } from './route.ts';

/** A page's test reaches a component deep inside it, but no edit of that test reaches the component's props. */
export function isBestDriven(wants: Wants, seeds: Seed[], kit: Kit): boolean {
  const subject = componentDriver(wants, kit)?.subject;
  const use = new RegExp(`(?<![\\w$'"])${escapeRegExp(subject ?? '')}(\\(|\\s+\\w+=|\\s*/?>)`);
  return subject !== undefined && !seeds.some(({ test }) => use.test(test.node.text));
}

/** The seeds stand in no file: only the tests that are made from them are written. */
export async function drive(wants: Wants, kit: Kit): Promise<Seed[]> {
  const { sources, habits, loans, place } = kit;
  const way = routeDriver(wants, kit) ?? componentDriver(wants, kit) ?? callDriver(wants, kit);
  if (!way || hasContext(place.suite.runner)) return [];
  const fn = (!wants.aim.target.label && entryOf(wants, sources)?.node) || wants.node;
  const mocking = mockingFor(fn, habits, place.snapshot.testsOf(wants.file.path));
  if (!mocking && (way.needsMocks || isExposed(fn, sources))) return [];
  const file = await homeFor(wants, way, mocking, kit);
  if (!file) return [];
  const style = kit.styleOf(file);
  const { testWord, suiteWord, runnerModule, semicolon, indent } = style;
  for (const word of [testWord, suiteWord ?? 'describe'])
    if (runnerModule) loans.lend(file, word, { specifier: runnerModule, imported: word });
  const answers = new Answers(mocking, fn, file, kit);
  const letters = (text: string): string => text.toLowerCase().replace(/[^a-z\d]/g, '');
  const standsAlone = !suiteWord && letters(file.path).includes(letters(way.subject));
  return way.scripts(file).flatMap((script) => {
    const body = [...answers.steps(), ...script].map((step) => (step.startsWith('try') ? step : step + semicolon));
    const test = `${testWord}('', async () => {\n${indented(body.join('\n'), indent)}\n})${semicolon}`;
    const root = file.syntax.parse(standsAlone ? test : suiteOf(way.subject, test, style), extensionOf(file.path));
    return file.syntax.findTests(root).map((declaration): Seed => ({
      file,
      test: declaration,
      madeUp: [],
      mayReach: way.listens ? ['host loopback'] : [],
      vary: (draft) => answers.edits(draft, wants, way.vary?.(draft) ?? []),
    }));
  });
}

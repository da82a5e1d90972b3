// How well the changed functions are tested: by the stars of the tests that run them.
import type { Project } from '../../config/project.ts';
import { ownName } from '../../languages/symbols.ts';
import { titlesIn } from '../../languages/test-names.ts';
import { type TestReach, readPerTest } from '../../store/per-test.ts';
import { listRuns } from '../../store/runs.ts';
import { treeStateOf } from '../../store/tree-state.ts';
import { groupBy, memoize } from '../../system/collections.ts';
import { readTextOrEmpty, textOfLines } from '../../system/files.ts';
import { changedBy } from '../../targets/own-lines.ts';
import { targetName } from '../../targets/target.ts';
import type { Gate } from '../../verify/gate/gate.ts';
import type { Paths } from './document.ts';
import type { Sides } from './sides.ts';

interface RatedTest {
  name: string;
  text: string;
  stars: number;
}

export async function pathsOf(project: Project, { today, patches }: Sides): Promise<Paths | null> {
  const { repository } = project;
  const runs = listRuns(repository);
  const fingerprint = runs.length > 0 ? (await treeStateOf(repository)).fingerprint : undefined;
  const record = readPerTest(
    repository,
    runs.filter((run) => run.fingerprint === fingerprint),
  );
  if (!record) return null;

  const gate = await (await import('../../verify/gate/open.ts')).openGate(project);
  const ratedIn = memoize((file: string) => rate(gate, repository.root, file));
  const links = record.tests.flatMap((reach) => reach.targets.map((target) => ({ target, reach })));
  const linksTo = groupBy(links, ({ target }) => target);
  const paths = { total: 0, strong: 0, weak: 0 };
  for (const [file, { hunks }] of patches) {
    const outline = today.fileAt(file)?.role === 'source' ? await today.outlineOf(file) : undefined;
    for (const { symbol } of changedBy(hunks, outline?.functions ?? [])) {
      const reaches = linksTo.get(targetName(file, symbol))?.map(({ reach }) => reach) ?? [];
      let isStrong = false;
      for (const reach of reaches) {
        isStrong ||= runnersOf(symbol, reach, await ratedIn(reach.file)).some(({ stars }) => stars >= 2);
      }
      paths.total++;
      if (reaches.length > 0) paths[isStrong ? 'strong' : 'weak']++;
    }
  }
  return paths;
}

async function rate(gate: Gate, root: string, file: string): Promise<RatedTest[]> {
  const text = readTextOrEmpty(root, file);
  const { tests } = await gate(file, text);
  return tests.map(({ name, stars, line, end_line }) => ({ name, stars, text: textOfLines(text, [line, end_line]) }));
}

/** Where only the test file is known, the tests that name the function speak for it, or else all of them. */
function runnersOf(symbol: string, { by, names }: TestReach, rated: RatedTest[]): RatedTest[] {
  if (by === 'test') {
    const parts = new Set(names.flatMap(titlesIn));
    return rated.filter(({ name }) => parts.has(name));
  }
  const naming = rated.filter(({ text }) => text.split(/[^\w$]+/).includes(ownName(symbol)));
  return naming.length > 0 ? naming : rated;
}

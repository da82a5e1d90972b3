// A file that no run was heard from: do the tests load it at all?
import { brokenText } from '../../languages/mutations/breaker.ts';
import type { Lab } from './lab.ts';
import type { SourceUnderTest } from './subject.ts';

const ELSEWHERE =
  'the tests pass even when it cannot load, so they run it from somewhere else. If that is build output, set tests.setup in heal.toml to the build command. If it is an installed copy, install this checkout as editable';

/** `mute` are loaded, so each of their mutants is asked of the whole suite. The others have no test, unless in doubt. */
export async function whyUnasked(
  lab: Lab,
  silent: SourceUnderTest[],
): Promise<{ mute: Set<SourceUnderTest>; doubts: Map<string, string> }> {
  // Where a server's address may fall back on another, no file is broken on purpose.
  const isBreakable = lab.first.bench.scratch.servers.length === 0;
  const mute = new Set(
    isBreakable ? await loadedAmong(lab, silent) : silent.filter(({ isCovered }) => isCovered !== false),
  );
  const elsewhere = silent.filter((each) => !mute.has(each) && (each.isCovered ?? each.near.length > 0));
  return { mute, doubts: new Map(elsewhere.map(({ source }) => [source.path, ELSEWHERE])) };
}

/** Most are not, and one run shows that for all. */
async function loadedAmong(lab: Lab, sources: SourceUnderTest[]): Promise<SourceUnderTest[]> {
  if (sources.length === 0) return [];
  const { first } = lab;
  const { prior } = await lab.baseline.get();
  const broken = sources.map(({ source: { path, root, rules } }) => ({
    file: path,
    text: brokenText(rules, root.tree.text, path),
  }));
  const run = await first.bench.run(
    broken,
    { bail: prior.mayBail(undefined), timeoutMs: 60_000 + 4 * prior.ms },
    'fresh',
  );
  if (!prior.killerIn(run) && prior.shortIn(run).length === 0) return [];
  if (sources.length === 1) return sources;
  const half = sources.length >> 1;
  return [...(await loadedAmong(lab, sources.slice(0, half))), ...(await loadedAmong(lab, sources.slice(half)))];
}

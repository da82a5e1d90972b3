// In: what heal knows of a repository. Out: the page's data.
import path from 'node:path';
import type { Project } from '../../config/project.ts';
import { sumOfTotals } from '../../coverage/file-coverage.ts';
import type { Finding } from '../../findings/finding.ts';
import { type Provenance, windowOf } from '../../indexer/provenance.ts';
import { type Snapshot, commitCount, isStale } from '../../indexer/snapshot.ts';
import { sumBy } from '../../system/collections.ts';
import type { Ranking } from '../../targets/rank.ts';
import { caveats } from '../provenance.ts';
import { printable } from '../terminal.ts';
import type { PageData, PageFile } from './data.ts';
import { type PlacedAside, placeSetAside } from './set-aside.ts';
import { pageTargets } from './targets.ts';
import { trendOf } from './trend.ts';

export interface PageInputs {
  snapshot: Snapshot;
  findings: Finding[];
  ranking: Ranking;
  provenance: Provenance;
}

export async function gatherPage({ repository }: Project, inputs: PageInputs): Promise<PageData> {
  const { snapshot, findings, ranking, provenance } = inputs;
  const { head } = snapshot.history;
  const aside = await placeSetAside(repository.root, snapshot, ranking);
  const files = pageFiles(snapshot, findings, aside);
  // The map also draws files in languages that no report mentions, and the caveat must count the same ones.
  const unmeasured_files = files.filter(({ coverage }) => !coverage).map((file) => file.path);
  const worstFirst = (metric: Finding['metric']): Finding[] =>
    findings.filter((finding) => finding.metric === metric && !finding.accepted).sort((a, b) => b.value - a.value);
  return {
    name: printable(path.basename(repository.root)),
    head: head ? { sha: head.sha.slice(0, 7), date: new Date(head.time * 1000).toISOString().slice(0, 10) } : null,
    window: windowOf(provenance),
    commits: provenance.history.commits,
    caveats: caveats({ ...provenance, coverage_observation: { ...provenance.coverage_observation, unmeasured_files } }),
    files,
    targets: pageTargets(repository.root, ranking.targets),
    moreTargets: !ranking.whole || ranking.total > ranking.targets.length,
    setAside: aside.entries,
    drifts: worstFirst('change_coupling.drift').map(({ location, value, locations }) => ({
      file: printable(location.file),
      commits: value,
      tests: locations.map(({ file }) => printable(file)),
    })),
    skips: worstFirst('skip_ratio').map(({ location: { file } }) => {
      const { skipped = 0, total = 0 } = snapshot.fileAt(file)?.tests ?? {};
      return { file: printable(file), skipped, total };
    }),
    tests: sumBy(snapshot.files, ({ tests }) => tests?.total ?? 0),
    runs: trendOf(repository),
  };
}

/** The source files that have something to run. */
function pageFiles(snapshot: Snapshot, findings: Finding[], { marks }: PlacedAside): PageFile[] {
  const hot = new Set(
    findings.filter((each) => each.family === 'test' && each.hotspot).map((each) => each.location.file),
  );
  return snapshot.files
    .filter(({ role, coverage, hasCode }) => role === 'source' && (coverage ? coverage.lines_found > 0 : hasCode))
    .map((file) => ({
      path: printable(file.path),
      lines: file.lineCount,
      commits: commitCount(snapshot, file),
      // Written out, because a fresh index and a cached one need not order the keys alike.
      coverage: file.coverage && sumOfTotals([file.coverage]),
      ...(isStale(file) && { stale: true }),
      ...(hot.has(file.path) && !marks.get(file.path)?.aside && { hotspot: true }),
      ...marks.get(file.path),
    }));
}

import { observeCoverage } from '../../indexer/observation.ts';
import { describeSources } from '../../output/provenance.ts';
import { counted, describeWindow, someOf } from '../../system/wording.ts';
import { type DoctorCheck, note, ok, problem } from './check.ts';
import { howToMeasure } from './readiness.ts';
import { describeBrokenRun } from '../../output/broken-run.ts';

export const examineHistory: DoctorCheck = async ({ config }, snapshot) => {
  const { history, reader } = await snapshot();
  if (!history.head) return [note('there are no commits yet', 'git commit')];
  const window = `${counted(history.commits.length, 'commit')} in ${describeWindow(config.git.since_days, history.head.time)}`;
  return [
    history.problem === undefined ? ok(window) : problem(history.problem, 'git fetch --refetch --filter=blob:none'),
    history.shallow && problem('this clone is shallow, so commit counts may be low', 'git fetch --unshallow'),
    reader.name !== 'git' && note('read without git: only exact renames are followed', 'Put git on PATH'),
  ].filter((verdict) => verdict !== false);
};

export const examineFiles: DoctorCheck = async (_, snapshot) => {
  const { files } = await snapshot();
  const count = (role: string): number => files.filter((file) => file.role === role).length;
  const found = `${counted(count('source'), 'source file')}, ${counted(count('test'), 'test file')}`;
  const limited = files.filter(({ limit }) => limit !== undefined).map(({ path }) => path);
  return [
    count('source') > 0 ? ok(found) : note(`${found}; heal looks only at tracked files`, 'git add .'),
    ...(limited.length > 0
      ? [note(`not analysed in full: ${someOf(limited)}`, '`heal metrics` gives the reasons')]
      : []),
  ];
};

export const examineCoverage: DoctorCheck = async (project, snapshot) => {
  const seen = observeCoverage(project, await snapshot());
  const { sources, stale_files: stale, unmeasured_files: unmeasured, unmatched_paths: unmatched } = seen;
  if (!seen.enabled) return [ok('turned off in the settings')];
  const broken = seen.broken_runs.map((run) => problem(describeBrokenRun(run), 'fix that, then: heal coverage'));
  const measure = await howToMeasure(project);
  if (seen.state === 'missing') return [...broken, problem('no report was found, so no gap can be seen', measure)];
  return [
    ...broken,
    sources.length > 0 && ok(`read from ${describeSources(sources)}`),
    ...seen.read_errors.map(({ source, reason }) => problem(`${source} is not used: ${reason}`, measure)),
    ...seen.mostly_unmatched_sources.map((source) =>
      problem(`most paths in ${source} match no tracked file, such as ${unmatched[0]}`, measure),
    ),
    stale.length > 0 && note(`changed since it was measured: ${someOf(stale)}`, measure),
    sources.length > 0 &&
      unmeasured.length > 0 &&
      note(`in no report: ${someOf(unmeasured)}`, '`heal coverage`, unless your coverage settings leave it out'),
  ].filter((verdict) => verdict !== false);
};

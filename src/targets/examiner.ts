// Looks into the files of one ranking, which share their past and their risk model.
import type { Project } from '../config/project.ts';
import type { Finding } from '../findings/finding.ts';
import type { IndexedFile, Snapshot } from '../indexer/snapshot.ts';
import { languageOf } from '../languages/table.ts';
import { groupBy, once } from '../system/collections.ts';
import { type Ceilings, closeCeiling, roughCeiling } from './ceiling.ts';
import { type Folding, foldClosures } from './closures.ts';
import { type Candidate, type FileContext, candidatesIn } from './file-targets.ts';
import type { Outlined } from './function-history.ts';
import { readPast } from './past.ts';
import { type RiskModel, riskModel } from './risk.ts';
import type { Selection } from './selection.ts';
import { studyFiles } from './study.ts';
import type { Unnoticed } from './unnoticed.ts';

export interface Examiner {
  examine(files: IndexedFile[]): Promise<Candidate[]>;
  ceilings(files: IndexedFile[]): Promise<Ceilings>;
}

/** Files are read while git is still reading their past. */
export function examinerOf(
  project: Project,
  snapshot: Snapshot,
  selection: Selection,
  findings: Finding[],
  unnoticed: Unnoticed,
): Examiner {
  const past = readPast(project, snapshot);
  const sources = snapshot.files.filter(({ role, ccn, path }) => role === 'source' && (ccn > 0 || !languageOf(path)));
  const readRisk = once(async () => riskModel(sources, await past));
  const window = new Map(snapshot.history.commits.map(({ sha }, position) => [sha, position]));
  const findingsOf = groupBy(
    findings.filter(({ family }) => family === 'test'),
    ({ location }) => location.file,
  );
  const contextOf = ({ path }: IndexedFile, risk: RiskModel): FileContext => ({
    snapshot,
    risk,
    unnoticed,
    window,
    windowDays: project.config.git.since_days,
    findings: findingsOf.get(path) ?? [],
  });
  const folded = <File extends Outlined>(outlined: File): File & Folding => {
    const named = selection.scopes.flatMap(({ path, symbols = [] }) =>
      path === outlined.file.path && symbols.length === 1 ? symbols : [],
    );
    return { ...outlined, ...foldClosures(outlined.functions, named) };
  };
  return {
    async examine(files) {
      const studies = (await studyFiles(project.repository, snapshot, past, files)).map(folded);
      const risk = await readRisk();
      return studies.flatMap((study) => selection.narrow(study, candidatesIn(study, contextOf(study.file, risk))));
    },
    async ceilings(files) {
      const [known, outlines] = await Promise.all([past, snapshot.outlinesOf(files)]);
      const risk = await readRisk();
      const outlineOf = new Map(files.map((file, position) => [file, outlines[position]]));
      const outlined = (file: IndexedFile): Outlined & Folding =>
        folded({ file, functions: outlineOf.get(file)?.functions ?? [] });
      return {
        rough: (file) => roughCeiling(outlined(file), contextOf(file, risk)),
        close: (file, least) =>
          closeCeiling(outlined(file), contextOf(file, risk), { root: project.repository.root, past: known, least }),
      };
    },
  };
}

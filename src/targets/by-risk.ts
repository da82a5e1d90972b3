// All the functions of a scope, with a gap or without, from the riskiest down.
import type { Project } from '../config/project.ts';
import type { IndexedFile, Snapshot } from '../indexer/snapshot.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { languageOf } from '../languages/table.ts';
import { compareText } from '../system/paths.ts';
import { type PastCommit, readFileHistories } from './function-history.ts';
import { readPast } from './past.ts';
import { riskModel } from './risk.ts';
import type { Selection } from './selection.ts';
import { withSizes } from './size.ts';
import { linesOnDisk } from './source.ts';

export interface RiskyFile {
  file: IndexedFile;
  /** All of them, in source order. */
  functions: readonly FunctionOutline[];
  /** Of those that were asked for. Null stands for the code outside functions. */
  risks: Map<string | null, number>;
}

export async function filesByRisk(project: Project, snapshot: Snapshot, selection: Selection): Promise<RiskyFile[]> {
  const { repository } = project;
  const sources = snapshot.files.filter(({ role, hasCode, path }) => role === 'source' && hasCode && languageOf(path));
  const files = sources.filter((file) => selection.hasFile(file.path) && !selection.isAside(file));
  const [past, outlines] = await Promise.all([readPast(project, snapshot), snapshot.outlinesOf(files)]);
  const outlined = files.map((file, at) => ({ file, functions: outlines[at]?.functions ?? [] }));
  const histories = await readFileHistories(repository, snapshot.reader, past, outlined);
  const model = riskModel(
    sources.filter(({ ccn }) => ccn > 0),
    past,
  );
  const ranked = outlined.map(({ file, functions }, at): RiskyFile => {
    const sized = withSizes(functions, linesOnDisk(repository.root, file.path));
    const commitsOf = ({ symbol }: FunctionOutline): PastCommit[] =>
      histories[at]?.functions.get(symbol)?.commits ?? [];
    const values = model.ofFunctions(
      file,
      sized.map((fn) => ({ ...fn, commits: commitsOf(fn) })),
    );
    const all = [...functions.map(({ symbol }, place) => [symbol, values[place] ?? 0] as const), [null, 0] as const];
    const isWanted = selection.symbolsIn(file.path, functions);
    return { file, functions, risks: new Map(all.filter(([symbol]) => isWanted(symbol))) };
  });
  const top = new Map(ranked.map((each) => [each, [...each.risks.values()].reduce((a, b) => Math.max(a, b), 0)]));
  return ranked
    .filter(({ risks }) => risks.size > 0)
    .sort((a, b) => (top.get(b) ?? 0) - (top.get(a) ?? 0) || compareText(a.file.path, b.file.path));
}

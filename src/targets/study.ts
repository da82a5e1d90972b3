// Gathers all that is known about some files: text, functions, gaps, traits and history.
import type { FileCoverage } from '../coverage/file-coverage.ts';
import type { IndexedFile, Snapshot } from '../indexer/snapshot.ts';
import { NO_TRAITS, type Traits } from '../languages/traits/find-traits.ts';
import type { Repository } from '../system/repository.ts';
import { type FileHistory, type Outlined, readFileHistories } from './function-history.ts';
import { placedCoverage } from './gaps.ts';
import { type IdleTest, idleTestsReader } from './idle-tests.ts';
import type { Past } from './past.ts';
import { linesOnDisk } from './source.ts';
import { traitsReader } from './traits.ts';
import { withUncalled } from './uncalled.ts';

export interface Study extends Outlined {
  source: string[];
  /** Undefined when the gaps of a stale file cannot be placed. */
  coverage: FileCoverage | undefined;
  traits: Traits;
  idleTests: IdleTest[];
  history: FileHistory;
}

export async function studyFiles(
  repository: Repository,
  snapshot: Snapshot,
  past: Promise<Past>,
  files: IndexedFile[],
): Promise<Study[]> {
  // Its failure is reported below. Until then it must not count as unhandled.
  past.catch(() => undefined);
  const outlines = await snapshot.outlinesOf(files);
  const outlined = files.map((file, position) => ({ file, functions: outlines[position]?.functions ?? [] }));
  const [histories, contents] = await Promise.all([
    past.then((known) => readFileHistories(repository, snapshot.reader, known, outlined)),
    readContents(repository, snapshot, outlined),
  ]);
  return contents.map((content, position) => ({ ...content, history: histories[position] as FileHistory }));
}

async function readContents(
  repository: Repository,
  snapshot: Snapshot,
  files: Outlined[],
): Promise<Omit<Study, 'history'>[]> {
  const traitsOf = traitsReader(repository);
  const idle = idleTestsReader(repository, snapshot);
  const contents = [];
  for (const { file, functions } of files) {
    const source = linesOnDisk(repository.root, file.path);
    const traits = functions.length > 0 ? await traitsOf.of(file, functions) : NO_TRAITS;
    const coverage = await placedCoverage(repository.root, snapshot, file);
    contents.push({ file, functions, source, coverage, traits, idleTests: await idle.of(file.path) });
  }
  traitsOf.save();
  idle.save();
  return withUncalled(repository.root, snapshot, contents);
}

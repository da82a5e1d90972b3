// The history score: how many of the coming fixes a function is expected to draw, up to a constant factor.
// `heal backtest` judges exactly this, and docs/targets.md explains it.
import type { LoggedCommit } from '../history/commit-log.ts';
import { folderOf } from '../languages/paths/segments.ts';
import { roleByPath } from '../languages/roles.ts';
import { groupBy, memoize, sumBy } from '../system/collections.ts';
import { DAY } from '../system/wording.ts';
import type { Past } from './past.ts';
import type { Size } from './size.ts';

const HALF_LIFE_DAYS = 180;

export interface SourceFile {
  path: string;
  lineCount: number;
}

export interface RiskModel {
  /** `functions` are all those of the file, since a commit is shared out among them. */
  ofFunctions(file: SourceFile, functions: (Size & { commits: LoggedCommit[] })[]): number[];
  /** For a file whose functions are not known: the risk of a typical one in it. */
  ofFile(file: SourceFile): number;
  /** Each function's risk if it alone had had all of its file's commits. */
  atMost(file: SourceFile, sizes: Size[]): number[];
}

/** About the size of a function that is worth a test. */
const TYPICAL: Size = { lines: 30, ccn: 5, calls: 6 };

/** `files` are the source files that hold functions. */
export function riskModel(files: SourceFile[], { log, now, commitsOf }: Past): RiskModel {
  const isSource = memoize((path: number) => roleByPath(log?.paths[path] ?? '') === 'source');
  // Recent and narrow commits count most.
  const heatOf = memoize(({ time, changed }: LoggedCommit) => {
    const age = Math.max(0, now - time) / DAY;
    return 0.5 ** (age / HALF_LIFE_DAYS) / Math.sqrt(Math.max(1, changed.filter(isSource).length));
  });
  const heatAt = memoize((path: string) => sumBy(commitsOf(path), heatOf));
  const density = (group: SourceFile[]): number =>
    (sumBy(group, ({ path }) => heatAt(path)) + 0.2) / (sumBy(group, ({ lineCount }) => lineCount) + 50);
  const folders = groupBy(files, ({ path }) => folderOf(path));
  const folderDensity = memoize((folder: string) => density(folders.get(folder) ?? []));
  // What a file and its folder add to the risk of all code in it. Per thousand lines, which brings scores near 1.
  const ofPlace = (file: SourceFile): number =>
    (1000 * density([file])) ** 0.25 * (1000 * folderDensity(folderOf(file.path))) ** 0.3;
  const ofFile = (file: SourceFile): number => {
    const lines = Math.min(file.lineCount, TYPICAL.lines);
    return ofPlace(file) * ownRisk({ ...TYPICAL, lines }, (heatAt(file.path) * lines) / Math.max(1, file.lineCount));
  };
  return {
    ofFile,
    ofFunctions(file, functions) {
      const place = ofPlace(file);
      const sharers = groupBy(
        functions.flatMap(({ commits }) => commits),
        ({ sha }) => sha,
      );
      const shareOf = (commit: LoggedCommit): number => heatOf(commit) / (sharers.get(commit.sha)?.length ?? 1);
      return functions.map((fn) => place * ownRisk(fn, sumBy(fn.commits, shareOf)));
    },
    atMost(file, sizes) {
      const place = ofPlace(file);
      return sizes.map((size) => place * ownRisk(size, heatAt(file.path)));
    },
  };
}

function ownRisk({ lines, ccn, calls }: Size, heat: number): number {
  return lines ** 0.5 * ccn ** 0.15 * (calls + 1) ** 0.35 * (heat + 0.02) ** 0.25;
}

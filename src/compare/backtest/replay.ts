// What every cut of one backtest shares.
import type { Project } from '../../config/project.ts';
import { shapeOf } from '../../history/clone.ts';
import { type CommitMessage, readMessages } from '../../history/functions/fixes.ts';
import { gitReader } from '../../history/git-reader.ts';
import { readLog } from '../../history/read-log.ts';
import type { GitReader } from '../../history/reader.ts';
import { type PathRules, pathRules } from '../../indexer/roles.ts';
import { languageOf } from '../../languages/table.ts';
import { HealError } from '../../system/errors.ts';
import { HORIZON_DAYS } from '../../targets/past.ts';
import { CUTS, type Cut, PERIOD_DAYS, cutsOf } from './cuts.ts';
import { type OldFileReader, oldFileReader } from './old-files.ts';

export interface Replay {
  project: Project;
  root: string;
  reader: GitReader;
  /** Undefined before the first commit. */
  head: string | undefined;
  cuts: Cut[];
  messages: Map<string, CommitMessage>;
  /** By today's settings, with no `.gitattributes`. */
  rules: PathRules;
  readOld: OldFileReader;
}

/** One period more than the cuts need, since the oldest cut's last commit may lie well before it. */
const DAYS_READ = (CUTS + 1) * PERIOD_DAYS + HORIZON_DAYS;

export async function openReplay(project: Project): Promise<Replay> {
  const { root } = project.repository;
  const { cutOffs, partial } = shapeOf(project.repository);
  if (partial) {
    const message = 'A backtest reads past commits, whose content this partial clone lacks.';
    throw new HealError('partial_clone', message, 'Run it in a clone made without --filter.');
  }
  const reader = gitReader(root, { cutOffs, partial, sparse: undefined });
  const head = await reader.head();
  const request = { sinceDays: DAYS_READ, renamesSince: Infinity, cutOffs };
  const log = head === undefined ? undefined : await readLog(reader, head, request);
  const changing = log?.commits.filter(({ changed }) => changed.length > 0).map(({ sha }) => sha);
  return {
    project,
    root,
    reader,
    head,
    cuts: log ? cutsOf(log, await reader.graph(log.head)) : [],
    messages: await readMessages(root, changing ?? []),
    rules: await pathRules(project, []),
    readOld: oldFileReader(project.repository),
  };
}

export function isParsedSource(rules: PathRules, path: string): boolean {
  return languageOf(path) !== undefined && rules.roleOf(path) === 'source' && !rules.isExcluded(path);
}

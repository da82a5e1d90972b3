// Whether a test may reach a function that no report has measured. It follows names from callee to caller, and any
// doubt counts as a way there.
import type { Project } from '../config/project.ts';
import { isCode } from '../indexer/describe-files.ts';
import type { IndexedFile, QuickSnapshot } from '../indexer/snapshot.ts';
import { DOCTEST } from '../languages/lexical.ts';
import { entranceOf, isRemark, isTemplate, onlyPassesOn, routeWordIn } from '../languages/mentions.ts';
import type { FunctionOutline } from '../languages/outline.ts';
import { ownName } from '../languages/symbols.ts';
import { memoize } from '../system/collections.ts';
import { undefinedOnHealError } from '../system/errors.ts';
import { escapeRegExp } from '../system/wording.ts';
import { outermostAt } from './edited-functions.ts';
import { measuredBody, placedCoverage } from './gaps.ts';
import { type Mention, canSearchAll, findMentions } from './mentions.ts';
import { linesOnDisk } from './source.ts';

export interface FileFunction {
  file: IndexedFile;
  fn: FunctionOutline;
}

export interface Commit {
  paths: string[];
  changesTests: boolean;
  isNew(place: FileFunction): boolean;
}

/** Each is one search. A longer chain of callers is a doubt. */
const MOST_ROUNDS = 3;
const MOST_MENTIONS = 40;

/** A word to look for, on the way to some function. */
interface Lead {
  word: string;
  /** A route's word means something only in a test. */
  testsOnly?: boolean;
  /** To follow in its place, if no code names it. */
  orElse?: string;
}

/** Those of `places` to which no test has a way that the text shows. */
export async function unreached<Some extends FileFunction>(
  { repository }: Project,
  snapshot: QuickSnapshot,
  commit: Commit,
  places: Some[],
): Promise<Some[]> {
  const reader = mentionReader(repository.root, snapshot, commit, canSearchAll(repository));
  let searches = places.map((place) => ({ place, leads: reader.leadsTo(place), seen: new Set<string>() }));
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const words = new Set(searches.flatMap(({ leads = [] }) => leads.map(({ word }) => word)));
    if (words.size === 0) break;
    const mentions = await findMentions(repository, [...words], commit.paths).catch(undefinedOnHealError);
    if (!mentions) return [];
    const follow = async ({ place, leads, seen }: (typeof searches)[number]): Promise<(typeof searches)[number]> => {
      leads?.forEach(({ word }) => seen.add(word));
      const next = leads && joined(await Promise.all(leads.map((lead) => reader.follow(lead, mentions))));
      return { place, seen, leads: next?.filter(({ word }) => !seen.has(word)) };
    };
    searches = await Promise.all(searches.map(follow));
  }
  return searches.filter(({ leads }) => leads?.length === 0).map(({ place }) => place);
}

/** What is left to follow. Undefined once a test may get there. */
type Leads = Lead[] | undefined;

function joined(all: Leads[]): Leads {
  return all.includes(undefined) ? undefined : all.flatMap((leads) => leads ?? []);
}

function mentionReader(
  root: string,
  snapshot: QuickSnapshot,
  commit: Commit,
  seesAll: boolean,
): { leadsTo(place: FileFunction): Leads; follow(lead: Lead, mentions: Mention[]): Promise<Leads> } {
  const linesOf = memoize((path: string) => linesOnDisk(root, path));
  const outlineOf = memoize((path: string) => snapshot.outlineOf(path));
  const coverageOf = memoize((file: IndexedFile) => placedCoverage(root, snapshot, file));

  function leadsTo(place: FileFunction): Leads {
    const entrance = (seesAll || commit.isNew(place)) && entranceOf(place.fn, linesOf(place.file.path));
    if (!entrance) return undefined;
    const { name, through, isRoute } = entrance;
    if (isRoute) return [name ?? [], through ?? []].flat().map((word) => ({ word, testsOnly: word === through }));
    return name === undefined || (through && !seesAll) ? undefined : [{ word: name, orElse: through }];
  }

  async function follow({ word, testsOnly, orElse }: Lead, mentions: Mention[]): Promise<Leads> {
    const pattern = new RegExp(`(?<![\\w$])${escapeRegExp(word)}(?![\\w$])`);
    const own = mentions.filter(({ text }) => pattern.test(text) && !isRemark(text));
    if (own.some(({ path, text }) => snapshot.fileAt(path)?.role === 'test' || DOCTEST.test(text))) return undefined;
    if (testsOnly) return [];
    if (own.length > MOST_MENTIONS) return undefined;
    const uses = (await Promise.all(own.map((mention) => useIn(mention, word)))).filter((use) => use !== 'none');
    return uses.length === 0 && orElse ? [{ word: orElse }] : joined(uses);
  }

  async function useIn({ path, line, text }: Mention, word: string): Promise<Leads | 'none'> {
    const file = snapshot.fileAt(path);
    if (!file || isTemplate(path) || file.role === 'generated') return undefined;
    if (!isCode(file)) return 'none';
    const functions = (await outlineOf(path))?.functions ?? [];
    if (functions.some(({ symbol, start }) => start === line && ownName(symbol) === word)) return 'none';
    const fn = outermostAt(functions, line);
    const route = routeWordIn(text);
    if (route && !text.includes(`${word}(`)) return [{ word: route, testsOnly: true }];
    if (!fn) return onlyPassesOn(word, linesOf(path), line - 1) ? 'none' : undefined;
    const coverage = await coverageOf(file);
    if (!coverage) return undefined;
    const body = measuredBody(coverage, fn);
    if (body === 'ran') return undefined;
    return body === 'never ran' && !commit.changesTests ? [] : leadsTo({ file, fn });
  }

  return { leadsTo, follow };
}

// Which of the project's tests are likely to run a target, by the words that they share with it. A run then tells.
import path from 'node:path';
import type { CallPlace } from '../../generators/generator.ts';
import { type ParsedFile, parseFile } from '../../languages/parse.ts';
import { survey } from '../../languages/syntax/survey.ts';
import { lastName, namesInSymbol } from '../../languages/symbols.ts';
import { languageOf } from '../../languages/table.ts';
import { readPerTest } from '../../store/per-test.ts';
import { groupBy, memoize, sumBy } from '../../system/collections.ts';
import { undefinedOnHealError } from '../../system/errors.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import { wordsOf } from '../inputs/vocabulary.ts';
import type { Seed } from './draft.ts';
import type { Wants } from './wants.ts';

const MAX_FILES = 5;
const MAX_NEAREST = 10;
const MAX_READ = 3000;
const WEIGHTS = { name: 6, guard: 3, other: 1, paired: 12, recorded: 40 };

/** Whole names and their parts, so that `revoke_key` is nearer to itself than to `key`. */
const termsIn = (text: string): Set<string> =>
  new Set(
    (text.match(/[A-Za-z][\w-]+/g) ?? []).flatMap((word) => [word.toLowerCase(), ...wordsOf(word).split(/[ -]/)]),
  );

/** The test files of one suite. */
export class TestIndex {
  readonly habits: string;
  private readonly place: CallPlace;
  readonly texts: Map<string, string>;
  private readonly terms: Map<string, Set<string>>;

  constructor(source: ParsedFile, place: CallPlace) {
    const { snapshot, suite, tree } = place;
    this.place = place;
    const files = snapshot.files
      .filter(
        ({ role, path: file }) =>
          role === 'test' && isWithin(suite.folder, file) && languageOf(file) === source.language,
      )
      .slice(0, MAX_READ);
    this.texts = new Map(files.map((file) => [file.path, readTextOrEmpty(tree.root, file.path)]));
    this.habits = [...this.texts.values()].join('\n');
    const withTests = files.filter(({ tests }) => tests?.total !== 0);
    this.terms = new Map(withTests.map((file) => [file.path, termsIn(`${file.path} ${this.texts.get(file.path)}`)]));
  }

  parsed = memoize((file: string): Promise<ParsedFile | undefined> =>
    parseFile(file, this.texts.get(file) ?? readTextOrEmpty(this.place.tree.root, file)).catch(undefinedOnHealError),
  );

  private rarity = memoize((term: string): number =>
    Math.log((this.terms.size + 2) / (sumBy([...this.terms.values()], (terms) => +terms.has(term)) + 1)),
  );

  /** The likeliest first. */
  async seedsFor(wants: Wants): Promise<Seed[]> {
    const { target } = wants.aim;
    const { snapshot, project } = this.place;
    const weights = weightsFor(wants);
    const scoreOf = (terms: Set<string>): number =>
      sumBy([...weights], ([term, weight]) => (terms.has(term) ? weight * this.rarity(term) : 0));
    const recorded =
      readPerTest(project.repository)?.tests.filter(({ targets }) => targets.includes(target.target)) ?? [];
    const paired = [target.test_file, ...snapshot.testsOf(target.file), ...snapshot.testsUsing(target.file)];
    const bonusOf = (file: string): number =>
      (paired.includes(file) ? WEIGHTS.paired : 0) +
      (recorded.some((reach) => reach.file === file) ? WEIGHTS.recorded : 0) +
      WEIGHTS.name *
        sumBy(
          [...termsIn(path.posix.basename(file))],
          (term) => ((weights.get(term) ?? 0) * this.rarity(term)) / WEIGHTS.name,
        );
    const files = [...this.terms]
      .map(([file, terms]) => ({ file, score: scoreOf(terms) / Math.log(terms.size + 20) + bonusOf(file) }))
      .sort((one, other) => other.score - one.score)
      .slice(0, MAX_FILES);
    const scored: { seed: Seed; score: number; terms: Set<string> }[] = [];
    for (const { file: name, score } of files) {
      const file = await this.parsed(name);
      for (const test of file?.syntax.findTests(file.root) ?? []) {
        if (!file || (test.skipped && !test.conditional)) continue;
        const terms = termsIn(`${test.suites.map((suite) => suite.name).join(' ')} ${test.node.text}`);
        const isRecorded = recorded.some(
          ({ by, names }) => by === 'test' && names.some((full) => full.endsWith(test.name)),
        );
        const own = scoreOf(terms) / Math.log(terms.size + 20) + (isRecorded ? WEIGHTS.recorded : 0);
        scored.push({ seed: { file, test }, score: own + score / 3, terms });
      }
    }
    const byScore = (one: { score: number }, other: { score: number }): number => other.score - one.score;
    // Each further test of a file counts for less, so that one wrong guess at the file does not take all the turns.
    for (const [file, own] of groupBy(scored.sort(byScore), ({ seed }) => seed.file.path))
      for (const [rank, each] of own.entries()) each.score *= (file === target.test_file ? 0.98 : 0.93) ** rank;
    scored.sort(byScore);
    // A long function has many ways through it, and the tests of one would crowd out those of the others.
    const nearest = wants.guards.flatMap(({ node, isGap }) => {
      const texts = isGap ? (node.text.match(/(?<=['"])[\w-]+(?=['"])/g) ?? []) : [];
      const rarest = texts.map((text) => scored.filter(({ terms }) => terms.has(text.toLowerCase())));
      return (
        rarest
          .filter(({ length }) => length > 0)
          .sort((one, other) => one.length - other.length)[0]
          ?.slice(0, 2) ?? []
      );
    });
    return [...new Set([...nearest.slice(0, MAX_NEAREST), ...scored])].map(({ seed }) => seed);
  }
}

function weightsFor({ aim, file, node, guards }: Wants): Map<string, number> {
  const { target } = aim;
  const callers = survey(file).functions.flatMap((each) =>
    aim.isNear(each.node.line) ? lastName(each.symbol).toLowerCase() : [],
  );
  const weighted = (text: string, weight: number): [string, number][] =>
    [...termsIn(text)].map((term) => [term, weight]);
  const names = [...namesInSymbol(target.symbol ?? ''), target.label ?? '', path.posix.parse(target.file).name];
  return new Map([
    ...weighted(`${target.file} ${node.text}`, WEIGHTS.other),
    ...weighted(guards.map((guard) => `${guard.node.text} ${guard.names.join(' ')}`).join(' '), WEIGHTS.guard),
    ...weighted(names.join(' '), WEIGHTS.name),
    ...callers.map((name): [string, number] => [name, WEIGHTS.name * 2]),
  ]);
}

// One file's mutants, with the stored results that still hold.
import type { Suite } from '../../runners/runner.ts';
import { buildStamp } from '../../store/cache.ts';
import {
  type MutationRecord,
  type Position,
  type StoredMutant,
  type StoredResult,
  readMutationRecord,
  writeMutationRecord,
} from '../../store/mutation.ts';
import type { UnnoticedIn } from '../../store/unnoticed.ts';
import { groupBy, memoize } from '../../system/collections.ts';
import { readTextOrEmpty, splitLines } from '../../system/files.ts';
import type { RiskyFile } from '../../targets/by-risk.ts';
import { digest, textOfFunction } from '../../targets/grounds.ts';
import { byInterest } from './interest.ts';
import type { Reach } from './reach.ts';
import { type SourceUnderTest, type Verdict, sourceUnderTest } from './subject.ts';
import type { SuiteDigests, Survey } from './workshop.ts';

export class FileResults {
  readonly path: string;
  readonly risky: RiskyFile;
  /** Undefined where there is no test to ask. */
  readonly suite: Suite | undefined;
  mutants: StoredMutant[];
  /** Why some were not run, by id. */
  readonly reasons = new Map<string, string>();
  private readonly survey: Survey;
  private readonly digests: SuiteDigests;
  private readonly textOf: (symbol: string | null) => string;
  private readonly listedFor: string;
  private isListed: boolean;
  private isSaved = true;

  constructor(survey: Survey, risky: RiskyFile, suite: Suite | undefined, digests: SuiteDigests) {
    const { repository } = survey.project;
    const { path, contentId } = risky.file;
    const stored = readMutationRecord(repository, path);
    const source = splitLines(readTextOrEmpty(repository.root, path));
    this.path = path;
    this.risky = risky;
    this.suite = suite;
    this.survey = survey;
    this.digests = digests;
    this.textOf = memoize((symbol: string | null) => textOfFunction(source, risky.functions, symbol));
    this.listedFor = digest(contentId, buildStamp());
    this.isListed = stored?.listedFor === this.listedFor;
    this.mutants = stored?.mutants ?? [];
  }

  /** Parses the file only if it has changed. `afresh` forgets the results of the functions that were asked for. */
  async open(afresh: boolean): Promise<void> {
    if (!this.isListed) {
      const { project, snapshot, detail } = this.survey;
      this.list(
        await sourceUnderTest(
          snapshot,
          this.path,
          readTextOrEmpty(project.repository.root, this.path),
          undefined,
          detail,
        ),
      );
    }
    for (const mutant of this.mutants) {
      const { result, symbol } = mutant;
      const isForgotten = afresh && this.risky.risks.has(symbol);
      if (result && (isForgotten || !this.holds(result, symbol))) mutant.result = undefined;
    }
  }

  list(owner: SourceUnderTest | undefined): void {
    const earlier = new Map(this.mutants.map((each) => [each.id, each]));
    const positionOf = positionsIn(owner?.source.root.tree.text ?? '');
    this.mutants = (owner?.mutants ?? []).map((mutant) => {
      const { id, kind, line, start, end, replacement, description: change } = mutant;
      const known = earlier.get(id);
      const result = known?.replacement === replacement ? known.result : undefined;
      const symbol = owner?.symbolOf(mutant) ?? null;
      return { id, kind, symbol, line, from: positionOf(start), to: positionOf(end), replacement, change, result };
    });
    this.isListed = true;
    this.isSaved = false;
  }

  /** A test that missed it may not be the only one to reach it by now. A test that killed it still does. */
  resultOf({ result }: StoredMutant): StoredResult | undefined {
    const isMiss = result?.status === 'survived' || result?.status === 'not_covered';
    return isMiss && result.code !== this.digests.code ? undefined : result;
  }

  /** Keeps a survivor that only the same tests reach. False if it has to be asked again. */
  renew({ result }: StoredMutant, reach: Reach | undefined): boolean {
    if (result?.status !== 'survived' || !reach) return false;
    const { tests } = result;
    if (tests && (reach.isOpen || [...reach.files.keys()].some((file) => !tests.includes(file)))) return false;
    result.code = this.digests.code;
    this.isSaved = false;
    return true;
  }

  settle(mutant: StoredMutant, { status, killer, reason, tests: reaching }: Verdict): void {
    if (reason !== undefined) this.reasons.set(mutant.id, reason);
    const tests = killer ? (killer.file ? [killer.file] : null) : reaching;
    const grounds = this.groundsOf(mutant.symbol, tests);
    const [code, calls] = [this.digests.code, this.digests.calls(this.path, mutant.symbol)];
    mutant.result = status === 'not_run' ? undefined : { status, killer, tests, grounds, code, calls };
    this.isSaved = false;
  }

  save(): void {
    const record: MutationRecord = { file: this.path, listedFor: this.listedFor, mutants: this.mutants };
    if (!this.isSaved) writeMutationRecord(this.survey.project.repository, record);
    this.isSaved = true;
  }

  /** For the ranking. */
  survivors(): UnnoticedIn<'survivors'>[] {
    const all = this.mutants.filter(({ result }) => result?.status === 'survived').sort(byInterest);
    return [...groupBy(all, ({ symbol }) => symbol)].flatMap(([symbol, own]) => {
      const fn = this.risky.functions.find((each) => each.symbol === symbol);
      if (!fn || symbol === null) return [];
      const tests = [
        ...new Set(own.flatMap(({ result }) => result?.tests ?? this.survey.snapshot.testsUsing(this.path))),
      ];
      return {
        symbol,
        tests,
        grounds: this.survey.tests.groundsOf(this.path, symbol, this.textOf(symbol), tests),
        faults: own.map(({ id, kind, change, line }) => ({ id, kind, change, offset: line - fn.start })),
      };
    });
  }

  private holds({ grounds, tests, code, calls }: StoredResult, symbol: string | null): boolean {
    if (grounds !== this.groundsOf(symbol, tests)) return false;
    return code === this.digests.code || calls === this.digests.calls(this.path, symbol);
  }

  private groundsOf(symbol: string | null, tests: string[] | null): string {
    return digest(this.textOf(symbol), this.digests.of(tests));
  }
}

function positionsIn(text: string): (index: number) => Position {
  const starts = [0, ...[...text.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return (index) => {
    const line = starts.findLastIndex((start) => start <= index);
    return [line + 1, index - (starts[line] ?? 0) + 1];
  };
}

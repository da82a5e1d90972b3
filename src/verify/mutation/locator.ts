// Which tests can notice a change at some place of a batch's files.
import type { TextRange } from '../../languages/edits/term.ts';
import { applied } from '../../history/undo/merge.ts';
import type { Patch } from '../../languages/mutations/rules.ts';
import { groupBy, memoize } from '../../system/collections.ts';
import type { Mutant } from '../mutants/mutants.ts';
import { functionAt, isInHead } from '../mutants/source.ts';
import type { Bench } from '../proof/bench.ts';
import { usersFinder } from './constants.ts';
import { type Reach, joined, openReach, wholeFiles } from './reach.ts';
import type { Recording } from './record.ts';
import { type Schemata, siteNumberOf } from './schemata.ts';
import type { SourceUnderTest } from './subject.ts';

/** Undefined stands for no test. */
export class Locator {
  private readonly builds: Map<SourceUnderTest, Schemata>;
  private readonly recording: Recording;
  /** The files that tests load, and that could not say where they ran. */
  private readonly mute: Set<SourceUnderTest>;
  private readonly usersOf: ReturnType<typeof usersFinder>;
  private readonly bySymbol = memoize((owner: SourceUnderTest) => groupBy(owner.mutants, owner.symbolOf));

  constructor(bench: Bench, builds: Locator['builds'], recording: Recording, mute: Locator['mute']) {
    this.builds = builds;
    this.recording = recording;
    this.mute = mute;
    this.usersOf = usersFinder(bench);
  }

  /** Undefined for a mutant that needs its file rewritten. */
  numberOf(owner: SourceUnderTest, mutant: Mutant): number | undefined {
    return this.mute.has(owner) ? undefined : this.builds.get(owner)?.numberOf(mutant);
  }

  /** The file of a test that fails anyway, where no other test comes to the mutant. */
  failingFileFor(owner: SourceUnderTest, mutant: Mutant): string | undefined {
    const number = this.numberOf(owner, mutant);
    return number === undefined ? undefined : this.recording.reach.failingAt.get(siteNumberOf(number));
  }

  ofMutant(owner: SourceUnderTest, mutant: Mutant): Reach | undefined {
    const number = this.numberOf(owner, mutant);
    if (number === undefined) return this.ofEdit(owner, mutant);
    const reach = this.recording.reach.bySite.get(siteNumberOf(number));
    const symbol = owner.symbolOf(mutant);
    // A parameter's default may be worked out as the file loads, but only a call shows it.
    if (reach?.isStatic && symbol !== null && isInHead(owner.source, mutant.start))
      return statically(this.ofFunction(owner, symbol));
    if (!reach || symbol !== null) return reach;
    return this.ofConstant(owner, mutant, { ...wholeFiles(reach.files.keys()), isOpen: reach.isOpen, isStatic: true });
  }

  /** For any change to a range of the file. */
  ofEdit(owner: SourceUnderTest, { start, end }: TextRange): Reach | undefined {
    if (this.mute.has(owner)) return openReach();
    if (this.builds.get(owner)?.isEmpty) return undefined;
    const around = functionAt(owner.source, start - 1, end);
    return around
      ? this.ofFunction(owner, around.symbol)
      : this.ofConstant(owner, { start, end, replacement: '' }, openReach());
  }

  private ofFunction(owner: SourceUnderTest, symbol: string): Reach | undefined {
    const switched = (this.bySymbol(owner).get(symbol) ?? []).filter(
      (each) => this.numberOf(owner, each) !== undefined && !isInHead(owner.source, each.start),
    );
    const found = joined(switched.map((each) => this.ofMutant(owner, each)));
    // Without the switch at its entry, a function may run and come to none of the others.
    return found ?? (switched.some(({ kind }) => kind === 'body') ? undefined : openReach());
  }

  /** `loading` are the tests that load the file. If none uses the constant, one of them shows whether it still loads. */
  private ofConstant(owner: SourceUnderTest, edit: Patch, loading: Reach): Reach {
    const users = this.usersOf(owner.source, edit.start);
    const testFiles = users?.testFiles ?? [];
    if (!users || !testFiles.every((file) => this.recording.prior.passing.has(file))) return loading;
    const using = joined([wholeFiles(testFiles), ...users.functions.map((symbol) => this.ofFunction(owner, symbol))]);
    const [loader] = [...loading.files.keys(), ...owner.near.filter((file) => this.recording.prior.passing.has(file))];
    const reach = using ?? (loader === undefined ? loading : wholeFiles([loader]));
    if (reach.isStatic || reach.loadedIn.size > 0 || users.statements.length === 0) return statically(reach);
    const code = users.statements.map((node) => applied({ node, start: node.startIndex, end: node.endIndex }, [edit]));
    return { ...reach, replay: { file: owner.source.path, text: code.join('\n') } };
  }
}

function statically<Known extends Reach | undefined>(reach: Known): Known {
  return reach && { ...reach, isStatic: true };
}

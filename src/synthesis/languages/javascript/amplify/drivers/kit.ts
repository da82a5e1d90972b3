import type { CallPlace } from '../../../../../generators/generator.ts';
import type { ParsedFile, SyntaxNode } from '../../../../../languages/parse.ts';
import { memoize, once } from '../../../../../system/collections.ts';
import type { TestIndex } from '../../../../amplify/seeds.ts';
import { Signatures } from '../../reading/signatures.ts';
import type { Sources } from '../../reading/sources.ts';
import { type Style, styleOf } from '../../writing/style.ts';
import { TestingLibrary } from '../dom/library.ts';
import { Habits } from './habits.ts';
import { Loans } from './loans.ts';
import { Reads } from './reads.ts';
import { Sampler } from './sampler.ts';

/** What the drivers of one target's file share. */
export class Kit {
  readonly place: CallPlace;
  readonly index: TestIndex;
  readonly sources: Sources;
  readonly habits: Habits;
  readonly library: TestingLibrary;
  readonly reads: Reads;
  readonly loans = new Loans();
  /** By path, the test files that had no tests, each with the one whose style it takes. */
  readonly started = new Map<string, { file: ParsedFile; model: SyntaxNode | undefined }>();

  constructor(place: CallPlace, index: TestIndex, sources: Sources) {
    this.place = place;
    this.index = index;
    this.sources = sources;
    this.habits = new Habits(index, sources);
    this.library = new TestingLibrary(this.habits, this.loans);
    this.reads = new Reads(sources);
  }

  /** The copy of the target's file holds probes by now. */
  signatures = once(
    (): Signatures => new Signatures(this.sources, { ...this.place.tree, root: this.place.tree.origin }),
  );

  styleOf = memoize(({ path, root }: ParsedFile): Style =>
    styleOf(this.place.suite.runner, path, this.started.has(path) ? this.started.get(path)?.model : root, this.sources),
  );

  samplerFor = memoize(
    (file: ParsedFile): Sampler => new Sampler(this.styleOf(file), this.habits, () => this.spyFor(file)),
  );

  /** `vi` or `jest`. Undefined under any other runner. */
  mocksFor(file: ParsedFile): string | undefined {
    const name = { vitest: 'vi', jest: 'jest' }[this.place.suite.runner as string];
    const specifier = this.styleOf(file).runnerModule;
    return name && specifier ? this.loans.lend(file, name, { specifier, imported: name }) : name;
  }

  private spyFor(file: ParsedFile): string {
    const mocks = this.mocksFor(file);
    return mocks ? `${mocks}.fn()` : '() => {}';
  }
}

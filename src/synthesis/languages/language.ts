// What the generator needs from a language. All else in the generator knows no syntax.
import type { Brief } from '../../generators/brief.ts';
import type { CallPlace, ProjectView, Span } from '../../generators/generator.ts';
import type { ParsedFile } from '../../languages/parse.ts';
import type { Mutant } from '../../verify/mutants/mutants.ts';
import type { Amplifier } from '../amplify/language.ts';
import type { TestIndex } from '../amplify/seeds.ts';
import type { NeedRule } from '../model/setting.ts';
import type { Subject } from '../model/subject.ts';

export interface GeneratorLanguage {
  /** It runs nothing. */
  read(file: ParsedFile, survey: ProjectView): Reading;
  needs: NeedRule[];
  /** For editing the project's own tests. `testFile` is where a new one would go. Throws CannotTest. */
  amplifier?(file: ParsedFile, testFile: string, place: CallPlace, tests: TestIndex): Promise<Amplifier>;
  /** Builds the target's file with its mutants, once, and loads it in a confined process. Throws CannotTest. */
  open(brief: Brief, file: ParsedFile, mutants: Mutant[], place: CallPlace): Promise<Omit<Subject, 'needs'>>;
}

/** What reading a file shows of its functions. */
export interface Reading {
  /** What the target reaches for, such as `the file system`. */
  sideEffectOf(target: Span): string | undefined;
  /** One of `DOUBTS`. */
  doubtAbout(target: Span): string | undefined;
}

// Decides, for the tests of one target, which of them catch a fault that nothing else does.
import { counted } from '../../system/wording.ts';
import type { Mutant } from '../mutants/mutants.ts';
import type { Subject } from '../mutants/subject.ts';
import { type Reaction, type Reactions, type Trial } from './trial.ts';
import { type Candidate, type ProofTarget, type Verdict, faultOf, proved, rejected } from './verdict.ts';

export interface Hearing {
  trial: Trial;
  target: ProofTarget;
  subject: Subject;
  /** In the order in which they are tried. */
  mutants: Mutant[];
  /** The tests that have no verdict yet, and those kept so far. */
  company: () => Candidate[];
  /** The tests that a catch must get past. */
  kept: Candidate[];
  /** What the existing suite makes of a mutant. */
  askSuite: (mutant: Mutant) => Promise<{ noticedBy: string } | { whyNew: string }>;
  say: (text: string) => void;
}

export class Judge {
  private readonly hearing: Hearing;
  private readonly reactions = new Map<Mutant, Reactions>();
  private readonly answers = new Map<Mutant, ReturnType<Hearing['askSuite']>>();

  constructor(hearing: Hearing) {
    this.hearing = hearing;
  }

  async verdictOn(test: Candidate): Promise<Verdict> {
    const catches: Mutant[] = [];
    const ownThrows: Mutant[] = [];
    for (const mutant of this.hearing.mutants) {
      const reaction = (await this.reactionsTo(mutant)).get(test);
      if (reaction === 'own_throw') ownThrows.push(mutant);
      if (reaction !== 'caught') continue;
      catches.push(mutant);
      const verdict = await this.keepFor(test, mutant, reaction);
      if (verdict) return verdict;
    }
    if (catches.length === 0) return this.nothingCaught(test);
    for (const mutant of ownThrows) {
      const verdict = await this.keepFor(test, mutant, 'own_throw');
      if (verdict) return verdict;
    }
    return this.nothingNew(test, [...catches, ...ownThrows]);
  }

  private async reactionsTo(mutant: Mutant): Promise<Reactions> {
    const { trial, subject, target, mutants, company, say } = this.hearing;
    let reactions = this.reactions.get(mutant);
    if (!reactions) {
      say(`mutant ${mutants.indexOf(mutant) + 1} of ${mutants.length} in ${target.target}`);
      this.reactions.set(mutant, (reactions = await trial.react(subject, mutant, company())));
    }
    return reactions;
  }

  private suiteOn(mutant: Mutant): ReturnType<Hearing['askSuite']> {
    const answer = this.answers.get(mutant) ?? this.hearing.askSuite(mutant);
    this.answers.set(mutant, answer);
    return answer;
  }

  private rivalFor(mutant: Mutant): Candidate | undefined {
    return this.hearing.kept.find((other) => this.reactions.get(mutant)?.get(other) !== 'passed');
  }

  private async keepFor(test: Candidate, mutant: Mutant, reaction: Reaction): Promise<Verdict | undefined> {
    const { trial, subject, target } = this.hearing;
    if (this.rivalFor(mutant)) return undefined;
    const answer = await this.suiteOn(mutant);
    if ('noticedBy' in answer) return undefined;
    // The card speaks of this test alone, in a process that no other run has touched.
    const again = (await trial.react(subject, { ...mutant, mayHang: false }, [test], 'isolated')).get(test);
    const trouble = await trial.troubleAlone(test);
    if (trouble !== undefined) return rejected('flaky', `It passes among other tests, but not by itself: ${trouble}`);
    if (again === reaction) return proved(test, target, mutant, answer.whyNew);
    this.reactions.get(mutant)?.set(test, again ?? 'broke');
    return undefined;
  }

  private nothingCaught(test: Candidate): Verdict {
    const { mutants, subject, target } = this.hearing;
    const reactions = mutants.flatMap((mutant) => this.reactions.get(mutant)?.get(test) ?? []);
    const crashes = reactions.filter((reaction) => reaction !== 'passed').length;
    const crashed =
      crashes > 0
        ? ` ${counted(crashes, 'crash', 'crashes')} or time-out did not count.`.replace(
            'es or time-out',
            'es or time-outs',
          )
        : '';
    if (reactions.length > 0) {
      return rejected(
        'no_credible_regression',
        `No assertion failed on ${counted(reactions.length, 'mutant')} of ${target.target}.${crashed}`,
      );
    }
    const why =
      subject.mutants.length === 0
        ? 'has nothing that is safe and useful to mutate'
        : 'has no mutant that builds on the lines that it runs';
    return rejected('no_credible_regression', `${target.target} ${why}.`);
  }

  private async nothingNew(test: Candidate, found: Mutant[]): Promise<Verdict> {
    const catches = found.filter((mutant) => /caught|own_throw/.test(this.reactions.get(mutant)?.get(test) ?? ''));
    let covered: Verdict | undefined;
    for (const mutant of catches) {
      const fault = faultOf(this.hearing.target, mutant);
      const answer = await this.suiteOn(mutant);
      if ('whyNew' in answer) {
        return rejected(
          'duplicate_protects',
          `The tests kept before it catch all that it adds. "${this.rivalFor(mutant)?.name}" fails on ${fault}.`,
        );
      }
      covered ??= rejected(
        'covered_elsewhere',
        `The suite already notices all that it catches: ${answer.noticedBy} fails on ${fault}.`,
      );
    }
    return covered ?? this.nothingCaught(test);
  }
}

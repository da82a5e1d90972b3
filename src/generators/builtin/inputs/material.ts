import { memoize } from '../../../system/collections.ts';
import type { Subject } from '../model/subject.ts';
import { type Call, type Callee, type Value, keyOf } from '../model/values.ts';
import { matcherOf } from './patterns.ts';
import { spotsOf } from './spots.ts';
import { KNOWN_TEXTS } from './vocabulary.ts';

const MAKERS_PER_TYPE = 40;

/** What inputs are built from: the file's constants, the project's own calls, and the objects made so far. */
export class Material {
  readonly subject: Subject;
  /** The values that the project passes, by the name of the parameter or field that takes them. */
  readonly passed = new Map<string, Value[]>();
  readonly makers = new Map<string, Call[]>();
  /** Strings that a person wrote, and the words in them and in the code. */
  readonly texts: string[];
  readonly words: Set<string>;
  private readonly familiar = new Set<string>();
  private readonly constants: Set<string>;

  constructor(subject: Subject) {
    this.subject = subject;
    this.constants = new Set(subject.constants.map(({ value }) => keyOf(value)));
    for (const { value, slot } of subject.examples.flatMap(({ calls }) => spotsOf(calls, subject))) {
      const key = keyOf([slot.name, value]);
      if (this.familiar.has(key)) continue;
      this.familiar.add(key);
      this.passed.set(slot.name, [...(this.passed.get(slot.name) ?? []), value]);
    }
    const textsIn = (values: Value[]): string[] =>
      values.flatMap((value) => (value.kind === 'string' ? [value.value] : []));
    this.texts = [...new Set([...textsIn([...this.passed.values()].flat()), ...KNOWN_TEXTS])];
    const written = [...this.texts, ...textsIn(subject.constants.map(({ value }) => value))];
    const inPatterns = subject.patterns.map(({ source }) => source.replace(/\\.|\[.*?\]/g, ' '));
    this.words = new Set(
      [...written, ...inPatterns]
        .join(' ')
        .toLowerCase()
        .match(/\p{L}{2,}/gu),
    );
  }

  textsMatching = memoize((source: string): string[] => this.texts.filter(matcherOf(source)));

  isPassedAs(name: string, value: Value): boolean {
    return this.passed.has(name) && this.familiar.has(keyOf([name, value]));
  }

  isConstant(value: Value): boolean {
    return this.constants.has(keyOf(value));
  }

  addMaker(type: string, call: Call): void {
    const known = this.makers.get(type) ?? [];
    const alike = known.filter(({ callee }) => sameCallee(callee, call.callee));
    const room = call.callee.kind === 'construct' ? MAKERS_PER_TYPE / 2 : 2;
    if (known.length >= MAKERS_PER_TYPE || alike.length >= room) return;
    if (!alike.some(({ args }) => keyOf(args) === keyOf(call.args))) this.makers.set(type, [...known, call]);
  }
}

export const calleeKey = ({ kind, module, path, source }: Callee): string => `${kind} ${module} ${path} ${source}`;

const sameCallee = (one: Callee, other: Callee): boolean => calleeKey(one) === calleeKey(other);

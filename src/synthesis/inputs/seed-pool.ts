import { memoize } from '../../system/collections.ts';
import { caseOf } from '../model/cases.ts';
import type { Slot } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { type Call, type Callee, type Value, keyOf, stringValue } from '../model/values.ts';
import { matcherOf } from './patterns.ts';
import { type Spot, spotsOf } from './spots.ts';
import { documentsFor, KNOWN_TEXTS } from './vocabulary.ts';

const MAKERS_PER_TYPE = 40;

/** What inputs are built from: the file's constants, the project's own calls, and the objects made so far. */
export class SeedPool {
  readonly subject: Subject;
  /** The values that the project passes, by the name of the parameter or field that takes them. */
  readonly passed = new Map<string, Value[]>();
  readonly makers = new Map<string, Call[]>();
  /** Strings that a person wrote, and the words in them and in the code. */
  readonly texts: string[];
  /** Those of them that are input for no parameter in particular: from the docs, or in the format that the code is named after. */
  readonly documents: string[];
  readonly words: Set<string>;
  private readonly familiar = new Set<string>();
  private readonly constants: Set<string>;

  constructor(subject: Subject) {
    this.subject = subject;
    this.documents = [...(subject.texts ?? []), ...documentsFor(subject.entries.flatMap(({ path }) => path))];
    this.constants = new Set(
      [...subject.constants.map(({ value }) => value), ...this.documents.map(stringValue)].map(keyOf),
    );
    for (const { value, slot, callee } of subject.examples.flatMap(({ calls }) => spotsOf(caseOf(calls), subject))) {
      this.addPassed(slot.name, value);
      this.addPassed(placeOf(callee, slot), value);
    }
    for (const [name, value] of subject.samples ?? []) this.addPassed(name, value);
    const textsIn = (values: Value[]): string[] =>
      values.flatMap((value) => (value.kind === 'string' ? [value.value] : []));
    this.texts = [...new Set([...textsIn([...this.passed.values()].flat()), ...this.documents, ...KNOWN_TEXTS])];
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

  /** What the project passes for this very parameter or field, then for others of its name. */
  passedAt({ callee, slot }: Spot): Value[] {
    return [placeOf(callee, slot), slot.name].flatMap((name) => this.passed.get(name) ?? []);
  }

  isPassedAt({ callee, slot, value }: Spot): boolean {
    return this.isPassedAs(placeOf(callee, slot), value);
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

  private addPassed(name: string, value: Value): void {
    if (this.isPassedAs(name, value)) return;
    this.familiar.add(keyOf([name, value]));
    this.passed.set(name, [...(this.passed.get(name) ?? []), value]);
  }
}

export const calleeKey = ({ kind, module, path, source }: Callee): string => `${kind} ${module} ${path} ${source}`;

const placeOf = ({ source }: Callee, { name }: Slot): string => `${source} ${name}`;

const sameCallee = (one: Callee, other: Callee): boolean => calleeKey(one) === calleeKey(other);

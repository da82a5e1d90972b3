import { ANY, fits, isLeftOut, requiredCount, type Shape, type Slot, slotAt } from '../model/shapes.ts';
import {
  type Call,
  type Callee,
  type Field,
  type Value,
  NULL,
  UNDEFINED,
  listValue,
  numberValue,
  stringValue,
} from '../model/values.ts';
import type { SeedPool } from './seed-pool.ts';
import { sampleOfPattern } from './patterns.ts';
import type { Random } from './random.ts';
import {
  containerByName,
  EDGE_NUMBERS,
  EDGE_STRINGS,
  EXTREME_NUMBERS,
  kindByName,
  usualNumbers,
  usualStrings,
} from './vocabulary.ts';

const MAX_DEPTH = 4;
const LENGTHS = [0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5, 6];
const WRONG_VALUES = [NULL, UNDEFINED, stringValue('text'), numberValue(42), { kind: 'record', fields: [] } as Value];

/** Makes fresh inputs. Constants and patterns on the lines that `isNear` picks are drawn more often. */
export class Sampler {
  readonly seedPool: SeedPool;
  readonly random: Random;
  private readonly numbers: number[][];
  private readonly strings: string[][];
  private readonly patterns: string[][];

  constructor(seedPool: SeedPool, random: Random, isNear: (line: number) => boolean) {
    this.seedPool = seedPool;
    this.random = random;
    const { constants, patterns } = seedPool.subject;
    const tiers = <Item extends { line: number }, Out>(items: Item[], read: (item: Item) => Out[]): Out[][] =>
      [items.filter(({ line }) => isNear(line)), items].map((tier) => [...new Set(tier.flatMap(read))]);
    this.numbers = tiers(constants, ({ value }) => (value.kind === 'number' ? [Number(value.text)] : []));
    this.strings = tiers(constants, ({ value }) => (value.kind === 'string' ? [value.value] : []));
    this.patterns = tiers(patterns, ({ source }) => [source]);
  }

  call(callee: Callee, on?: number): Call {
    const { parameters } = this.seedPool.subject.signatureOf(callee);
    const least = requiredCount(parameters);
    const most = parameters.length + (parameters.at(-1)?.rest ? 2 : 0);
    const args = Array.from({ length: least + this.random.below(most - least + 1) }, (_, index) => {
      const slot = slotAt(parameters, index);
      const leavesOut = isLeftOut(UNDEFINED, slot) && !this.random.chance(Math.min(0.6, 2 / parameters.length));
      return leavesOut ? UNDEFINED : this.value(slot);
    });
    return { callee, args, ...(on !== undefined && { on }) };
  }

  value(slot: Slot, depth = 0): Value {
    const passed = this.random.chance(0.25) && this.random.pick(this.seedPool.passed.get(slot.name) ?? []);
    return passed && fits(passed, slot.shape) ? passed : this.ofShape(slot.shape, slot.name, depth);
  }

  /** For the guards at the top of a function. */
  wrongValue(): Value {
    return this.random.pick(WRONG_VALUES) as Value;
  }

  number(name: string): number {
    const { random } = this;
    return random.firstOf([
      [10, () => random.pick(usualNumbers(name))],
      [5, () => random.pick(EDGE_NUMBERS)],
      [3, () => this.fromTiers(this.numbers)],
      [2, () => (this.fromTiers(this.numbers) ?? 0) + (random.chance(0.5) ? 1 : -1)],
      [1, () => random.pick(EXTREME_NUMBERS)],
    ]) as number;
  }

  string(name: string): string {
    const { random } = this;
    return random.firstOf([
      [6, () => random.pick(usualStrings(name))],
      [2, () => random.pick(EDGE_STRINGS)],
      [8, () => this.fragment()],
      [5, () => random.pick(this.seedPool.documents)],
    ]) as string;
  }

  /** Some text that the code looks for. */
  fragment(): string | undefined {
    const matching = (): string | undefined => {
      const source = this.fromTiers(this.patterns);
      if (source === undefined) return undefined;
      const known = this.random.chance(0.3) ? this.random.pick(this.seedPool.textsMatching(source)) : undefined;
      return known ?? sampleOfPattern(source, this.random);
    };
    return this.random.firstOf([
      [1, () => this.fromTiers(this.strings)],
      [1, matching],
    ]);
  }

  private fromTiers<Item>([near = [], all = []]: Item[][]): Item | undefined {
    return this.random.pick(near.length > 0 && this.random.chance(0.7) ? near : all);
  }

  private ofShape(shape: Shape, name: string, depth: number): Value {
    const { random } = this;
    const makers: { [Kind in Shape['kind']]: (shape: Shape & { kind: Kind }) => Value } = {
      any: () => this.anything(name, depth),
      never: () => UNDEFINED,
      number: ({ whole }) => numberValue(whole ? Math.trunc(this.number(name) % 1e9) || 0 : this.number(name)),
      string: () => stringValue(this.string(name)),
      boolean: () => ({ kind: 'boolean', value: random.chance(0.5) }),
      literal: ({ value }) => value,
      union: ({ options }) => this.ofShape(random.pick(options) as Shape, name, depth),
      list: ({ item, of }) => listValue(this.items(item, name, depth), of),
      tuple: ({ items, of }) =>
        listValue(
          items.map((item) => this.ofShape(item, name, depth + 1)),
          of,
        ),
      record: (record) => ({ kind: 'record', fields: this.fields(record, depth) }),
      instance: ({ type }) => {
        const call = random.pick(this.seedPool.makers.get(type) ?? []);
        return call ? { kind: 'made', call, type } : UNDEFINED;
      },
      code: ({ samples }) => random.pick(samples) ?? UNDEFINED,
    };
    return (makers[shape.kind] as (shape: Shape) => Value)(shape);
  }

  private items(item: Shape, name: string, depth: number): Value[] {
    const { random } = this;
    const length = depth >= MAX_DEPTH ? 0 : (random.pick(LENGTHS) as number);
    const shape = this.uniform(item, name);
    const count = shape.kind === 'record' ? Math.min(length, 3) : length;
    const isPlain = shape.kind === 'number' && random.chance(0.6);
    return Array.from({ length: count }, () =>
      isPlain ? numberValue(1 + random.below(9)) : this.value({ name, shape }, depth + 1),
    );
  }

  /** The items of a list are of one kind, and the rows of a table of one length. */
  private uniform(item: Shape, name: string): Shape {
    const { random } = this;
    if (item.kind === 'any') return { kind: kindByName(name) ?? (random.chance(0.7) ? 'number' : 'string') };
    if (item.kind !== 'list' || !random.chance(0.8)) return item;
    return {
      kind: 'tuple',
      items: Array<Shape>(random.chance(0.7) ? 2 : 3).fill(item.item),
      ...(item.of && { of: item.of }),
    };
  }

  private fields({ fields, rest }: Shape & { kind: 'record' }, depth: number): Field[] {
    const { random } = this;
    const share = depth >= MAX_DEPTH ? 0 : Math.min(0.6, 3 / fields.length);
    const slots = fields.filter((slot) => !slot.optional || (slot.usual && depth < 2) || random.chance(share));
    if (rest && fields.length === 0 && depth < MAX_DEPTH) {
      slots.push(...['color', 'size'].slice(0, random.below(3)).map((name) => ({ name, shape: rest })));
    }
    return slots.map((slot) => [slot.name, this.value(slot, depth + 1)]);
  }

  private anything(name: string, depth: number): Value {
    const { random, seedPool } = this;
    const of = (shape: Shape) => (): Value => this.ofShape(shape, name, depth);
    const type = random.pick([...seedPool.makers.keys()]);
    const named = kindByName(name);
    const container = depth === 0 && containerByName(name);
    return random.firstOf<Value>([
      [named === 'number' ? 40 : 8, of({ kind: 'number' })],
      [named === 'string' ? 40 : 6, of({ kind: 'string' })],
      [1, of({ kind: 'boolean' })],
      [container === 'list' ? 40 : 3, of({ kind: 'list', item: ANY })],
      [container === 'record' ? 40 : 2, of({ kind: 'record', fields: [], rest: ANY })],
      [type && depth === 0 ? 3 : 0, of({ kind: 'instance', type: type ?? '' })],
      [1, () => random.pick([NULL, UNDEFINED])],
      [1, () => random.pick(seedPool.subject.oddities)],
    ]) as Value;
  }
}

// What the search may pass for each type.
import { memoize } from '../../../system/collections.ts';
import { NEVER, type Shape, type Slot, unionOf } from '../../model/shapes.ts';
import { NULL, type Value } from '../../model/values.ts';
import { type Fake, fakeOf } from './fakes.ts';
import type { GoType, GoVariable, Inspection } from './messages.ts';
import { namedValuesOf, nameOfValue, NEXT, type Sample, samplesOf } from './samples.ts';
import { plain, TYPES } from './source.ts';
import type { Types } from './types.ts';

const MAX_DEPTH = 4;
/** Of a larger struct, only the fields that the target's file uses are filled. */
const FEW_FIELDS = 6;
const MAX_CONSTANTS = 16;
const NIL: Shape = { kind: 'literal', value: NULL };
const TEXT: Shape = { kind: 'string' };
const WHOLE: Shape = { kind: 'number', whole: true };
const SCALARS = unionOf([TEXT, WHOLE, { kind: 'boolean' }]);

export class Shapes {
  /** All that a shape has offered so far, by key. */
  readonly samples = new Map<string, Sample>([[NEXT.key, NEXT]]);
  readonly fakes = new Map<string, Fake>();
  private readonly constants = new Map<string, string>();
  private readonly types: Types;
  private readonly inspection: Inspection;
  private readonly errors: string[];

  /** `errors` are those that the target's file names. */
  constructor(types: Types, inspection: Inspection, errors: string[]) {
    this.types = types;
    this.inspection = inspection;
    this.errors = errors;
  }

  samplesFor = memoize((key: string): Sample[] => {
    const samples = samplesOf(key, this.types, this.errors);
    for (const sample of samples) this.samples.set(sample.key, sample);
    return samples;
  });

  fakeFor = memoize((key: string): Fake | undefined => {
    const fake = fakeOf(key, this.types, (name) => this.fakes.has(name));
    if (fake) this.fakes.set(fake.key, fake);
    return fake;
  });

  /** A number or text by its name, if it has one in this type. */
  named(text: string, key: string): Value | undefined {
    const name = nameOfValue(text, key, this.types);
    if (name) this.constants.set(`${key} ${plain(name)}`, text);
    return name ? { kind: 'code', of: 'constant', text: plain(name) } : undefined;
  }

  valueOfConstant(name: string, key: string): string | undefined {
    return this.constants.get(`${key} ${name}`);
  }

  /** A constructor gives it without an error, so that the call can stand as an argument. */
  hasMaker(key: string): boolean {
    return this.inspection.functions.some(
      ({ receiver, constructs, signature: { results } }) =>
        !receiver && results.join() === key && (constructs || this.types.of(key).kind === 'func'),
    );
  }

  of(key: string, depth = 0): Shape {
    const type = this.types.of(key);
    if (depth > MAX_DEPTH || !this.types.isNameable(key)) return this.types.canBeNil(key) ? NIL : NEVER;
    const samples = this.samplesFor(key).map(({ key: text, of }): Value => ({ kind: 'code', text, of }));
    const made: Shape = this.hasMaker(key) ? { kind: 'instance', type: plain(this.types.baseOf(key)) } : NEVER;
    // The options that a package offers are better than a callback that does nothing.
    if (made !== NEVER && type.kind === 'func') return made;
    if (samples[0]?.kind !== 'code') return unionOf([made, this.literalsOf(key, type, depth)]);
    const offered: Shape = { kind: 'code', of: samples[0].of, samples };
    const isRecorded = depth === 0 && recordedParameter(key, this.types) >= 0;
    if (isRecorded) return unionOf([offered, { kind: 'literal', value: { kind: 'recorder' } }]);
    return key === 'error' ? unionOf([offered, NIL]) : offered;
  }

  /** As `encoding/json` reads the type. */
  ofJson(key: string, depth = 0): Shape {
    const { kind, elem = '', fields = [] } = this.types.of(key);
    if (kind === 'basic') return basicShape(this.types.of(key));
    if (depth > 2) return NEVER;
    if (kind === 'pointer') return this.ofJson(elem, depth);
    if (kind === 'slice') return listOf(this.ofJson(elem, depth + 1));
    const slots = fields.flatMap(({ name, type, tag = '' }): Slot[] => {
      const [written, shape] = [/json:"([^",]+)/.exec(tag)?.[1] ?? name, this.ofJson(type, depth + 1)];
      return written === '-' || !/^\p{Lu}/u.test(name) || shape === NEVER
        ? []
        : [{ name: written, shape, optional: true }];
    });
    return slots.length > 0 ? { kind: 'record', fields: slots } : NEVER;
  }

  private literalsOf(key: string, type: GoType, depth: number): Shape {
    const inner = (part = ''): Shape => this.of(part, depth + 1);
    switch (type.kind) {
      case 'basic':
        return this.basicOf(key, type);
      case 'pointer':
        return key === TYPES.request ? NIL : this.pointerTo(type.elem ?? '', depth);
      case 'slice':
        return this.types.isBytes(key) ? TEXT : listOf(inner(type.elem));
      case 'array':
        return (type.length ?? 0) <= FEW_FIELDS
          ? tupleOf(Array<Shape>(type.length ?? 0).fill(inner(type.elem)))
          : NEVER;
      case 'map':
        return listOf(tupleOf([inner(type.key), inner(type.elem)]), 'map');
      case 'struct':
        return this.structOf(key, type.fields ?? [], depth);
      case 'interface':
        return this.interfaceOf(key, depth);
      default:
        return this.types.canBeNil(key) ? NIL : NEVER;
    }
  }

  private basicOf(key: string, type: GoType): Shape {
    const texts = namedValuesOf(key, this.types).slice(0, MAX_CONSTANTS);
    const samples = texts.flatMap((text) => this.named(text, key) ?? []);
    const named: Shape = samples.length > 0 ? { kind: 'code', of: 'constant', samples } : NEVER;
    return unionOf([named, key === TYPES.duration ? { kind: 'literal', value: ZERO } : basicShape(type)]);
  }

  private pointerTo(elem: string, depth: number): Shape {
    const { kind } = this.types.of(elem);
    if (kind === 'struct' && this.samplesFor(elem).length === 0)
      return unionOf([this.structOf(elem, this.types.of(elem).fields ?? [], depth), NIL]);
    return /^(basic|struct)$/.test(kind) ? unionOf([this.of(elem, depth + 1), NIL]) : NIL;
  }

  /** Where a constructor guards what is inside, a literal could make a state that the program never has. */
  private structOf(key: string, all: GoVariable[], depth: number): Shape {
    const isOpen = all.some(({ name }) => /^\p{Lu}/u.test(name));
    const isGuarded = key.startsWith('«') || this.hasMaker(key) || this.hasMaker(`*${key}`);
    if (!isOpen && isGuarded) return NEVER;
    const used = all.filter(({ name }) => this.types.isMentioned(name));
    return this.recordOf(all.length > FEW_FIELDS && used.length > 0 ? used : all, depth);
  }

  private recordOf(fields: GoVariable[], depth: number): Shape {
    const slots = fields.flatMap(({ name, type }): Slot[] => {
      const options = [this.of(type, depth + 1)].flatMap((shape) => (shape.kind === 'union' ? shape.options : shape));
      // A field that is left out is nil.
      const shape = unionOf(options.filter((option) => option !== NIL));
      return shape.kind === 'never' || /^\*?«sync/.test(type) ? [] : [{ name, shape, optional: true }];
    });
    return { kind: 'record', fields: slots };
  }

  private interfaceOf(key: string, depth: number): Shape {
    if (key === TYPES.reader) return TEXT;
    if (this.types.isEmptyInterface(key)) return unionOf([SCALARS, NIL]);
    const fake = key === TYPES.writer ? undefined : this.fakeFor(key);
    return fake ? this.recordOf(fake.answers, depth) : NIL;
  }
}

const ZERO: Value = { kind: 'number', text: '0' };

function basicShape({ basic = '' }: GoType): Shape {
  if (basic === 'string') return TEXT;
  if (basic === 'bool') return { kind: 'boolean' };
  return basic.startsWith('float') ? { kind: 'number' } : /^u?int\d*$/.test(basic) ? WHOLE : NEVER;
}

const listOf = (item: Shape, of?: string): Shape =>
  item.kind === 'never' ? NIL : { kind: 'list', item, ...(of && { of }) };

const tupleOf = (items: Shape[]): Shape =>
  items.some(({ kind }) => kind === 'never') ? NEVER : { kind: 'tuple', items };

/** The parameter of a callback that a test collects, or -1. */
export function recordedParameter(key: string, types: Types): number {
  const { signature } = types.of(key);
  if (!signature || signature.results.some((type) => type !== 'error')) return -1;
  return signature.params.findLastIndex(({ type }) => types.of(type).kind === 'basic');
}

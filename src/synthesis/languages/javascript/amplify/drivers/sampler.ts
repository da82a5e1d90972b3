// One plausible value for a shape, as source text: what the project's tests give that name, or else what a person would.
import { kindByName, usualNumbers, usualStrings, wordsOf } from '../../../../inputs/vocabulary.ts';
import { alternativesOf, type Shape, type Slot } from '../../../../model/shapes.ts';
import { isAbsent } from '../../../../model/values.ts';
import type { Style } from '../../writing/style.ts';
import { enclosed, isIdentifier, type Pen, quoted, sourceOf } from '../../writing/values.ts';
import type { Habits } from './habits.ts';

const MAX_DEPTH = 5;
const MAX_CHOICES = 3;
const MOMENT = '2024-03-15T10:30:00Z';
const FLAG = /^(is|has|can|should|show|with|allow|hide)\b|(ed|ing|able|open|active|visible|admin|done)$/;
const PROSE = /\b(title|label|message|text|description|body|content|summary|comment|heading|error|children)$/;
const IDENTITY = /\bid$/;
const CALLBACK = /^(on|handle|set) /;

export class Sampler {
  private readonly pen: Pen;
  private readonly habits: Habits;
  private readonly spy: () => string;

  constructor({ quote, indent }: Style, habits: Habits, spy: () => string) {
    this.pen = { quote, indent, call: () => 'undefined', path: (name) => quoted(name, quote) };
    this.habits = habits;
    this.spy = spy;
  }

  /** A loose shape comes from the code's reads, which do not tell what may be left out. */
  sample(slot: Slot, isLoose: boolean, depth = 0): string {
    const { name } = slot;
    const shape = likeliestOf(slot, isLoose);
    const inner = (part: Shape, called = name): string =>
      this.sample({ name: called, shape: part }, isLoose, depth + 1);
    switch (shape.kind) {
      case 'literal':
        return sourceOf(shape.value, this.pen);
      case 'list': {
        const item = name.replace(/(List|s)$/, '');
        const items = enclosed(
          '[',
          depth < MAX_DEPTH && shape.item.kind !== 'never' ? [inner(shape.item, item)] : [],
          ']',
          this.pen.indent,
        );
        return shape.of ? `new ${shape.of}(${items})` : items;
      }
      case 'tuple':
        return `[${shape.items.map((item) => inner(item)).join(', ')}]`;
      case 'record':
        return isElement(shape)
          ? `<span>${this.textFor(name).slice(1, -1)}</span>`
          : this.record(depth < MAX_DEPTH ? shape.fields : [], isLoose, depth);
      case 'code':
        if (shape.of === 'date') return `new Date(${quoted(MOMENT, this.pen.quote)})`;
        return shape.of === 'function' || !shape.samples[0] ? this.spy() : sourceOf(shape.samples[0], this.pen);
      default:
        return this.scalar(name, shape.kind);
    }
  }

  /** For an optional slot that is left out so far. */
  choicesFor(slot: Slot): string[] {
    const literals = alternativesOf(slot.shape).flatMap((shape) =>
      shape.kind === 'literal' && !isAbsent(shape.value) ? shape.value : [],
    );
    if (likeliestOf(slot, false).kind === 'boolean') return ['true', 'false'];
    return literals.length > 1
      ? literals.slice(0, MAX_CHOICES).map((value) => sourceOf(value, this.pen))
      : [this.sample(slot, false)];
  }

  field(name: string, value: string): string {
    return `${isIdentifier(name) ? name : quoted(name, this.pen.quote)}: ${value}`;
  }

  textFor(name: string): string {
    const words = wordsOf(name);
    if (/\b(at|on)$/.test(words)) return quoted(MOMENT, this.pen.quote);
    const own = this.habits.literalFor(name);
    const isKnown = !PROSE.test(words) && usualStrings(name) !== usualStrings('');
    const usual = /\b(image|avatar|src)$/.test(words)
      ? 'https://example.com/ada.png'
      : isKnown
        ? usualStrings(name)[0]
        : undefined;
    return quoted(
      /^['"]/.test(own ?? '')
        ? (own as string).slice(1, -1)
        : (usual ?? `Test ${words.replace('children', 'content')}`),
      this.pen.quote,
    );
  }

  private record(fields: Slot[], isLoose: boolean, depth: number): string {
    const parts = fields
      .filter((slot) => isFilled(slot, isLoose))
      .map((slot) => this.field(slot.name, this.sample(slot, isLoose, depth + 1)));
    return parts.length > 0 ? enclosed('{ ', parts, ' }', this.pen.indent) : '{}';
  }

  /** All ids are alike, so that what is asked for belongs to the one who asks. */
  private scalar(name: string, stated: Shape['kind']): string {
    const words = wordsOf(name);
    const own = this.habits.literalFor(IDENTITY.test(words) ? 'id' : name) ?? '';
    const isNumber =
      /^\d/.test(own) || (!own && (IDENTITY.test(words) || kindByName(name) === 'number' || /\bcount$/.test(words)));
    if (stated === 'boolean') return 'false';
    if (stated === 'string' || (stated !== 'number' && !isNumber))
      return this.textFor(IDENTITY.test(words) ? 'id' : name);
    return /^\d/.test(own) ? own : IDENTITY.test(words) ? '1' : String(usualNumbers(name)[0]);
  }
}

export const isFilled = (slot: Slot, isLoose: boolean): boolean =>
  !slot.optional || slot.usual === true || (isLoose && likeliestOf(slot, true).kind !== 'boolean');

/** React's own type of an element. */
const isElement = ({ fields }: Shape & { kind: 'record' }): boolean =>
  ['type', 'props', 'key'].every((name) => fields.some((slot) => slot.name === name));

/** Use alone tells little of a value that is only passed on or tested, and its name tells more. */
export function likeliestOf({ name, shape }: Slot, isLoose: boolean): Shape {
  const options = alternativesOf(shape).filter((option) => option.kind !== 'literal' || !isAbsent(option.value));
  const [first = shape] = [...options.filter(({ kind }) => kind === (isLoose ? 'list' : 'string')), ...options];
  const words = wordsOf(name);
  if (first.kind !== 'any' && !(isLoose && first.kind === 'boolean')) return first;
  if (/\bat$/.test(words)) return { kind: 'code', of: 'date', samples: [] };
  if (CALLBACK.test(words)) return { kind: 'code', of: 'function', samples: [] };
  return { kind: FLAG.test(words) ? 'boolean' : 'any' };
}

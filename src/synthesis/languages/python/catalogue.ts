import { type Clue, combined, NUMBER, STRING } from '../../model/clues.ts';
import { alternativesOf, fits, type Shape, shapeOf, type Slot, slotAt, unionOf } from '../../model/shapes.ts';
import { type Example, PRECONDITION } from '../../model/subject.ts';
import { type Call, type Callee, isAbsent } from '../../model/values.ts';
import type { News, PythonClue, PythonSignature, ReadSignature } from './messages.ts';

const UNKNOWN: PythonSignature = { parameters: [], declared: false };

/** The signatures and types that the executor has reported. */
export class PythonCatalogue {
  private readonly signatures = new Map<string, PythonSignature>();
  private readonly types = new Map<string, NonNullable<News['types']>[string]>();
  private readonly guessed = new Set<Slot>();

  learn({ signatures = {}, types = {} }: News): void {
    for (const [key, { docstring = '', parameters, ...facts }] of Object.entries(signatures)) {
      if (this.signatures.has(key)) continue;
      const slots = parameters.map((slot) => this.slotOf(slot));
      this.signatures.set(key, { ...facts, parameters: slots, hasPrecondition: PRECONDITION.test(docstring) });
    }
    for (const [name, type] of Object.entries(types)) if (!this.types.has(name)) this.types.set(name, type);
  }

  /** What the project itself passes is of the right type, whatever the guess was. */
  widenFor(examples: Example[]): void {
    for (const { calls } of examples) {
      for (const { callee, args } of calls) {
        for (const [index, arg] of args.entries()) {
          const slot = slotAt(this.signatureOf(callee).parameters, index);
          if (!this.guessed.has(slot) || isAbsent(arg) || fits(arg, slot.shape)) continue;
          slot.shape = unionOf([slot.shape, shapeOf(arg)]);
        }
      }
    }
  }

  /** Whether a call is given a plain value where one of the project's objects is declared. Only luck lets that work. */
  isMisused = ({ callee, args }: Call): boolean =>
    args.some((arg, index) => {
      const slot = slotAt(this.signatureOf(callee).parameters, index);
      return !this.guessed.has(slot) && takesObjectsOnly(slot.shape) && !isAbsent(arg) && !fits(arg, slot.shape);
    });

  signatureOf = ({ kind, source }: Callee): PythonSignature => this.signatures.get(`${kind} ${source}`) ?? UNKNOWN;

  membersOf = (type: string): Callee[] => this.types.get(type)?.members ?? [];

  referenceTo = (type: string | undefined): string | undefined => this.types.get(type ?? '')?.reference || undefined;

  private slotOf({ clues = [], shape, ...facts }: ReadSignature['parameters'][number]): Slot {
    const slot = { ...facts, shape: shape ?? shapeFrom(clues) };
    if (!shape || shape.kind === 'never') this.guessed.add(slot);
    return slot;
  }
}

function takesObjectsOnly(shape: Shape): boolean {
  const options = alternativesOf(shape);
  return options.some(({ kind }) => kind === 'instance') && options.every(({ kind }) => /instance|literal/.test(kind));
}

function shapeFrom(clues: PythonClue[]): Shape {
  const others = clues.flatMap((clue) => (clue.kind === 'also' ? [clue.shape] : []));
  const sure = clues.filter((clue): clue is Clue => clue.kind !== 'also');
  const { shape } = combined('', sure);
  // Joining makes plain lists of them all.
  const containers = sure.filter((clue): clue is Shape => clue.kind === 'list' && clue.of !== undefined);
  const rest = shape.kind === 'any' && others.length > 0 ? [NUMBER, STRING] : [shape];
  return unionOf([...rest, ...containers, ...others]);
}

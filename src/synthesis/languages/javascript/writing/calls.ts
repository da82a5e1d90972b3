import { fitsSlot, requiredCount, slotAt, unabridged } from '../../../model/shapes.ts';
import { type Call, type Callee, UNDEFINED, type Value } from '../../../model/values.ts';
import type { ScriptSignature } from '../reading/signatures.ts';
import { accessOf, type Pen, sourceOf } from './values.ts';

export interface Vocabulary {
  /** The expression for an entry, which is imported if need be. */
  referenceTo(callee: Callee): string;
  signatureOf(callee: Callee): ScriptSignature;
  /** Whether the declared result may be null or undefined. */
  mayReturnNothing(callee: Callee): boolean;
  /** The entry that makes objects of a type. */
  classNamed(type: string | undefined): Callee | undefined;
  /** Whether the project's own code or docs pass this argument as it stands. */
  isPassed(callee: Callee, index: number, value: Value): boolean;
  isTaken(name: string): boolean;
  isTyped: boolean;
}

/** `given` has the texts of the arguments that are not written out in place. */
export function callSource(call: Call, receiver: string, pen: Pen, words: Vocabulary, given: string[] = []): string {
  const { callee } = call;
  const { args, casts } = words.isTyped ? typedArguments(call, words) : { args: call.args, casts: [] as number[] };
  const texts = args.map((arg, index) => {
    const text = given[index] ?? sourceOf(arg, pen);
    return casts.includes(index) ? `${/^(async )?\(.*=>/.test(text) ? `(${text})` : text} as never` : text;
  });
  const member = receiver + accessOf(callee.path[0] ?? '', pen.quote);
  const list = `(${texts.join(', ')})`;
  const forms: Record<Callee['kind'], () => string> = {
    function: () => words.referenceTo(callee) + list,
    construct: () => `new ${words.referenceTo(callee)}${list}`,
    constant: () => words.referenceTo(callee),
    method: () => member + list,
    get: () => member,
    set: () => `${member} = ${texts[0] ?? 'undefined'}`,
    invoke: () => receiver + list,
  };
  return forms[callee.kind]();
}

/** The arguments that a compiler demands, and which of them it may not accept, by the overload that suits best. */
function typedArguments({ callee, args: passed }: Call, words: Vocabulary): { args: Value[]; casts: number[] } {
  const signature = words.signatureOf(callee);
  const ways = (signature.overloads ?? [signature]).map(({ parameters, guessed }) => {
    const missing = Math.max(0, requiredCount(parameters) - passed.length);
    const args = [...passed, ...Array<Value>(missing).fill(UNDEFINED)];
    const isAccepted = (arg: Value, index: number): boolean => {
      const slot = slotAt(parameters, index);
      const isWhole = fitsSlot(arg, { ...slot, shape: unabridged(slot.shape) });
      return (isWhole && !guessed.includes(index)) || (fitsSlot(arg, slot) && words.isPassed(callee, index, arg));
    };
    const casts = [...args.keys()].filter((index) => !isAccepted(args[index] as Value, index));
    return { args, casts, flaws: casts.length + missing };
  });
  return ways.reduce((best, way) => (way.flaws < best.flaws ? way : best));
}

// An exported function or method, called as it is under the module mocks of the project's tests.
import { argumentsOf, parameterListOf } from '../../../../../languages/javascript/expressions.ts';
import type { ParsedFile, SyntaxNode } from '../../../../../languages/parse.ts';
import { fieldText, lastNameIn } from '../../../../../languages/syntax/reading.ts';
import type { Draft } from '../../../../amplify/draft.ts';
import { appended, type Piece, piecesOf } from '../../../../amplify/pieces.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import { requiredCount, type Slot } from '../../../../model/shapes.ts';
import { completionOf } from '../stubs.ts';
import type { Driver } from './driver.ts';
import { classOf, entryOf } from './entry.ts';
import type { Kit } from './kit.ts';
import { asksAbout, type Variation, variationsOf } from './variations.ts';

export const callDriver: Driver = (wants, kit) => {
  const entry = entryOf(wants, kit.sources);
  if (!entry || wants.aim.target.label) return undefined;
  const { name, imported, node, method } = entry;
  const type = /^(public )?static\b/.test(node.text) ? null : classOf(entry);
  return {
    subject: method ?? name,
    needsMocks: true,
    scripts(file) {
      kit.loans.lend(file, name, { file: wants.file.path, imported });
      const receiver = type ? `new ${name}(${argumentsFor(type, file, kit).join(', ')})` : name;
      const slots = slotsOf(node, kit);
      // A variable would widen the literals of a typed record.
      const args = argumentsFor(node, file, kit).map((text, at) => ({
        text,
        variable: text.includes('\n') && isLoose(node, at) ? slots[at]?.name : undefined,
      }));
      const call = `${receiver}${method ? `.${method}` : ''}(${args.map(({ text, variable }) => variable ?? text).join(', ')})`;
      const declarations = args.flatMap(({ text, variable }) => (variable ? `const ${variable} = ${text}` : []));
      return [[...declarations, /^[\w ]*\basync\b/.test(node.text) ? `await ${call}` : call]];
    },
    vary: (draft) => argumentVariations(draft, method ?? name, node, wants, kit),
  };
};

/** No type says what it takes. */
export const isLoose = (fn: SyntaxNode, index: number): boolean =>
  /^(: any)?$/.test(fieldText(parameterListOf(fn)[index], 'type') ?? '');

function slotsOf(fn: SyntaxNode, kit: Kit): Slot[] {
  return kit
    .signatures()
    .of(fn)
    .parameters.map((slot, at) => ({
      ...slot,
      shape: (isLoose(fn, at) && slot.shape.kind === 'any' ? (kit.reads.ofParameter(fn, at) ?? slot) : slot).shape,
    }));
}

/** Untyped code that tests a parameter may still need it, so only one with a default or a `?` is left out. */
export function argumentsFor(fn: SyntaxNode, file: ParsedFile, kit: Kit): string[] {
  const slots = slotsOf(fn, kit);
  const count = Math.max(
    requiredCount(slots),
    parameterListOf(fn).findLastIndex(({ type }) => type === 'identifier') + 1,
  );
  return slots.slice(0, count).map((slot, at) => kit.samplerFor(file).sample(slot, isLoose(fn, at)));
}

export function argumentVariations(draft: Draft, callee: string, fn: SyntaxNode, wants: Wants, kit: Kit): Variation[] {
  const sampler = kit.samplerFor(draft.seed.file);
  const slots = slotsOf(fn, kit);
  const pieces = piecesOf(draft, { completionOf });
  const act = pieces.at(-1) as Piece;
  const call = act.root
    .descendantsOfType('call_expression')
    .find((one) => lastNameIn(one.childForFieldName('function')) === callee);
  const list = call?.childForFieldName('arguments');
  if (!call || !list) return [];
  const given = argumentsOf(call);
  const changes = given.flatMap((node, at) => {
    const declaring = pieces[draft.setUp.findIndex(({ binds }) => binds === node.text)];
    const value = declaring?.root.descendantsOfType('variable_declarator')[0]?.childForFieldName('value');
    return slots[at]
      ? variationsOf(declaring ?? act, value ?? node, slots[at], { wants, sampler, isLoose: isLoose(fn, at) })
      : [];
  });
  const next = slots[given.length];
  if (!next || next.rest) return changes;
  const additions = sampler.choicesFor(next).map((text) => ({
    draft: appended(act, list, text),
    says: /^(true|false)$/.test(text) ? `when ${next.name} is ${text}` : `with ${next.name}`,
    weight: asksAbout(wants, next.name) ? 6 : 2,
    key: '',
  }));
  return [...changes, ...additions];
}

// Where no test runs a target, the test of a function beside it may: with the target in that function's place.
import { survey } from '../../languages/syntax/survey.ts';
import { lastName } from '../../languages/symbols.ts';
import { lastNameIn } from '../../languages/syntax/reading.ts';
import { kindByName, usualNumbers, usualStrings } from '../inputs/vocabulary.ts';
import { numberValue, stringValue } from '../model/values.ts';
import { argumentsIn, nodesWith, parameterNamesOf, takenApart } from '../reading/notation.ts';
import { type Draft, textOf, type Edit } from './draft.ts';
import type { Amplifier } from './language.ts';
import { piecesOf, replaced } from './pieces.ts';
import type { Wants } from './wants.ts';

const RECEIVER = /^(self|cls|this)$/;

export function siblingEdits(draft: Draft, wants: Wants, language: Amplifier): Edit[] {
  const { notation } = language;
  const { functions } = survey(wants.file);
  const ownerOf = (symbol: string): string => symbol.replace(/\.?[^.]*$/, '');
  const parametersOf = (symbol: string): string[] =>
    parameterNamesOf(notation, functions.find((each) => each.symbol === symbol)?.node ?? wants.node).filter(
      (name) => !RECEIVER.test(name),
    );
  // A private function is reached through a public one that calls it.
  const entries = functions.filter(
    ({ symbol, node }) => wants.aim.isNear(node.line) && !/^[_#]/.test(lastName(symbol)),
  );
  const direct = entries.filter(({ node }) => node === wants.node);
  return piecesOf(draft, language).flatMap((piece) =>
    nodesWith(notation, piece.root, 'call').flatMap((call) => {
      const callee = takenApart(notation, call).first;
      const sibling = functions.find(({ symbol }) => lastName(symbol) === lastNameIn(callee));
      if (!callee || !sibling) return [];
      const passed = argumentsIn(notation, call).map(({ text }) => text);
      const theirs = parametersOf(sibling.symbol);
      const { role, first: holder } = takenApart(notation, callee);
      return (direct.length > 0 ? direct : entries.slice(0, 2))
        .filter(({ symbol }) => ownerOf(symbol) === ownerOf(sibling.symbol))
        .flatMap(({ symbol }) => {
          const name =
            role === 'member'
              ? `${holder?.text}.${lastName(symbol)}`
              : language.referenceTo(lastName(symbol), draft.seed);
          const ours = parametersOf(symbol);
          const matched = ours.map(
            (parameter) => passed[theirs.indexOf(parameter)] ?? valueFor(parameter, draft, language),
          );
          const shared = ours.filter((parameter) => theirs.includes(parameter)).length;
          const lists = ours.length === theirs.length ? [passed, matched] : [matched, matched.slice(0, shared)];
          const weight = 3 + shared + (ours.length === theirs.length ? 2 : 0) - textOf(draft).length / 400;
          return lists.map((args, at) => ({
            draft: renamed(
              replaced(piece, call, `${name}(${args.join(', ')})`),
              piece.isAct && call.text === draft.act.expression,
            ),
            says: '',
            weight: weight - at,
          }));
        });
    }),
  );
}

/** The seed's name for its result does not fit another function's. */
const renamed = (draft: Draft, isResult: boolean): Draft =>
  isResult ? { ...draft, act: { ...draft.act, binding: undefined } } : draft;

/** The test's own variable of that name, or else what a person would write for it. */
export function valueFor(parameter: string, draft: Draft, language: Pick<Amplifier, 'literal'>): string {
  if (draft.setUp.some(({ binds }) => binds === parameter)) return parameter;
  const value =
    kindByName(parameter) === 'number'
      ? numberValue(usualNumbers(parameter)[0] as number)
      : stringValue(usualStrings(parameter)[0] as string);
  return language.literal(value, draft.seed);
}

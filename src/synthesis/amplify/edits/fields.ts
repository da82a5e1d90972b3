// Edits that add an option, a field or a flag, or take one away.
import type { SyntaxNode } from '../../../languages/parse.ts';
import { lastNameIn, partsOf } from '../../../languages/syntax/reading.ts';
import { escapeRegExp } from '../../../system/wording.ts';
import { kindByName, usualStrings } from '../../inputs/vocabulary.ts';
import { keyOf as jsonOf, stringValue, type Value } from '../../model/values.ts';
import { argumentsIn, nodesWith, type Notation, parameterNamesOf, takenApart } from '../../reading/notation.ts';
import type { Edit } from '../draft.ts';
import { appended, keyOf, literalsIn, type Piece, removed } from '../pieces.ts';
import type { Guard } from '../wants.ts';
import { changeTo, type Context, interestIn, stemOf } from './context.ts';

const TRUE: Value = { kind: 'boolean', value: true };
const MAX_KEYS = 4;

/** An option, field or header that the code reads, in each record that the draft writes out. */
export function addedFields(context: Context): Edit[] {
  const { language, pieces, probe, wants } = context;
  const { notation } = language;
  const parameters = parameterNamesOf(notation, wants.node);
  return fieldsWanted(context).flatMap(({ key, value, weight }) => {
    const [change, text] = [changeTo(key, value, context), context.show(value)];
    const field = language.field(key, text, probe.draft.seed);
    return pieces.flatMap((piece) => {
      const records = nodesWith(notation, piece.root, 'record').filter(
        (record) => !keysOf(record, notation).includes(key),
      );
      const calls = nodesWith(notation, piece.root, 'call').filter(
        (call) => lastNameIn(takenApart(notation, call).first) === wants.name,
      );
      const passed = (call: SyntaxNode): Edit[] => {
        const [list, given] = [takenApart(notation, call).second as SyntaxNode, argumentsIn(notation, call)];
        const item = notation.allowsExtraArguments
          ? parameters[given.length] === key
            ? text
            : `{ ${field} }`
          : `${key}=${text}`;
        const fits = notation.allowsExtraArguments
          ? given.length < parameters.length
          : parameters.includes(key) && !call.text.includes(`${key}=`);
        return fits ? [{ draft: appended(piece, list, item), ...change, weight: weight + 2 }] : [];
      };
      return [
        ...records.map((record) => ({
          draft: appended(piece, record, field),
          ...change,
          weight: weight + kinshipOf(record, context),
        })),
        ...calls.flatMap(passed),
      ];
    });
  });
}

const keysOf = (record: SyntaxNode, notation: Notation): string[] =>
  partsOf(record).map((pair) => keyOf(pair, notation) ?? pair.text);

/** Whether the target reads this record: it knows its name, or some of its fields. */
function kinshipOf(record: SyntaxNode, { language: { notation }, wants }: Context): number {
  const isRead = (name: string | undefined): boolean => name !== undefined && wants.node.text.includes(name);
  return (isRead(keyOf(record.parent, notation)) ? 1 : 0) + (keysOf(record, notation).some(isRead) ? 1 : -1);
}

/** What is called, or only leads to a field, is no field itself. */
const fieldsIn = ({ names, node }: Guard): string[] =>
  names.filter((name) => !new RegExp(`(?<![\\w'"-])${escapeRegExp(name)}(\\(|\\[['"])`).test(node.text));

/** A pattern for what stands before the value of a field or keyword. */
const givenTo = (key: string): string => `(?<![\\w-])${escapeRegExp(key)}['"]?\\s*[:=]\\s*`;

function fieldsWanted({ guards, others, wants }: Context): { key: string; value: Value; weight: number }[] {
  const spellings = [...others.keys(), ...(wants.habits.match(/(?<=['"])[a-z]+(-[a-z]+)+(?=['"]:)/g) ?? [])];
  return guards.flatMap((guard) =>
    fieldsIn(guard)
      .slice(0, MAX_KEYS)
      .flatMap((name) => {
        const bare = name.replace(/^is([A-Z])/, (_, letter: string) => letter.toLowerCase());
        const keys = new Set([spellings.find((key) => stemOf(key) === stemOf(name)) ?? bare]);
        return [...keys].flatMap((key) => {
          // What the code looks into takes a record that some test writes out, or nothing.
          if (
            new RegExp(
              `\\b${escapeRegExp(name)}(\\??\\.(?!test\\()|\\[| instanceof)|(\\.{3}|\\*\\*|isArray\\()[\\w.]*${escapeRegExp(name)}\\b`,
            ).test(wants.node.text)
          ) {
            const text = new RegExp(
              `${givenTo(key)}([{[] ?(?:[\\w'"-]+: )?(['"])[^'"\\n]*\\2(?:: (['"])[^'"\\n]*\\3)? ?[}\\]])`,
            ).exec(wants.habits)?.[1];
            return text
              ? [{ key, value: { kind: 'code', of: 'record', text } as Value, weight: interestIn(name, [guard]) - 1 }]
              : [];
          }
          const known = [
            ...guard.values.filter((value) => jsonOf(value) !== jsonOf(stringValue(name))),
            ...(others.get(key) ?? []).map(({ value }) => value),
          ];
          const habit = new RegExp(`${givenTo(key)}(['"])([^'"\\n]{1,40})\\1`, 'i').exec(wants.habits)?.[2];
          // `stdout` is a flag in one test and a text in another, and a type checker refuses the wrong one.
          const flag = new RegExp(`${givenTo(key)}(true|false)\\b`, 'i').test(wants.habits) ? [TRUE] : [];
          const usual =
            habit ??
            (kindByName(key) === 'string' && /^[a-z]+$(?<![^su]s)/.test(key) ? usualStrings(key)[0] : undefined);
          const fallback = usual === undefined ? TRUE : stringValue(usual);
          const values = [
            ...new Map([...known.slice(0, 2), ...flag, fallback].map((value) => [jsonOf(value), value])).values(),
          ];
          return values.map((value, at) => ({ key, value, weight: interestIn(name, [guard]) - at * 0.7 }));
        });
      }),
  );
}

/** A driver arranges only what the code needs. */
export function removedFields({ language, pieces, guards, probe }: Context): Edit[] {
  return (probe.draft.seed.madeUp ? pieces.slice(-1) : pieces).flatMap((piece) =>
    nodesWith(language.notation, piece.root, 'pair', 'keyword').map((pair) => {
      const key = keyOf(pair, language.notation);
      return { draft: removed(piece, pair), says: `without ${key}`, weight: 0.7 + interestIn(key, guards) };
    }),
  );
}

/** For a command that is given its arguments as texts. */
export function addedFlags({ language, pieces, wants, guards, show }: Context): Edit[] {
  const flags = [...new Set(wants.node.text.match(/(?<=['"])--[a-z][\w-]*(?=['"])/g))];
  const { root, spliced } = pieces.at(-1) as Piece;
  const first = literalsIn(root, language.notation).find(
    ({ value, key }) => value.kind === 'string' && key === undefined,
  );
  const at = first?.node.startIndex;
  return flags.flatMap((flag) => {
    const isRead = guards.some(({ names }) => names.some((name) => stemOf(name).includes(stemOf(flag.slice(2)))));
    return at === undefined
      ? []
      : { draft: spliced(at, at, `${show(stringValue(flag))}, `), says: `with ${flag}`, weight: isRead ? 6 : 2 };
  });
}

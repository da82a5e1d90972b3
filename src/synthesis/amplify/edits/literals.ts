// Edits that put another value, or another name, in the place of one that the draft writes out.
import { plainSampleOf } from '../../inputs/patterns.ts';
import { kindByName, usualStrings } from '../../inputs/vocabulary.ts';
import { keyOf as jsonOf, numberValue, stringValue, type Value } from '../../model/values.ts';
import { nodesWith, parameterNamesOf, takenApart } from '../../reading/notation.ts';
import type { Edit } from '../draft.ts';
import { isOnRunLine } from '../faults.ts';
import { type Literal, literalsIn, type Piece, replaced } from '../pieces.ts';
import { changeTo, type Context, interestIn } from './context.ts';

const MAX_OTHERS = 4;

export function literalEdits(context: Context): Edit[] {
  const { language, pieces, show, probe } = context;
  const isFree = ({ root }: Piece): boolean => !probe.draft.seed.madeUp || !language.answers?.test(root.text);
  return pieces.filter(isFree).flatMap((piece) =>
    literalsIn(piece.root, language.notation)
      .map((literal) => withParameterName(literal, context))
      .flatMap((literal) =>
        replacementsFor(literal, context)
          .filter(([value]) => jsonOf(value) !== jsonOf(literal.value))
          .map(([value, weight]) => ({
            draft: replaced(piece, literal.node, show(value)),
            ...changeTo(literal.key, value, context),
            weight: weight + (piece.isAct ? 0.3 : 0),
          })),
      ),
  );
}

/** An argument of the target itself is known by its parameter. */
function withParameterName(literal: Literal, { language, wants }: Context): Literal {
  const [callee, index] = literal.place.split(' ');
  const parameters = parameterNamesOf(language.notation, wants.node).filter((name) => !/^(self|cls)$/.test(name));
  return callee === wants.name && index ? { ...literal, key: parameters[Number(index)] } : literal;
}

function replacementsFor(literal: Literal, context: Context): [Value, weight: number][] {
  const { value, key, place } = literal;
  const { guards, others } = context;
  const interest = interestIn(key, guards);
  const wanted = guards.flatMap((guard) =>
    guard.values
      .filter((constant) => constant.kind === value.kind && jsonOf(constant) !== jsonOf(stringValue(key ?? '')))
      .map((constant): [Value, number] => [constant, (guard.isGap ? 1.5 : 0.5) + interestIn(key, [guard])]),
  );
  if (context.probe.draft.seed.vary) return comparedWith(value, context).map((other) => [other, 9]);
  const used = [
    ...new Map((place ? (others.get(place) ?? []) : []).map((other) => [jsonOf(other.value), other.value])).values(),
  ];
  return [
    ...comparedWith(value, context).map((other): [Value, number] => [other, 9]),
    ...wanted,
    ...(interest > 0 && value.kind === 'string' && kindByName(key ?? '') === 'string'
      ? [[stringValue(usualStrings(key ?? '')[0] as string), interest] as [Value, number]]
      : []),
    ...used.slice(0, MAX_OTHERS).map((other): [Value, number] => [other, 1 + interest * 0.7]),
    ...oppositesOf(value).map((other): [Value, number] => [other, (value.kind === 'boolean' ? 1.5 : 0.8) + interest]),
    ...(context.wants.aim.target.gaps.some(isOnRunLine) ? plainerThan(value) : []),
  ];
}

/** With 0 or 1, a product is the same as a quotient or a sum. */
const plainerThan = (value: Value): [Value, weight: number][] =>
  value.kind === 'number' && /^[01]$/.test(value.text) ? [[numberValue(3), 3]] : [];

function oppositesOf(value: Value): Value[] {
  if (value.kind === 'boolean') return [{ kind: 'boolean', value: !value.value }];
  if (value.kind !== 'number') return value.kind === 'string' ? [stringValue('')] : [];
  return /^20\d$/.test(value.text) ? [404, 500].map(numberValue) : [numberValue(0)];
}

/** What the target held this very value against, or looked for in it, at a condition that is a gap. */
function comparedWith(value: Value, { probe, guards }: Context): Value[] {
  const pairs = probe.compared.filter(({ line }) =>
    guards.some((guard) => guard.line <= line && line <= guard.node.endLine),
  );
  const swaps = pairs.flatMap(({ pair: [left, right], isOrder }) => {
    const other = jsonOf(left) === jsonOf(value) ? right : jsonOf(right) === jsonOf(value) ? left : undefined;
    if (other?.kind !== 'number' || !isOrder) return other?.kind === value.kind ? [other] : [];
    return [1, 0, -1].map((step) => numberValue(Number(other.text) + step));
  });
  if (value.kind !== 'string' || value.value.length < 3) return swaps;
  const patterns = probe.sought.filter(([text]) => text.includes(value.value)).map(([, pattern]) => pattern);
  return [...swaps, ...patterns.flatMap((source) => plainSampleOf(source) ?? []).map(stringValue)];
}

/** Code behind a proxy or a dispatcher compares the names that it is asked for. */
export function memberEdits({ language: { notation }, pieces, probe, guards }: Context): Edit[] {
  const names = guards
    .filter(({ isGap }) => isGap)
    .flatMap(({ values }) =>
      values.flatMap((value) => (value.kind === 'string' && /^\w+$/.test(value.value) ? value.value : [])),
    );
  return pieces.flatMap((piece) =>
    nodesWith(notation, piece.root, 'member').flatMap((member) => {
      const { second } = takenApart(notation, member);
      if (!second || !probe.matched.includes(second.text)) return [];
      return names
        .slice(0, MAX_OTHERS)
        .map((name) => ({ draft: replaced(piece, second, name), says: `for ${name}`, weight: 5 }));
    }),
  );
}

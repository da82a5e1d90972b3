// The small changes that may take a draft to a gap, each with a guess at how likely it is to.
import type { ParsedFile, SyntaxNode } from '../../languages/parse.ts';
import { lastNameIn, partsOf } from '../../languages/syntax/reading.ts';
import { groupBy, memoizeWeakly } from '../../system/collections.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { plainSampleOf } from '../inputs/patterns.ts';
import { kindByName, usualStrings, wordsOf } from '../inputs/vocabulary.ts';
import { keyOf as jsonOf, numberValue, stringValue, type Value } from '../model/values.ts';
import { argumentsIn, nodesWith, type Notation, parameterNamesOf, takenApart } from '../reading/notation.ts';
import { cleanUpOf } from './afterwards.ts';
import { directCalls } from './direct.ts';
import { type Draft, type Edit, textOf, withoutEmptyBlocks } from './draft.ts';
import type { Amplifier } from './language.ts';
import { appended, keyOf, type Literal, literalsIn, type Piece, piecesOf, removed, replaced } from './pieces.ts';
import type { Probe } from './probe.ts';
import type { Guard, Wants } from './wants.ts';

/** What an edit may draw on. */
interface Context {
  language: Amplifier;
  probe: Probe;
  wants: Wants;
  /** Those that the draft comes to. */
  guards: Guard[];
  pieces: Piece[];
  /** What the other tests of its file pass, by the place where they do. */
  others: Map<string, Literal[]>;
  show(value: Value): string;
}

const TRUE: Value = { kind: 'boolean', value: true };
const MAX_KEYS = 4;
const MAX_OTHERS = 4;

export function editsOf(probe: Probe, wants: Wants, language: Amplifier): Edit[] {
  const { draft, lines } = probe;
  const context: Context = {
    language,
    probe,
    wants,
    guards: wants.guards.filter(({ line }) => lines.includes(line)),
    pieces: piecesOf(draft, language),
    others: literalsOf(language.notation)(draft.seed.file),
    show: (value) => language.literal(value, draft.seed),
  };
  const { vary } = draft.seed;
  if (vary) return [...vary(draft), ...literalEdits(context), ...language.editsOf(draft, wants, probe)];
  return [literalEdits, memberEdits, addedFields, removedFields, addedFlags, stepEdits, borrowedSteps]
    .flatMap((operator) => operator(context))
    .concat(language.editsOf(draft, wants, probe), directCalls(probe, wants, language));
}

const literalsOf = memoizeWeakly((notation: Notation) =>
  memoizeWeakly((file: ParsedFile) => groupBy(literalsIn(file.root, notation), ({ place }) => place)),
);

/** `isDryRun`, `dry_run` and `dry-run` are one name. */
const stemOf = (name: string): string =>
  wordsOf(name)
    .replaceAll('-', ' ')
    .replace(/^(is|has|should|use|http|x) /, '');

/** How much the guards turn on a name: most for one that a gap's own condition reads. */
function interestIn(name: string | undefined, guards: Guard[]): number {
  const weights = guards.map(({ names, isGap }) => {
    const at = name === undefined ? -1 : names.map(stemOf).indexOf(stemOf(name));
    return at < 0 ? 0 : (isGap ? 5 : 2) / (1 + at / 4);
  });
  return Math.max(0, ...weights);
}

function saying(key: string | undefined, value: Value, { show }: Context): string {
  if (value.kind === 'code') return `with ${key}`;
  if (value.kind === 'string' && value.value === '') return key ? `when ${key} is empty` : 'for an empty string';
  return key ? `when ${key} is ${show(value)}` : `for ${show(value)}`;
}

function literalEdits(context: Context): Edit[] {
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
            says: saying(literal.key, value, context),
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
  ];
}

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
function memberEdits({ language: { notation }, pieces, probe, guards }: Context): Edit[] {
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

/** An option, field or header that the code reads, in each record that the draft writes out. */
function addedFields(context: Context): Edit[] {
  const { language, pieces, probe, wants } = context;
  const { notation } = language;
  const parameters = parameterNamesOf(notation, wants.node);
  return fieldsWanted(context).flatMap(({ key, value, weight }) => {
    const [says, text] = [saying(key, value, context), context.show(value)];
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
        return fits ? [{ draft: appended(piece, list, item), says, weight: weight + 2 }] : [];
      };
      return [
        ...records.map((record) => ({
          draft: appended(piece, record, field),
          says,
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
              `(?<![\\w-])${escapeRegExp(key)}['"]?\\s*[:=]\\s*([{[] ?(?:[\\w'"-]+: )?(['"])[^'"\\n]*\\2(?:: (['"])[^'"\\n]*\\3)? ?[}\\]])`,
            ).exec(wants.habits)?.[1];
            return text
              ? [{ key, value: { kind: 'code', of: 'record', text } as Value, weight: interestIn(name, [guard]) - 1 }]
              : [];
          }
          const known = [
            ...guard.values.filter((value) => jsonOf(value) !== jsonOf(stringValue(name))),
            ...(others.get(key) ?? []).map(({ value }) => value),
          ];
          const habit = new RegExp(
            `(?<![\\w-])${escapeRegExp(key)}['"]?\\s*[:=]\\s*(['"])([^'"\\n]{1,40})\\1`,
            'i',
          ).exec(wants.habits)?.[2];
          const usual =
            habit ??
            (kindByName(key) === 'string' && /^[a-z]+$(?<![^su]s)/.test(key) ? usualStrings(key)[0] : undefined);
          const fallback = usual === undefined ? TRUE : stringValue(usual);
          const values = [...new Map([...known.slice(0, 2), fallback].map((value) => [jsonOf(value), value])).values()];
          return values.map((value, at) => ({ key, value, weight: interestIn(name, [guard]) - at * 0.7 }));
        });
      }),
  );
}

/** A driver arranges only what the code needs. */
function removedFields({ language, pieces, guards, probe }: Context): Edit[] {
  return (probe.draft.seed.madeUp ? pieces.slice(-1) : pieces).flatMap((piece) =>
    nodesWith(language.notation, piece.root, 'pair', 'keyword').map((pair) => {
      const key = keyOf(pair, language.notation);
      return { draft: removed(piece, pair), says: `without ${key}`, weight: 0.7 + interestIn(key, guards) };
    }),
  );
}

/** For a command that is given its arguments as texts. */
function addedFlags({ language, pieces, wants, guards, show }: Context): Edit[] {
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

function stepEdits({ language, probe: { draft } }: Context): Edit[] {
  const { setUp, act, depth, seed } = draft;
  const again = { text: language.stepOf({ ...act, binding: undefined }, seed), depth };
  return [
    { draft: { ...draft, setUp: [...setUp, again] }, says: 'the second time', weight: 2.5 },
    ...removableSteps(draft, language).map((at) => ({
      draft: withoutSteps(draft, [at]),
      says: `without ${/([\w$]+)\(/.exec(setUp[at]?.text ?? '')?.[1] ?? 'the set-up'}`,
      weight: 1.4,
    })),
  ];
}

/** Those that no later step names. A stub stays, since it may be all that keeps a fault from the outside. */
export function removableSteps(draft: Draft, language: Amplifier): number[] {
  return draft.setUp.flatMap(({ text, closer, binds }, at) => {
    const closers = draft.setUp.map((step) => step.closer ?? '');
    const rest = [
      textOf({ ...draft, setUp: draft.setUp.slice(at + 1) }),
      ...closers,
      ...cleanUpOf(draft, language),
    ].join('\n');
    const isUsed = binds?.match(/[\w$]+/g)?.some((name) => rest.split(/[^\w$]+/).includes(name));
    return closer !== undefined || isUsed || language.stubs.test(text) ? [] : at;
  });
}

export const withoutSteps = (draft: Draft, indexes: number[]): Draft => ({
  ...draft,
  setUp: withoutEmptyBlocks(
    draft.setUp.filter((_, at) => !indexes.includes(at)),
    draft.depth,
  ),
});

/** A neighbour may arrange the very thing that a guard asks about. */
function borrowedSteps({ language, probe: { draft }, guards }: Context): Edit[] {
  const { file } = draft.seed;
  const own = textOf(draft);
  const locals = new Set(
    file.syntax.findTests(file.root).flatMap((test) => language.dissect(test)?.steps.map(({ binds }) => binds) ?? []),
  );
  const isInScope = (text: string): boolean =>
    (text.match(/(?<![.\w'"])[\w$]+/g) ?? []).every(
      (name) => !locals.has(name) || draft.setUp.some(({ binds }) => binds === name),
    );
  const edits = file.syntax.findTests(file.root).flatMap((test) => {
    const steps = language.dissect(test)?.steps ?? [];
    const setUp = steps.slice(0, Math.max(0, steps.findIndex(({ isRead }) => isRead) - 1));
    return setUp.flatMap((step, at) => {
      const [name, interest] =
        (step.text.match(/[\w-]+/g) ?? [])
          .map((word) => [word, interestIn(word, guards)] as const)
          .sort((one, other) => other[1] - one[1])[0] ?? [];
      if (
        !interest ||
        step.closer !== undefined ||
        step.binds !== undefined ||
        own.includes(step.text) ||
        !isInScope(step.text)
      )
        return [];
      // What is assigned to a record often has to be saved.
      const owner = /^[\w.]+(?=\.\w+ =)/.exec(step.text)?.[0];
      const saving = setUp
        .slice(at + 1)
        .find(({ text }) => owner && text.startsWith(`${owner}.`) && !text.includes(' = '));
      const added = [step, ...(saving ? [saving] : [])].map(({ text }) => ({ text, depth: draft.depth }));
      return {
        draft: { ...draft, setUp: [...draft.setUp, ...added] },
        says: `with another ${name}`,
        weight: interest * 0.8,
      };
    });
  });
  return edits;
}

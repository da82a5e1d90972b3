// What reading a target says of the way to its gaps: which names and values its conditions turn on, and which calls may fail.
import type { ParsedFile, SyntaxNode } from '../../languages/parse.ts';
import { survey } from '../../languages/syntax/survey.ts';
import { lineageOf } from '../../languages/traits/rules.ts';
import { lastName } from '../../languages/symbols.ts';
import { linesOf } from '../../targets/target.ts';
import { plainSampleOf } from '../inputs/patterns.ts';
import { STUB_FAILURE } from '../model/setting.ts';
import { stringValue, type Value } from '../model/values.ts';
import { constantsIn } from '../reading/literals.ts';
import { nodesWith, type Notation, takenApart, unwrapped } from '../reading/notation.ts';
import type { Aim } from '../search/aim.ts';

/** A condition that stands between the suite and a gap. */
export interface Guard {
  line: number;
  /** Its own line is a gap, so the suite has not taken both ways. Otherwise a gap lies inside it. */
  isGap: boolean;
  /** The fields, keys and parameters that its value comes from, the nearest first. */
  names: string[];
  /** The constants that it holds them against. */
  values: Value[];
  node: SyntaxNode;
}

/** A call in the target, and what the target makes of it. */
export interface OutgoingCall {
  callee: string;
  node: SyntaxNode;
  /** A handler among the gaps would run if it failed. */
  handlers: SyntaxNode[];
  /** The variable that gets its result. */
  variable: string | undefined;
}

export interface Wants {
  aim: Aim;
  file: ParsedFile;
  /** The target's function, or the whole file. */
  node: SyntaxNode;
  name: string;
  guards: Guard[];
  calls: OutgoingCall[];
  /** The texts that the gaps spell out, which may show in what a caller sees. */
  phrases: string[];
  /** All of the project's tests in this language that were read, as one text: how it stubs, and what. */
  habits: string;
}

const MAX_HOPS = 2;
const KEYWORDS =
  /^(self|this|cls|len|length|typeof|isinstance|get|has|test|includes|undefined|null|true|false|None|True|False|await|Boolean|Array|isArray|not|str|in|is|and|or)$/;

export function wantsOf(aim: Aim, file: ParsedFile, notation: Notation, handlers: HandlerRule, habits: string): Wants {
  const { lines, symbol } = aim.target;
  const own = survey(file).functions.find(({ node }) => node.line >= lines[0] && node.endLine <= lines[1]);
  const node = (symbol !== null && own?.node) || file.root;
  const gaps = linesOf(aim.target);
  const holdsGap = ({ line, endLine }: SyntaxNode): boolean => gaps.some((gap) => line <= gap && gap <= endLine);
  const guards = conditionsIn(node, notation)
    .filter((condition) => holdsGap(condition.parent ?? condition))
    .map((condition) => ({
      line: condition.line,
      isGap: holdsGap(condition),
      names: namesBehind(condition, node, notation),
      values: [condition, ...tablesBehind(condition, node, notation)].flatMap((part) => valuesIn(part, notation)),
      node: condition,
    }));
  const calls = nodesWith(notation, node, 'call').map((call) => ({
    callee: takenApart(notation, call).first?.text.replace(/\s+/g, '') ?? '',
    node: call,
    handlers: handlers(call).filter((handler) => node.contains(handler) && holdsGap(handler)),
    variable: variableOf(call, notation),
  }));
  const phrases = nodesWith(notation, node, 'scalar')
    .filter(holdsGap)
    .flatMap(({ text }) => text.match(/[A-Z][\w,' -]{7,60}\w/) ?? []);
  return { aim, file, node, name: lastName(symbol ?? ''), guards, calls, phrases: [...new Set(phrases)], habits };
}

/** The messages that a failure of these calls could have: those that their handlers look for, and a plain one. */
export function failuresFor(calls: OutgoingCall[], { guards }: Wants): string[] {
  const asking = guards.filter(({ node }) =>
    calls.some(({ handlers }) => handlers.some((handler) => handler.contains(node))),
  );
  const sought = asking.flatMap(({ values }) =>
    values.flatMap((value) => (value.kind === 'string' ? value.value : [])),
  );
  return [...new Set([STUB_FAILURE, ...sought])];
}

/** The handlers that run if the call fails. */
export type HandlerRule = (call: SyntaxNode) => SyntaxNode[];

function conditionsIn(fn: SyntaxNode, notation: Notation): SyntaxNode[] {
  const found: SyntaxNode[] = [];
  const visit = (node: SyntaxNode): void => {
    const isChoice =
      takenApart(notation, node).role === 'operation' && /^(\?\?|\|\||&&|or|and)$/.test(node.children[1]?.type ?? '');
    const condition =
      node.childForFieldName('condition') ??
      (node.type === 'conditional_expression' ? node.namedChildren[1] : undefined);
    if (condition) found.push(condition);
    else if (isChoice && !found.some((outer) => outer.contains(node))) found.push(node);
    node.namedChildren.forEach(visit);
  };
  visit(fn);
  return found;
}

/** The last name of each path, and each text that serves as a key. A local is followed to where it gets its value. */
function namesBehind(expression: SyntaxNode, fn: SyntaxNode, notation: Notation, hops = 0): string[] {
  const keys = [
    ...expression.text.matchAll(
      /(?:\[|\.(?:get|has|getContext|pop)\()['"]([\w.-]+)['"]|['"]([\w-]+)['"] (?:not )?in /g,
    ),
  ];
  const words: string[] = expression.text.replace(/(['"`/]).*?\1/g, '').match(/[A-Za-z_$][\w$]*/g) ?? [];
  const own = [
    ...keys.map(([, key, member]) => key ?? (member as string)),
    ...words.reverse().filter((word) => !KEYWORDS.test(word)),
  ];
  const sources =
    hops >= MAX_HOPS
      ? []
      : nodesWith(notation, fn, 'assignment').filter(({ endIndex }) => endIndex <= expression.startIndex);
  const further = sources.flatMap((assignment) => {
    const { first, second } = takenApart(notation, assignment);
    if (!first || !second || !first.text.match(/[\w$]+/g)?.some((name) => words.includes(name))) return [];
    const aliases = words.flatMap(
      (word) => new RegExp(`(\\w+):\\s*${word.replaceAll('$', '\\$')}\\b`).exec(first.text)?.[1] ?? [],
    );
    return first.namedChildren.length > 0 ? aliases : namesBehind(second, fn, notation, hops + 1);
  });
  return [...new Set([...own, ...further])];
}

/** The values of the file's constants that the condition names, such as a set of keys. */
function tablesBehind(condition: SyntaxNode, fn: SyntaxNode, notation: Notation): SyntaxNode[] {
  const words: string[] = condition.text.match(/[\w$]+/g) ?? [];
  const root = [...lineageOf(fn)].at(-1) ?? fn;
  const functions = nodesWith(notation, root, 'function');
  const isAtTop = (node: SyntaxNode): boolean => !functions.some((each) => each.contains(node));
  return nodesWith(notation, root, 'assignment').flatMap((assignment) => {
    const { first, second } = takenApart(notation, assignment);
    return first && second && words.includes(first.text) && isAtTop(assignment) && second.text.length < 400
      ? second
      : [];
  });
}

function valuesIn(condition: SyntaxNode, notation: Notation): Value[] {
  const { constants, patterns } = constantsIn(notation, condition);
  const matching = patterns.flatMap(({ source }) => plainSampleOf(source) ?? []);
  return [...constants.map(({ value }) => value), ...matching.map(stringValue)];
}

function variableOf(call: SyntaxNode, notation: Notation): string | undefined {
  for (let holder = call.parent; holder; holder = holder.parent) {
    const { role, first, second } = takenApart(notation, holder);
    if (role === 'assignment') return second && unwrapped(notation, second) === call ? first?.text : undefined;
    if (role !== 'wrapper') break;
  }
  return undefined;
}

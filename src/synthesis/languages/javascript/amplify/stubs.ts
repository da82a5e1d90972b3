// Edits to what a draft's stubs and callbacks do, and new stubs where the project's own tests put them.
import { argumentsOf, isFunctionLiteral } from '../../../../languages/javascript/expressions.ts';
import { FUNCTIONS } from '../../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { ancestorsOf, fieldText } from '../../../../languages/syntax/reading.ts';
import { io } from '../../../../languages/javascript/io.ts';
import { survey } from '../../../../languages/syntax/survey.ts';
import { receiversIn } from '../../../amplify/direct.ts';
import { type Draft, type Edit, textOf } from '../../../amplify/draft.ts';
import { keyOf, piecesOf, replaced } from '../../../amplify/pieces.ts';
import { failuresFor, type Guard, type OutgoingCall, type Wants } from '../../../amplify/wants.ts';
import { notation } from '../reading/notation.ts';
import { quoted } from '../writing/values.ts';
import type { Style } from '../writing/style.ts';

const ANSWERING = /^Promise\.resolve$|\.(mock(Resolved|Return)Value(Once)?|resolves|returns)$/;

export const completionOf = (text: string): string => (text.endsWith('{') ? '}' : '');

export function handlersOf(call: SyntaxNode): SyntaxNode[] {
  const clauses = ancestorsOf(call, 'try_statement').flatMap((statement) =>
    statement.childForFieldName('body')?.contains(call) ? (statement.childForFieldName('handler') ?? []) : [],
  );
  const chained = ancestorsOf(call, 'call_expression').flatMap((link) => {
    const callee = link.childForFieldName('function');
    return fieldText(callee, 'property') === 'catch' && callee?.contains(call)
      ? (link.childForFieldName('arguments') ?? [])
      : [];
  });
  return [...clauses, ...chained];
}

export interface Stubbing {
  style: Style;
  /** Has the test file import what the target's file knows by this name. */
  borrow(name: string): string;
  /** `vi`, `jest` or `sinon`, imported if need be. Undefined for the mocks of node:test. */
  mocks(): string | undefined;
}

export function stubEdits(draft: Draft, wants: Wants, stubbing: Stubbing): Edit[] {
  return [
    ...failingCallbacks(draft, wants, stubbing),
    ...asyncCallbacks(draft, wants),
    ...emptyAnswers(draft, stubbing),
    ...fixtureMocks(draft, wants, stubbing),
    ...wants.calls.flatMap((call) => newStubs(call, draft, wants, stubbing)),
  ];
}

function failingCallbacks(draft: Draft, wants: Wants, { style: { quote, semicolon }, borrow }: Stubbing): Edit[] {
  const guarded = wants.calls.filter(({ handlers }) => handlers.length > 0);
  // The project's own class of error, as its tests make one.
  const classes = [...new Set(wants.node.text.match(/\b[A-Z]\w+(Error|Exception)\b/g))].filter(
    (name) => !(name in globalThis),
  );
  const own = classes.flatMap((name) => {
    const made = new RegExp(
      `new ${name}\\((\\{( ?\\w+: (\\d+|(['"])[\\w ']+\\4),?)+ ?\\}|(\\d+, )?(['"])[\\w ]+\\6)\\)`,
    ).exec(wants.habits)?.[0];
    return made ? made.replace(name, borrow(name)) : [];
  });
  const errors = [...own, ...failuresFor(guarded, wants).map((message) => `new Error(${quoted(message, quote)})`)];
  return piecesOf(draft, { completionOf }).flatMap((piece) =>
    piece.root.descendantsOfType([...FUNCTIONS, 'call_expression']).flatMap((node) => {
      const name = nameOfStub(node);
      const isCalled = guarded.some(({ callee }) => callee.endsWith(name));
      const weight = guarded.length === 0 ? 0.8 : isCalled ? 8 : 4;
      return errors.flatMap((error) =>
        failingForms(node, error, semicolon).map((text, at) => ({
          draft: replaced(piece, node, text),
          says: `when ${name} ${/reject/i.test(text) ? 'rejects' : `throws${error.replace(/^new (Error|(\w+))\(.*/s, ' $2')}`.trim()}`,
          isFailure: true,
          weight: weight - at,
        })),
      );
    }),
  );
}

/** What a stub answers, as the empty one of its kind. */
function emptyAnswers(draft: Draft, { style: { quote } }: Stubbing): Edit[] {
  return (draft.seed.madeUp ? [] : piecesOf(draft, { completionOf })).flatMap((piece) =>
    piece.root.descendantsOfType('call_expression').flatMap((call) => {
      const answer = ANSWERING.test(fieldText(call, 'function') ?? '') ? argumentsOf(call)[0] : undefined;
      if (!answer) return [];
      const isText = /string$/.test(answer.type) || answer.text.startsWith('JSON.stringify(');
      const empty = isText ? quoted('', quote) : { array: '[]', object: 'null' }[answer.type];
      const says = `when ${nameOfStub(call)} gives nothing`;
      return empty && empty !== answer.text ? { draft: replaced(piece, answer, empty), says, weight: 3 } : [];
    }),
  );
}

/** A mock that a hook or a helper made is known by what the project's tests say of it. */
function fixtureMocks(draft: Draft, wants: Wants, { style: { quote, semicolon } }: Stubbing): Edit[] {
  const known = new Set(wants.habits.match(/(?<=expect\()[\w$.]+(?=\)\.toHaveBeenCalled)|[\w$.]+(?=\.mock[A-Z])/g));
  const names = textOf(draft).split(/[^\w$]+/);
  const isInScope = (mock: string): boolean =>
    names.includes(mock.replace(/\..*/, '')) || draft.seed.file.text.includes(`${mock}.mock`);
  return wants.calls.flatMap((call) => {
    const method = call.callee.replace(/.*\./, '');
    const isAwaited = askingForPromises(wants).some((guard) => call.variable && guard.names.includes(call.variable));
    const answers = [
      ...(call.handlers.length > 0 ? failuresFor([call], wants) : []).map((message) => ({
        text: `mockRejectedValueOnce(new Error(${quoted(message, quote)}))`,
        says: `when ${method} fails`,
        isFailure: true,
      })),
      ...(isAwaited ? [{ text: 'mockResolvedValueOnce(undefined)', says: `when ${method} is async` }] : []),
    ];
    return [...known]
      .filter((mock) => mock.replace(/.*\./, '') === method && isInScope(mock) && !textOf(draft).includes(mock))
      .flatMap((mock) =>
        answers.map(({ text, ...change }) => ({
          ...change,
          draft: { ...draft, setUp: [...draft.setUp, { text: `${mock}.${text}${semicolon}`, depth: draft.depth }] },
          weight: 8,
        })),
      );
  });
}

const askingForPromises = ({ guards }: Wants): Guard[] =>
  guards.filter(({ node, isGap }) => isGap && /\bthen\b|Promise/.test(node.text));

/** For code that asks whether it was given a promise. */
function asyncCallbacks(draft: Draft, wants: Wants): Edit[] {
  const asking = askingForPromises(wants);
  return (asking.length > 0 ? piecesOf(draft, { completionOf }) : []).flatMap((piece) =>
    piece.root.descendantsOfType(FUNCTIONS).flatMap((node) => {
      const name = fieldText(node, 'name') ?? nameOfStub(node);
      const weight = asking.some(({ names }) => names.includes(name)) ? 8 : 4;
      return /^(async|override|static|public|private|protected|get|set|constructor)\b/.test(node.text)
        ? []
        : { draft: replaced(piece, node, `async ${node.text}`), says: `when ${name} is async`, weight };
    }),
  );
}

function failingForms(node: SyntaxNode, error: string, semicolon: string): string[] {
  const [rejects, throws] = [`() => Promise.reject(${error})`, `() => { throw ${error}${semicolon} }`];
  if (isFunctionLiteral(node)) return /^async|Promise/.test(node.text) ? [rejects] : [throws, rejects];
  const callee = fieldText(node, 'function') ?? '';
  if (/\.(mock(Resolved|Return)Value(Once)?|resolves)$/.test(callee))
    return [
      `${callee.replace(/(Resolved|Return)(?=Value(Once)?$)/, 'Rejected').replace(/resolves$/, 'rejects')}(${error})`,
    ];
  return /\b(fn|spy)\(\)$/.test(node.text) ? [`${callee}(${rejects})`] : [];
}

/** What the test calls it: the field or variable that holds it, or the method that it replaces. */
function nameOfStub(node: SyntaxNode): string {
  for (let part: SyntaxNode | null = node; part; part = part.parent) {
    const method = /(?:method|spyOn|stub)\([^,]+,\s*['"](\w+)|(\w+)(?:\.mock)?\.mock[A-Z]/.exec(
      part.text.split('=>')[0] ?? '',
    );
    const name = method?.[1] ?? method?.[2] ?? keyOf(part.parent, notation);
    if (name) return name;
  }
  const taker = fieldText(node.parent?.parent, 'function') ?? '';
  return /^[a-z]\w+$/i.test(taker) ? `the callback of ${taker}` : 'the handler';
}

/**
 * What a test would replace to stand in for a call, if that is at a boundary: `fetch`, a method of an object whose methods
 * the project's tests replace too, or a method that does nothing but hand a request on.
 */
function holdersOf({ callee }: OutgoingCall, draft: Draft, wants: Wants): string[] {
  if (callee === 'fetch') return ['globalThis'];
  const [, owner = '', method = ''] = /^([\w$.]+)\.([\w$]+)$/.exec(callee) ?? [];
  const habits = [...wants.habits.matchAll(/\b(?:method|spyOn|stub)\(\s*([\w$]+)((?:\.[\w$]+)*),\s*['"](\w+)/g)];
  const same = habits.find((habit) => habit[3] === method);
  if (!owner.startsWith('this')) return same?.[1] === owner.split('.')[0] ? [owner] : [];
  const field = /^this(\.\w+)/.exec(owner)?.[1];
  const own = survey(wants.file).functions.find(
    ({ symbol, node }) => symbol.endsWith(`.${method}`) && node !== wants.node,
  );
  const isBoundary = field
    ? !/log/i.test(field) && habits.some((habit) => habit[2]?.startsWith(field))
    : io.usesMachine?.test(own?.node.text ?? '');
  const path = !field && same ? same[2] : isBoundary ? owner.slice('this'.length) : undefined;
  return path === undefined ? [] : receiversIn(draft, wants).map((receiver) => receiver + path);
}

function newStubs(call: OutgoingCall, draft: Draft, wants: Wants, stubbing: Stubbing): Edit[] {
  const method = /[\w$]+$/.exec(call.callee)?.[0] ?? '';
  const objects = holdersOf(call, draft, wants);
  const { quote } = stubbing.style;
  const failures = call.handlers.length > 0 ? failuresFor([call], wants) : [];
  const isJson = /\.json\(\)/.test(textOf(draft) + wants.node.text);
  const response = isJson ? 'Response.json({ ok: true })' : `new Response(${quoted('ok', quote)})`;
  const answers = [
    ...failures.map((message) => ({
      text: `Promise.reject(new Error(${quoted(message, quote)}))`,
      says: `when ${method} fails`,
      isFailure: true,
      weight: 7,
    })),
    ...(call.callee === 'fetch' ? [{ text: `Promise.resolve(${response})`, says: '', weight: 5 }] : []),
  ];
  return objects.flatMap((object) =>
    answers.map(({ text, ...change }) => ({
      ...change,
      draft: withStub(draft, object, method, `() => ${text}`, stubbing),
    })),
  );
}

function withStub(draft: Draft, object: string, method: string, answer: string, { style, mocks }: Stubbing): Draft {
  const { heading, setUp, depth, later } = draft;
  const [library, place] = [mocks(), `${object}, ${quoted(method, style.quote)}`];
  const [context = 't'] = heading.parameters;
  const name = `${method}Mock`;
  const text = !library
    ? `${context}.mock.method(${place}, ${answer})`
    : library === 'sinon'
      ? `sinon.stub(${place}).callsFake(${answer})`
      : `${library}.spyOn(${place}).mockImplementation(${answer})`;
  const undo = { text: `${name}.${library === 'sinon' ? 'restore' : 'mockRestore'}()${style.semicolon}`, depth };
  return {
    ...draft,
    heading: library ? heading : { ...heading, parameters: [context] },
    setUp: [...setUp, { text: `${library ? `const ${name} = ` : ''}${text}${style.semicolon}`, depth }],
    later: library ? [...later, undo] : later,
  };
}

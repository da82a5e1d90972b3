// Edits to what a draft's mocks answer, and new patches where the project's own tests put them.
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { CALLEES } from '../../../../languages/python/io.ts';
import { fullNameOf, readScope } from '../../../../languages/python/scopes.ts';
import { ancestorsOf, partsOf } from '../../../../languages/syntax/reading.ts';
import { escapeRegExp } from '../../../../system/wording.ts';
import { type Draft, textOf } from '../../../amplify/draft.ts';
import type { Edit } from '../../../amplify/edits.ts';
import { piecesOf, replaced } from '../../../amplify/pieces.ts';
import { failuresFor, type OutgoingCall, type Wants } from '../../../amplify/wants.ts';
import { stringValue, type Value } from '../../../model/values.ts';

export const completionOf = (text: string): string => (text.endsWith(':') ? ' pass' : '');

export const handlersOf = (call: SyntaxNode): SyntaxNode[] =>
  ancestorsOf(call, 'try_statement').flatMap((statement) =>
    statement.childForFieldName('body')?.contains(call)
      ? partsOf(statement).filter(({ type }) => type === 'except_clause')
      : [],
  );

export interface Patching {
  /** The target's. */
  module: string;
  show(value: Value): string;
  /** Has the test file import a name from a module, or with no module as the target's file does. */
  borrow(name: string, module?: string): string;
}

export function stubEdits(draft: Draft, wants: Wants, patching: Patching): Edit[] {
  return [
    ...failingMocks(draft, wants, patching),
    ...wants.calls.flatMap((call) => newPatches(call, draft, wants, patching)),
  ];
}

/** An error of each class that the handlers among the gaps catch. */
function errorsFor(calls: OutgoingCall[], wants: Wants, { show, borrow }: Patching): string[] {
  const caught = calls.flatMap(({ handlers }) =>
    handlers.map(({ text }) => /^except\s+\(?([\w.]+)/.exec(text)?.[1] ?? 'Exception'),
  );
  return [...new Set(caught)].flatMap((name) => {
    const type = name === 'Exception' ? 'OSError' : name.replace(/^\w+/, (head) => borrow(head));
    return failuresFor(calls, wants).map((message) => `${type}(${show(stringValue(message))})`);
  });
}

function failingMocks(draft: Draft, wants: Wants, patching: Patching): Edit[] {
  const errors = errorsFor(wants.calls, wants, patching);
  return piecesOf(draft, { completionOf }).flatMap((piece) =>
    piece.root.descendantsOfType(['keyword_argument', 'assignment']).flatMap((node) => {
      const [place = ''] = node.text.split('=', 1);
      const owner = /^(.*?\b)(return_value|side_effect)\b/.exec(place)?.[1];
      if (owner === undefined) return [];
      const name = /(\w+)\W*$/.exec(owner || (/['"][\w.]+['"]/.exec(piece.root.text)?.[0] ?? ''))?.[1] ?? 'the mock';
      const link = node.type === 'assignment' ? ' = ' : '=';
      return errors.map((error) => ({
        draft: replaced(piece, node, `${owner}side_effect${link}${error}`),
        says: `when ${name} fails`,
        weight: 6,
      }));
    }),
  );
}

/** A boundary is a name that the project's tests patch too, or one of the libraries that reach outside. */
function boundaryOf({ callee, node }: OutgoingCall, wants: Wants): string | undefined {
  if (!/^[\w.]+$/.test(callee) || /^(self|cls)\./.test(callee)) return undefined;
  const scope = readScope(wants.file.root);
  const [head = ''] = callee.split('.');
  if (!scope.imports.has(head) && !scope.functions.has(head)) return undefined;
  const isPatched = new RegExp(
    `(patch|setattr)\\(\\s*['"][\\w.]*\\.(${escapeRegExp(callee)}|${head}(\\.\\w+)*)['"]`,
  ).test(wants.habits);
  const isOutside = CALLEES.some(
    ([pattern, reach]) => reach !== 'the file system' && pattern.test(fullNameOf(node, scope)),
  );
  return isOutside || (isPatched && scope.imports.has(head) && !/^(settings|time|now|datetime)$/.test(head))
    ? callee
    : undefined;
}

function newPatches(call: OutgoingCall, draft: Draft, wants: Wants, patching: Patching): Edit[] {
  const callee = boundaryOf(call, wants);
  if (!callee || textOf(draft).includes(`.${callee}`)) return [];
  const mock = `mock_${callee.replace(/.*\./, '')}`;
  const { heading, setUp, depth } = draft;
  const [first, ...rest] = heading.parameters;
  const parameter = heading.tail ? `${mock}: ${patching.borrow('Mock', 'unittest.mock')}` : mock;
  const patched = (statements: string[]): Draft => ({
    ...draft,
    // The lowest decorator gives the first argument.
    heading: {
      ...heading,
      decorators: [
        ...heading.decorators,
        `${patching.borrow('patch', 'unittest.mock')}(${patching.show(stringValue(`${patching.module}.${callee}`))})`,
      ],
      parameters: first === 'self' ? [first, parameter, ...rest] : [parameter, ...heading.parameters],
    },
    setUp: [...setUp, ...statements.map((text) => ({ text: `${mock}.${text}`, depth }))],
  });
  return [
    ...errorsFor([call], wants, patching).map((error) => ({
      draft: patched([`side_effect = ${error}`]),
      says: `when ${callee} fails`,
      weight: 7,
    })),
    ...answersOf(call, wants, patching).map(({ statement, says }) => ({
      draft: patched([statement]),
      says,
      weight: 6.5,
    })),
    { draft: patched([]), says: '', weight: 5 },
  ];
}

/** What the guards hold the call's result against. */
function answersOf(
  { variable, callee }: OutgoingCall,
  { guards }: Wants,
  { show }: Patching,
): { statement: string; says: string }[] {
  return guards.flatMap(({ node, values }) => {
    const path = variable && new RegExp(`\\b${escapeRegExp(variable)}((?:\\.\\w+)*)\\s*[=!<>]`).exec(node.text)?.[1];
    if (path === undefined || path === '') return [];
    return values.map((value) => ({
      statement: `return_value${path} = ${show(value)}`,
      says: `when ${callee} gives ${show(value)}`,
    }));
  });
}

// Edits to what a draft's mocks answer or raise, and new patches at the boundary.
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { ancestorsOf, fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import type { Change, Draft, Edit } from '../../../amplify/draft.ts';
import { piecesOf, replaced } from '../../../amplify/pieces.ts';
import { failuresFor } from '../../../amplify/wants.ts';
import { STUB_FAILURE } from '../../../model/setting.ts';
import { quoted } from '../writing/source.ts';
import { Answerer, calledPlaces, type MockAnswer, variationsOf } from './answers.ts';
import { boundariesOf, callsOf, reachOf } from './boundaries.ts';
import { type Demand, demandOn } from './demands.ts';
import {
  type Arrangement,
  arrangementOf,
  isPatched,
  patchesIn,
  withAssignment,
  withPatch,
  type Workbench,
} from './patches.ts';

/** The errors that do not take just a message. */
const ARGUMENTS: [RegExp, string][] = [
  [/KeyboardInterrupt$/, ''],
  [/SystemExit$/, '1'],
  [/CalledProcessError$/, '1, "command"'],
  [/TimeoutExpired$/, '"command", 1'],
  [/JSONDecodeError$/, '"Expecting value", "", 0'],
];

export const completionOf = (text: string): string => (text.endsWith(':') ? ' pass' : '');

export const handlersOf = (call: SyntaxNode): SyntaxNode[] =>
  ancestorsOf(call, 'try_statement').flatMap((statement) =>
    statement.childForFieldName('body')?.contains(call)
      ? partsOf(statement).filter(({ type }) => type === 'except_clause')
      : [],
  );

/** The target's function, those that it calls, and those of its file through which the draft gets to it. */
export function functionsBehind(act: string, { codebase, wants }: Workbench): SyntaxNode[] {
  const target = wants.node.childForFieldName('definition') ?? wants.node;
  const callers = codebase.own.root
    .descendantsOfType('function_definition')
    .filter((fn) => wants.aim.isNear(fn.line) && act.includes(`${fieldText(fn, 'name')}(`));
  return [...new Set([target, ...callers].flatMap((fn) => reachOf(fn, codebase.own)))];
}

/** Each mock of a draft that the code uses: its patches, and the stand-ins that it passes. */
export function mocksIn(
  test: Arrangement,
  functions: SyntaxNode[],
  { codebase }: Workbench,
): { variable: string; demand: Demand }[] {
  const standIns = test.setUp.flatMap(({ text }) => /^\w+(?= = (\w+\.)?(Magic)?Mock\(\)$)/.exec(text)?.[0] ?? []);
  return [...patchesIn(test, codebase), ...standIns.map((name) => ({ dotted: name, variable: name }))].flatMap(
    ({ dotted, variable }) => (variable ? { variable, demand: demandOn(dotted, functions, codebase) } : []),
  );
}

export const withAnswers = <Test extends Arrangement>(test: Test, answers: MockAnswer[], bench: Workbench): Test =>
  answers.reduce((edited, { place, value }) => withAssignment(edited, place, bench.requoted(value)), test);

/** With a mock at each boundary that it lacks one for, which answers as usual. */
export function withBoundaries<Test extends Arrangement>(test: Test, functions: SyntaxNode[], bench: Workbench): Test {
  const { codebase } = bench;
  const boundaries = boundariesOf(functions, codebase);
  const lastOf = (dotted: string): string => dotted.replace(/.*\./, '').replace(/^_+/, '').toLowerCase();
  return boundaries.reduce((edited, dotted) => {
    if (isPatched(dotted, patchesIn(edited, codebase))) return edited;
    const isShared = boundaries.some((other) => other !== dotted && lastOf(other) === lastOf(dotted));
    const variable = `mock_${isShared ? dotted.replaceAll('.', '_').toLowerCase() : lastOf(dotted)}`;
    const answers = new Answerer(codebase).answersTo(demandOn(dotted, functions, codebase), variable);
    return withAnswers(withPatch(edited, dotted, { variable }, bench), answers, bench);
  }, test);
}

export function stubEdits(plain: Draft, bench: Workbench): Edit[] {
  const draft = arrangementOf(plain);
  const functions = functionsBehind(draft.act.expression, bench);
  const stubbed = withBoundaries(draft, functions, bench);
  return [
    ...failingMocks(draft, bench),
    ...[...new Set([draft, stubbed])].flatMap((each) => otherAnswers(each, functions, bench)),
    ...(stubbed === draft ? [] : [{ draft: stubbed, says: '', weight: 5 }]),
  ];
}

function otherAnswers(draft: Draft & Arrangement, functions: SyntaxNode[], bench: Workbench): Edit[] {
  const { codebase } = bench;
  return mocksIn(draft, functions, bench).flatMap(({ variable, demand }) => {
    const usual = new Answerer(codebase).answersTo(demand, variable);
    const varied = variationsOf(demand).flatMap((variation) => {
      const answers = new Answerer(codebase, variation)
        .answersTo(demand, variable)
        .filter(({ place, value }) => !usual.some((each) => each.place === place && each.value === value));
      const { says, isEmptying } = variation;
      return answers.length > 0 ? { draft: withAnswers(draft, answers, bench), says, isEmptying, weight: 7 } : [];
    });
    const failing = calledPlaces(demand, variable).flatMap(({ place, calls }) => {
      const callers = calls.flatMap((call) => callsOf(call.closest('function_definition') ?? call, functions));
      const name = /(\w+)(\.return_value)*$/.exec(place)?.[1]?.replace(/^mock_/, '');
      return errorsFor([...calls, ...callers].flatMap(handlersOf), bench).map((error) => ({
        draft: withAssignment(draft, `${place}.side_effect`, error),
        ...failureOf(name, error),
        weight: 7,
      }));
    });
    return [...varied, ...failing];
  });
}

const failureOf = (name = 'the mock', error: string): Change => ({
  says: /^(KeyboardInterrupt|SystemExit)/.test(error) ? `on ${error.replace(/\(.*/, '')}` : `when ${name} fails`,
  isFailure: true,
});

/** An error of each class that the handlers catch, and with each code that they ask about. */
function errorsFor(handlers: SyntaxNode[], { codebase, wants, requoted }: Workbench): string[] {
  const errors = [...new Set(handlers)].flatMap((handler) => {
    const caught = /^except\s+\(?\s*([\w.]+)/.exec(handler.text)?.[1] ?? 'Exception';
    const type = /^(Base)?Exception$/.test(caught) ? 'OSError' : codebase.borrow(caught);
    const fixed = ARGUMENTS.find(([names]) => names.test(type));
    if (fixed) return `${type}(${fixed[1]})`;
    const codes = /\.(args\[0\]|errno)/.test(handler.text)
      ? handler
          .descendantsOfType('comparison_operator')
          .flatMap(({ text }) => text.match(/\b\w+\.[A-Z][A-Z_]+\b/g) ?? [])
      : [];
    const usual = codebase.usualCall(new RegExp(`\\b${type}\\(`), [], 2);
    const calls = wants.calls.filter((call) => call.handlers.includes(handler));
    return [
      ...codes.map((code) => `${type}(${codebase.borrow(code)}, ${quoted(STUB_FAILURE)})`),
      ...(usual
        ? [usual]
        : codes.length > 0
          ? []
          : failuresFor(calls, wants).map((text) => `${type}(${quoted(text)})`)),
    ];
  });
  return [...new Set(errors)].map(requoted);
}

/** A mock of the seed's may stand anywhere below the target, so it is tried with all that the gaps catch. */
function failingMocks(draft: Draft, bench: Workbench): Edit[] {
  const errors = errorsFor(
    bench.wants.calls.flatMap(({ handlers }) => handlers),
    bench,
  );
  return (draft.seed.madeUp ? [] : piecesOf(draft, { completionOf })).flatMap((piece) =>
    piece.root.descendantsOfType(['keyword_argument', 'assignment']).flatMap((node) => {
      const [place = ''] = node.text.split('=', 1);
      const owner = /^(.*?\b)(return_value|side_effect)\b/.exec(place)?.[1];
      if (owner === undefined) return [];
      const name = /(\w+)\W*$/.exec(owner || (/['"][\w.]+['"]/.exec(piece.root.text)?.[0] ?? ''))?.[1];
      const link = node.type === 'assignment' ? ' = ' : '=';
      return errors.map((error) => ({
        draft: replaced(piece, node, `${owner}side_effect${link}${error}`),
        ...failureOf(name, error),
        weight: 6,
      }));
    }),
  );
}

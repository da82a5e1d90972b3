// A JavaScript test as steps. An assertion leaves only what it looked at.
import {
  argumentsOf,
  isFunctionLiteral,
  parameterListOf,
  unwrap,
} from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode, TestDeclaration } from '../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import { dedented } from '../../../amplify/composing.ts';
import type { Act, Heading, Step } from '../../../amplify/draft.ts';

const ASSERTION =
  /^(expect(\.\w+)?|expectAsync|(\w+\.)?assert(\.\w+)*|(strictE|deepE|deepStrictE|e)qual|ok|match|rejects|throws|t\.(is|not\w*|true|false|truthy|falsy|like|regex|ok|same|strictSame|has|match\w*|equal|deepEqual|throws\w*|rejects|resolves|pass|fail|plan|end|snapshot|type))$/;

const textOf = (node: SyntaxNode, end?: number): string => dedented(node, ['template_string'], end);

export function dissect({ node, callback }: TestDeclaration): { heading: Heading; steps: Step[] } | undefined {
  const opener = fieldText(node, 'function') ?? '';
  const body = callback?.childForFieldName('body');
  const parameters = parameterListOf(callback).map(({ text }) => text);
  const isPlain = /^[\w.]+$|^\w+\.(skipIf|runIf)\(/.test(opener) && argumentsOf(node)[0]?.type === 'string';
  if (!callback || !body || !isPlain || /^(done|cb|next)\b/.test(parameters.at(-1) ?? '')) return undefined;
  const steps = body.type === 'statement_block' ? stepsIn(body, 0) : stepsOf(body, body, 0);
  const tail =
    callback.type === 'arrow_function' ? (callback.childForFieldName('parameter') ? 'bare' : 'arrow') : 'function';
  return { heading: { opener: opener.replace(/\.(only|skip)$/, ''), decorators: [], parameters, tail }, steps };
}

const stepsIn = (block: SyntaxNode, depth: number): Step[] =>
  partsOf(block).flatMap((statement): Step[] => {
    const [first, second] = partsOf(statement);
    const finalizer = statement.childForFieldName('finalizer');
    if (first && finalizer && !statement.childForFieldName('handler'))
      return [{ text: 'try {', depth, closer: `} ${textOf(finalizer)}` }, ...stepsIn(first, depth + 1)];
    if (first && /^(expression|return)_statement$/.test(statement.type)) return stepsOf(statement, first, depth);
    const [name, value] = ['name', 'value'].map((field) => first?.childForFieldName(field));
    const binding = name?.type === 'identifier' ? { name: name.text, isNew: true } : undefined;
    const act = statement.type.endsWith('_declaration') && value && !second ? actOf(value, binding) : undefined;
    const text = withoutExpectations(statement);
    return [
      { text, depth, ...(act && { act }), ...(statement.type.endsWith('_declaration') && { binds: name?.text ?? '' }) },
    ];
  });

function stepsOf(statement: SyntaxNode, expression: SyntaxNode, depth: number): Step[] {
  const subject = subjectOf(expression);
  if (subject === null) return [];
  if (subject) {
    const act = actOf(subject);
    const text = act ? `${act.isAwaited ? 'await ' : ''}${act.expression}` : textOf(subject);
    return [{ text, depth, isRead: true, ...(act && { act }) }];
  }
  const [left, right] = ['left', 'right'].map((field) => expression.childForFieldName(field));
  const isAssignment = expression.type === 'assignment_expression' && right;
  const binding = left?.type === 'identifier' ? { name: left.text, isNew: false } : undefined;
  const act = isAssignment ? binding && actOf(right, binding) : actOf(expression);
  return [{ text: withoutExpectations(statement).replace(/^return /, 'await '), depth, ...(act && { act }) }];
}

function actOf(written: SyntaxNode, binding?: Act['binding']): Act | undefined {
  const outer = unwrap(written);
  const isAwaited = outer.type === 'await_expression';
  const node = isAwaited ? unwrap(outer.firstNamedChild ?? outer) : outer;
  const callsNothing = node.descendantsOfType(['call_expression', 'new_expression']).length === 0;
  if (callsNothing || isFunctionLiteral(node) || /^(object|array)$/.test(node.type)) return undefined;
  return { expression: withoutExpectations(node), isAwaited, ...(binding && { binding }) };
}

/** Null for an assertion that looks at nothing, and undefined for what is no assertion. */
function subjectOf(expression: SyntaxNode): SyntaxNode | null | undefined {
  const calls = expression.descendantsOfType('call_expression');
  const start = expression.type === 'await_expression' ? expression.firstNamedChild?.startIndex : expression.startIndex;
  const assertion = calls.findLast(
    (call) => call.startIndex === start && ASSERTION.test(fieldText(call, 'function') ?? ''),
  );
  if (!assertion) {
    const should = expression
      .descendantsOfType('member_expression')
      .find((member) => fieldText(member, 'property') === 'should');
    return should?.childForFieldName('object') ?? undefined;
  }
  const [subject] = argumentsOf(assertion);
  if (!subject || /\.(plan|assertions|pass|fail|end)$/.test(fieldText(assertion, 'function') ?? '')) return null;
  const body = isFunctionLiteral(subject) ? subject.childForFieldName('body') : subject;
  return body?.type === 'statement_block' ? (partsOf(body).at(-1)?.firstNamedChild ?? null) : body;
}

/** supertest's assertions are links in the request's chain. */
function withoutExpectations(node: SyntaxNode): string {
  const links = node
    .descendantsOfType('call_expression')
    .filter((call) => fieldText(call.childForFieldName('function'), 'property') === 'expect');
  const request = links.at(-1)?.childForFieldName('function')?.childForFieldName('object');
  return request ? textOf(node, request.endIndex) + (node.text.endsWith(';') ? ';' : '') : textOf(node);
}

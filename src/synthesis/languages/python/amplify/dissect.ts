// A Python test as steps. An assertion leaves only what it looked at, and a table only its first row.
import type { SyntaxNode, TestDeclaration } from '../../../../languages/parse.ts';
import { fieldText, isDocstring, partsOf } from '../../../../languages/syntax/reading.ts';
import { dedented } from '../../../amplify/composing.ts';
import type { Act, Heading, Step } from '../../../amplify/draft.ts';
import { notation } from '../reading/notation.ts';

const EXPECTS =
  /^with (\w+\.)?(raises|warns|assertRaises\w*|assertWarns\w*|assertLogs|assertNumQueries|assertTemplate\w+)\(/;
const MARKS = /^[\w.]*\b(parametrize|xfail)\b/;

const textOf = (node: SyntaxNode, end?: number): string => dedented(node, ['string'], end);

export function dissect({ node, callback }: TestDeclaration): { heading: Heading; steps: Step[] } | undefined {
  const body = callback?.childForFieldName('body');
  if (!callback || !body) return undefined;
  const decorators = partsOf(node).flatMap((part) =>
    part.type === 'decorator' && part.firstNamedChild ? textOf(part.firstNamedChild) : [],
  );
  const [row = []] = notation.rowsOf?.(callback) ?? [];
  const tables = decorators.filter((text) => /\b(parametrize|parameterized|given)\b/.test(text));
  if (tables.length > (row.length > 0 ? 1 : 0) || tables.some((text) => text.includes('indirect'))) return undefined;
  const cells = row.map(([name, cell]) => ({ text: `${name} = ${textOf(cell)}`, depth: 0, binds: name }));
  const heading = {
    opener: callback.text.startsWith('async') ? 'async def' : 'def',
    decorators: decorators.filter((text) => !MARKS.test(text)),
    parameters: partsOf(callback.childForFieldName('parameters'))
      .map(({ text }) => text)
      .filter((text) => !row.some(([name]) => name === /^\w+/.exec(text)?.[0])),
    tail: callback.childForFieldName('return_type') ? ' -> None' : '',
  };
  return { heading, steps: [...cells, ...stepsIn(body, 0)] };
}

const stepsIn = (block: SyntaxNode, depth: number): Step[] =>
  partsOf(block).flatMap((statement): Step[] => {
    if (isDocstring(statement)) return [];
    const body = statement.childForFieldName('body');
    const last = statement.lastNamedChild;
    if (statement.type === 'with_statement' && body) return blockOf(statement, body, depth);
    if (
      statement.type === 'try_statement' &&
      body &&
      last?.type === 'finally_clause' &&
      partsOf(statement).length === 2
    )
      return [{ text: 'try:', depth, closer: textOf(last) }, ...stepsIn(body, depth + 1)];
    const subject = subjectOf(statement);
    if (subject === undefined) return [stepOf(statement, depth)];
    const act = subject && actOf(subject);
    return subject ? [{ text: textOf(subject), depth, isRead: true, ...(act && { act }) }] : [];
  });

function blockOf(statement: SyntaxNode, body: SyntaxNode, depth: number): Step[] {
  const text = textOf(statement, statement.children.find(({ type }) => type === ':')?.endIndex);
  if (text.startsWith('with self.subTest(')) return stepsIn(body, depth);
  if (!EXPECTS.test(text)) return [{ text, depth, closer: '' }, ...stepsIn(body, depth + 1)];
  const steps = stepsIn(body, depth);
  return steps.map((step) =>
    step === steps.at(-1) && step.act ? { ...step, text: step.act.expression, isRead: true } : step,
  );
}

function stepOf(statement: SyntaxNode, depth: number): Step {
  const expression = statement.type === 'expression_statement' ? statement.firstNamedChild : null;
  const [left, right] = ['left', 'right'].map((field) => expression?.childForFieldName(field));
  const binding = left?.type === 'identifier' ? { name: left.text, isNew: true } : undefined;
  const isAssignment = expression?.type.endsWith('assignment');
  const act = isAssignment
    ? right && left?.type !== 'attribute' && actOf(right, binding)
    : expression && actOf(expression);
  return { text: textOf(statement), depth, ...(act && { act }), ...(binding && { binds: binding.name }) };
}

function actOf(written: SyntaxNode, binding?: Act['binding']): Act | undefined {
  const isAwaited = written.type === 'await';
  const node = (isAwaited && written.firstNamedChild) || written;
  if (node.descendantsOfType('call').length === 0 || /^(dictionary|list|lambda|string)$/.test(node.type))
    return undefined;
  return { expression: textOf(node), isAwaited, ...(binding && { binding }) };
}

/** Null for an assertion that looks at nothing but a mock, and undefined for what is no assertion. */
function subjectOf(statement: SyntaxNode): SyntaxNode | null | undefined {
  const first = statement.firstNamedChild;
  if (statement.type === 'assert_statement' && first) {
    if (first.type === 'not_operator') return first.firstNamedChild;
    if (first.type !== 'comparison_operator') return first;
    return first.children.some(({ type }) => /^(not )?in$/.test(type)) ? first.lastNamedChild : first.firstNamedChild;
  }
  const callee =
    statement.type === 'expression_statement' && first?.type === 'call' ? (fieldText(first, 'function') ?? '') : '';
  if (/\.assert_\w+$|^self\.(fail|assertRaises\w*)$/.test(callee)) return null;
  if (!/^(self\.)?assert/.test(callee)) return undefined;
  const args = partsOf(first?.childForFieldName('arguments'));
  return (/assert(Not)?In$/.test(callee) ? args[1] : args[0]) ?? null;
}

// The shapes in which ScalaTest, MUnit, specs2, uTest, ZIO Test and JUnit declare a test or a group of them.
import type { SkipMarker } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, lastNameIn, partsOf } from '../syntax/reading.ts';

export interface Clause {
  /** `either` is a suite if it holds tests, and otherwise a test. */
  kind: 'test' | 'suite' | 'either';
  name: string;
  node: SyntaxNode;
  body?: SyntaxNode;
  skips: SkipMarker[];
}

export interface Block extends Clause {
  /** Outermost first. */
  around: Block[];
  holdsTests?: boolean;
}

export const CLAUSE_TYPES = [
  'call_expression',
  'infix_expression',
  'function_definition',
  'class_definition',
  'object_definition',
  'trait_definition',
];

const TEST_CALL = /^(it|they|ignore|[sS]cenario|property|register(Ignored)?Test|testM|pureTest|loggedTest)$/;
const SUITE_CALL = /^(describe|[fF]eature|suite|suiteAll)$/;
const VERB = /^(should|must|can|when|which|that|-)$/;
const TEST_WORD = /^(in|ignore|is|>>)$/;
const MAX_CHAIN = 8;

export function readClause(node: SyntaxNode): Clause | undefined {
  if (node.type === 'call_expression') return readCall(node);
  return node.type === 'infix_expression' ? readSentence(node) : readDefinition(node);
}

const always = (node: SyntaxNode): SkipMarker => ({ node, conditional: false });
const isString = (node: SyntaxNode | null | undefined): boolean => /^(interpolated_)?string/.test(node?.type ?? '');
const unquoted = ({ text }: SyntaxNode): string => /^\w*("""|")([^]*?)(?<!\\)\1/.exec(text)?.[2] ?? text;

/** `test("name") {…}` */
function readCall(node: SyntaxNode): Clause | undefined {
  const head = node.childForFieldName('function');
  const callee = head?.type === 'call_expression' ? head.childForFieldName('function') : null;
  const word = lastNameIn(callee) ?? '';
  const kind = word === 'test' ? 'either' : TEST_CALL.test(word) ? 'test' : SUITE_CALL.test(word) && 'suite';
  const title = kind && partsOf(head?.childForFieldName('arguments'))[0];
  if (!callee || !kind || !title) return undefined;
  const isIgnored =
    /ignore/i.test(word) || /\.(ignore|pending)\b|\.tag\(Ignore\)/.test(title.text.replace(/"[^]*"/, ''));
  const body = node.childForFieldName('arguments') ?? undefined;
  return {
    kind,
    name: unquoted(title),
    node,
    body,
    skips: [...(isIgnored ? [always(callee)] : []), ...aspectsOf(node)],
  };
}

/** ZIO's `test(…) {…} @@ ignore` */
function aspectsOf(call: SyntaxNode): SkipMarker[] {
  const skips: SkipMarker[] = [];
  for (let node = call.parent; node?.type === 'infix_expression'; node = node.parent) {
    const aspect = fieldText(node, 'operator') === '@@' ? node.childForFieldName('right') : null;
    if (!aspect) break;
    const name = /^(?:TestAspect\.)?(ignore|if(Env|Prop)\w*|\w+Only)\b/.exec(aspect.text)?.[1];
    if (name) skips.push({ node: aspect, conditional: name !== 'ignore' });
  }
  return skips;
}

/** `"A cart" should "be empty" in {…}`, and `"A cart" when {…}` around other sentences. */
function readSentence(node: SyntaxNode): Clause | undefined {
  const operator = node.childForFieldName('operator');
  const word = operator?.text ?? '';
  if (!operator || !(VERB.test(word) || TEST_WORD.test(word))) return undefined;
  // In `"a" in:` the colon is a part of this field too.
  const body = node.childrenForFieldName('right').at(-1);
  const words = wordsOf(node.childForFieldName('left'));
  const title = words.findLast(isString) ?? uTestTitle(words[0]);
  if (VERB.test(word)) {
    const kind = title && !isString(words[0]) ? 'either' : 'suite';
    return title && /block$/.test(body?.type ?? '')
      ? { kind, name: unquoted(title), node, body, skips: [] }
      : undefined;
  }
  const named = title ?? (words.length > 1 || body?.type === 'block' ? words.at(-1) : undefined);
  if (!named || (!title && word === '>>') || (word === 'is' && !body?.text.includes('pending'))) return undefined;
  const skips = [operator, ...words].filter(({ text }) => text === 'ignore').map(always);
  // The grammar reads `"a" in supervised:` as a call of the whole sentence.
  const call =
    node.parent?.type === 'call_expression' && node.parent.firstNamedChild === node ? node.parent : undefined;
  const place = call ? { node: call, body: call.childForFieldName('arguments') ?? body } : { node, body };
  return { kind: word === '>>' ? 'either' : 'test', name: unquoted(named), ...place, skips };
}

/** The subject and the texts of a sentence, without its tags. */
function wordsOf(sentence: SyntaxNode | null): SyntaxNode[] {
  const words: SyntaxNode[] = [];
  let node = sentence;
  for (let step = 0; node && step < MAX_CHAIN; step++) {
    const word = node.type === 'infix_expression' ? (fieldText(node, 'operator') ?? '') : '';
    if (!VERB.test(word) && word !== 'taggedAs') return [node, ...words];
    const text = node.childForFieldName('right');
    if (text && word !== 'taggedAs') words.unshift(text);
    node = node.childForFieldName('left');
  }
  return [];
}

function uTestTitle(subject: SyntaxNode | undefined): SyntaxNode | undefined {
  if (subject?.type !== 'call_expression') return undefined;
  const callee = subject.childForFieldName('function');
  if (callee?.text === 'test') return partsOf(subject.childForFieldName('arguments'))[0];
  return callee?.text.endsWith('".taggedAs') ? callee : undefined;
}

/** A class, or a method with JUnit's `@Test`. */
function readDefinition(node: SyntaxNode): Clause | undefined {
  const annotations = node.namedChildren.filter((child) => child.type === 'annotation');
  const named = (pattern: RegExp): SyntaxNode[] =>
    annotations.filter((annotation) => pattern.test(lastNameIn(annotation.childForFieldName('name')) ?? ''));
  const isMethod = node.type === 'function_definition';
  if (isMethod && named(/^(Parameterized|Repeated)?Test$/).length === 0) return undefined;
  const skips = [
    ...named(/^(Ignore|IgnoreSuite|Disabled)$/).map(always),
    ...named(/^(Dis|En)abled\w/).map((annotation) => ({ node: annotation, conditional: true })),
  ];
  const body = node.childForFieldName('body') ?? undefined;
  return { kind: isMethod ? 'test' : 'suite', name: declaredName(node) ?? '', node, body, skips };
}

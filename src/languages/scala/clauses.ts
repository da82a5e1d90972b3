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

export interface SpecBlock extends Clause {
  /** Outermost first. */
  around: SpecBlock[];
  holdsTests?: boolean;
}

/** An infix expression, taken apart. */
interface Sentence {
  node: SyntaxNode;
  operator: SyntaxNode;
  body: SyntaxNode | undefined;
  /** What stands before the operator. */
  words: SyntaxNode[];
  title: SyntaxNode | undefined;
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
  const kind = kindOfCall(lastNameIn(callee) ?? '');
  const title = kind && partsOf(head?.childForFieldName('arguments'))[0];
  if (!callee || !kind || !title) return undefined;
  const body = node.childForFieldName('arguments') ?? undefined;
  return { kind, name: unquoted(title), node, body, skips: [...ignoredBy(callee, title), ...aspectsOf(node)] };
}

function kindOfCall(word: string): Clause['kind'] | undefined {
  if (word === 'test') return 'either';
  if (TEST_CALL.test(word)) return 'test';
  return SUITE_CALL.test(word) ? 'suite' : undefined;
}

/** ScalaTest's `ignore("name")`, or MUnit's `test("name".ignore)`. */
function ignoredBy(callee: SyntaxNode, title: SyntaxNode): SkipMarker[] {
  const isTagged = /\.(ignore|pending)\b|\.tag\(Ignore\)/.test(title.text.replace(/"[^]*"/, ''));
  return isTagged || /ignore/i.test(lastNameIn(callee) ?? '') ? [always(callee)] : [];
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
  if (!operator || !(VERB.test(operator.text) || TEST_WORD.test(operator.text))) return undefined;
  // In `"a" in:` the colon is a part of this field too.
  const body = node.childrenForFieldName('right').at(-1);
  const words = wordsOf(node.childForFieldName('left'));
  const sentence = { node, operator, body, words, title: words.findLast(isString) ?? uTestTitle(words[0]) };
  return VERB.test(operator.text) ? groupOf(sentence) : testOf(sentence);
}

function groupOf({ node, body, words, title }: Sentence): Clause | undefined {
  if (!title || !body?.type.endsWith('block')) return undefined;
  return { kind: isString(words[0]) ? 'suite' : 'either', name: unquoted(title), node, body, skips: [] };
}

function testOf(sentence: Sentence): Clause | undefined {
  const { node, operator, body, words } = sentence;
  const title = sentence.title ?? computedTitle(sentence);
  if (!title || (operator.text === 'is' && !body?.text.includes('pending'))) return undefined;
  const skips = [operator, ...words].filter(({ text }) => text === 'ignore').map(always);
  // The grammar reads `"a" in supervised:` as a call of the whole sentence.
  const call =
    node.parent?.type === 'call_expression' && node.parent.firstNamedChild === node ? node.parent : undefined;
  const place = call ? { node: call, body: call.childForFieldName('arguments') ?? body } : { node, body };
  return { kind: operator.text === '>>' ? 'either' : 'test', name: unquoted(title), ...place, skips };
}

/** As in `it should name in {…}`. Without a string before it, `>>` is an ordinary operator. */
function computedTitle({ operator, body, words }: Sentence): SyntaxNode | undefined {
  return operator.text !== '>>' && (words.length > 1 || body?.type === 'block') ? words.at(-1) : undefined;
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

// A macro's body is only tokens to the grammar, so these tests are found by the shape of their tokens.
import { declareTest, type EnclosingSuite, type TestDeclaration } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { fieldText, lastNameIn } from '../syntax/reading.ts';
import { marksTest, skipMarkers } from './attributes.ts';

/** A file's `macro_rules!`, each with the attributes of the test that it writes, if it writes one. */
export type TestMacros = Map<string, { text: string; attributes: SyntaxNode[] | undefined }>;

interface WrittenTest {
  name: SyntaxNode;
  attributes: SyntaxNode[];
  body: SyntaxNode | undefined;
}

/** Each `#[test] fn name … {…}` among the tokens. */
function testsWrittenIn(macro: SyntaxNode): WrittenTest[] {
  if (!macro.text.includes('test')) return [];
  const trees = macro.descendantsOfType(['token_tree', 'token_repetition']);
  const tests = trees.flatMap((tree) => (/\bfn\b/.test(tree.text) ? testsAmong(tree.children) : []));
  return tests.sort((a, b) => a.name.startIndex - b.name.startIndex);
}

function testsAmong(tokens: SyntaxNode[]): WrittenTest[] {
  const tests: WrittenTest[] = [];
  let attributes: SyntaxNode[] = [];
  let name: SyntaxNode | undefined;
  tokens.forEach((token, index) => {
    const opener = token.type === 'token_tree' ? token.tree.text[token.startIndex] : undefined;
    if (opener === '[' && tokens[index - 1]?.text === '#') attributes.push(token);
    else if (token.type === 'fn') name ??= tokens[index + 1];
    else if (opener === '{') {
      if (name && attributes.some(marksTest)) tests.push({ name, attributes, body: token });
      [attributes, name] = [[], undefined];
    }
  });
  return tests;
}

export function readMacroDefinition(definition: SyntaxNode, macros: TestMacros): void {
  const attributes = testsWrittenIn(definition)[0]?.attributes ?? calledTestMacro(definition, macros);
  macros.set(fieldText(definition, 'name') ?? '', { text: definition.text, attributes });
}

function calledTestMacro({ text }: SyntaxNode, macros: TestMacros): SyntaxNode[] | undefined {
  return [...text.matchAll(/\b(\w+)!/g)].map(([, name = '']) => macros.get(name)?.attributes).find(Boolean);
}

/**
 * The tests inside `proptest! {…}` and the like, or the one that a call such as `check!(name, …)` stands for.
 * A macro from another file is taken for a test by its name.
 */
export function testsOfInvocation(
  invocation: SyntaxNode,
  suites: EnclosingSuite[],
  macros: TestMacros,
): TestDeclaration[] {
  const written = testsWrittenIn(invocation);
  if (written.length > 0) {
    return written.map(({ name, attributes, body }) =>
      declareTest({ name: name.text, suites, node: body ?? name, callback: body, skips: skipMarkers(attributes) }),
    );
  }
  const macro = lastNameIn(invocation.childForFieldName('macro')) ?? '';
  const tokens = invocation.lastNamedChild;
  const name = nameAmong(tokens?.text.slice(1, 500) ?? '', macros.get(macro)?.text ?? '');
  const isNamedSo = /^[a-z]/.test(name ?? '') && /^test_|test$/.test(macro) && !macros.has(macro);
  const attributes = isNamedSo ? [] : macros.get(macro)?.attributes;
  if (!attributes || !tokens) return [];
  const handed = tokens.children.filter((_, index, all) => all[index - 1]?.text === '#');
  const skips = skipMarkers([...attributes, ...handed]);
  return [declareTest({ name: name ?? macro, suites, node: invocation, callback: undefined, skips })];
}

/** The first argument, unless it is a word that chooses one of the macro's rules, as in `check!(not, name, …)`. */
function nameAmong(args: string, definition: string): string | undefined {
  const [, first, second] = /^\s*(?:(?:#\[.*\]|\/\/.*\n)\s*)*(\w+)\s*[,:=)]\s*(\w+)?/.exec(args) ?? [];
  return definition.includes(`(${first}, $`) ? second : first;
}

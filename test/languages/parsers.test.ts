// Holds WebAssembly to the native parser. HEAL_CORPUS names folders whose files are compared too, and HEAL_SEED other damage.
import fs from 'node:fs';
import path from 'node:path';
import { expect, test, vi } from 'vitest';
import { grammarFrom } from '../../src/languages/syntax/grammar.ts';
import { nativeEngine } from '../../src/languages/syntax/native.ts';
import { randomSource } from '../support/random.ts';
import { PROJECT_ROOT } from '../support/sandbox.ts';
import { sample } from './samples.ts';

const own = (file) => fs.readFileSync(path.join(PROJECT_ROOT, file), 'utf8');

const JAVA = `package a;
import java.util.*;
@Service public class Cart<T extends Item> implements Iterable<T> {
  record Line(int count, String name) {}
  int total(List<T> items) throws Failure {
    for (var item : items) if (item instanceof Gift gift && gift.free()) continue; else sum += item.price() * 2;
    try (var in = open("""\n a""")) { return switch (sum) { case 1, 2 -> 0; default -> items.stream().map(x -> x).size(); }; }
  }
}
`;
const JSX = 'const page = <A b="c" {...d}>é {e ? <f.G /> : `${h}`} &amp;</A>\n';

const GRAMMARS = [
  { name: 'javascript', files: /\.[cm]?jsx?$/, text: JSX + own('rolldown.config.mjs') },
  { name: 'typescript', member: 'typescript', files: /\.[cm]?ts$/, text: own('src/languages/syntax/node.ts') },
  { name: 'typescript', member: 'tsx', files: /\.tsx$/, text: JSX + own('src/languages/syntax/mending.ts') },
  { name: 'python', files: /\.py$/, text: sample('python') },
  { name: 'go', files: /\.go$/, text: sample('go') },
  { name: 'rust', files: /\.rs$/, text: sample('rust') },
  { name: 'scala', files: /\.scala$/, text: sample('scala') },
  { name: 'java', files: /\.java$/, text: JAVA },
];

/** Brackets and quotes, then what the C library or UTF-16 might see in two ways. */
const NOISE = [
  ...'(){}[]<>"\'`\\\n\t ;:@#/*',
  '\r\n',
  '\0',
  ...'é日😀𝒳\u0085\u00a0\u2003\u2028\u3000\ufeff',
  '\ud83d',
  '\ude00',
];
const FIELDS = ['name', 'body', 'argument', 'no_such_field'];
const TYPES = ['identifier', 'ERROR', 'comment', 'if', 'string', 'block', 'no_such_type'];

/** All that can be asked of each node, a line for each. */
function describeTree(root) {
  const at = (node) => node && `${node.type}@${node.startIndex}`;
  const lines = [String(root), root.descendantsOfType(TYPES).map(at).join()];
  lines.push(
    root
      .descendantsOfType(TYPES, root.children[root.children.length >> 1])
      .map(at)
      .join(),
  );
  const pending = [root];
  for (let node; (node = pending.pop());) {
    const { children, startIndex, endIndex, startPosition: start, endPosition: end } = node;
    const facts = [node.isNamed, node.hasError, endIndex, start.row, start.column, end.row, end.column];
    const fields = children.slice(0, 20).map((_, index) => node.fieldNameForChild(index));
    const relatives = [node.firstChild, node.firstNamedChild, node.lastNamedChild, ...node.namedChildren];
    for (const field of new Set([...(children.length > 0 ? FIELDS : []), ...fields.filter(Boolean)])) {
      relatives.push(node.childForFieldName(field), ...node.childrenForFieldName(field));
    }
    relatives.push(root.namedDescendantForIndex(startIndex), root.namedDescendantForIndex(startIndex, endIndex));
    lines.push([at(node), facts, fields, relatives.map(at)].join(' '));
    for (const child of children) pending.push(child);
  }
  return lines;
}

/** A function that gives the first line in which the two parsers' trees differ. */
function comparer({ name, member }, skip) {
  if (!nativeEngine(`tree-sitter-${name}`, member)) skip('The native parser does not load on this machine.');
  const [native, wasm] = ['', 'wasm'].map((choice) => {
    vi.stubEnv('HEAL_PARSER', choice);
    const grammar = grammarFrom(`tree-sitter-${name}`, member);
    expect('address' in grammar('').tree.raw).toBe(choice === 'wasm');
    vi.unstubAllEnvs();
    return grammar;
  });
  return (text) => {
    const [expected, actual] = [describeTree(native(text)), describeTree(wasm(text))];
    const line = expected.findIndex((each, index) => each !== actual[index]);
    return line < 0 ? undefined : { native: expected[line], wasm: actual[line] };
  };
}

function damaged(text, { below, pick }) {
  const from = below(text.length);
  let rest = text.slice(from, from + 600);
  for (let edits = 1 + below(6); edits > 0; edits--) {
    const at = below(rest.length + 1);
    rest = rest.slice(0, at) + pick(NOISE) + rest.slice(at + below(8));
  }
  return rest;
}

test.for(GRAMMARS)('both parsers give one tree for $files, whole or damaged', (grammar, { skip }) => {
  const differenceIn = comparer(grammar, skip);
  expect(differenceIn(grammar.text)).toBeUndefined();
  const random = randomSource(Number(process.env.HEAL_SEED ?? 1));
  for (let turn = 0; turn < (process.env.HEAL_SEED ? 1500 : 30); turn++) {
    const text = damaged(grammar.text, random);
    expect(differenceIn(text), JSON.stringify(text)).toBeUndefined();
  }
});

test('a surrogate pair is one letter wherever WebAssembly ends a chunk of the text', ({ skip }) => {
  const differenceIn = comparer({ name: 'python' }, skip);
  for (const lead of ['', 'a']) expect(differenceIn(`${lead}${'𝒳'.repeat(6000)} = 1\n`)).toBeUndefined();
});

const CORPUS = (process.env.HEAL_CORPUS?.split(path.delimiter) ?? []).flatMap((folder) =>
  fs
    .readdirSync(folder, { recursive: true, withFileTypes: true })
    .flatMap((entry) => (entry.isFile() ? [path.join(entry.parentPath, entry.name)] : [])),
);

test.for(CORPUS.length > 0 ? GRAMMARS : [])(
  'both parsers give one tree for each $files of the corpus',
  { timeout: 0 },
  async (grammar, { skip }) => {
    const differenceIn = comparer(grammar, skip);
    const differing = [];
    for (const file of CORPUS.filter((each) => grammar.files.test(each))) {
      if (differenceIn(fs.readFileSync(file, 'utf8'))) differing.push(file);
      await new Promise(setImmediate);
    }
    expect(differing).toEqual([]);
  },
);

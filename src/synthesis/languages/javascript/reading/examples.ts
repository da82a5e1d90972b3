// Calls with literal arguments that the project already holds: in docs, in tests and in callers.
import { argumentsOf, unwrap } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import type { Case } from '../../../model/cases.ts';
import type { Example } from '../../../model/subject.ts';
import type { Callee, Value } from '../../../model/values.ts';
import { literalOf } from './literals.ts';
import type { Sources } from './sources.ts';

export interface Names {
  /** The entry that a dotted name such as `stats.mean` stands for. */
  entry(name: string): Callee | undefined;
  method(name: string): Callee | undefined;
  typeMadeBy(callee: Callee): string;
}

/** Some calls, and the index of the one whose result is meant. */
interface Scene {
  calls: Case;
  at: number;
}

const MAX_CALLS = 6;
const MAX_PER_FILE = 150;
const RESULT_WORDS = /^(?:=+>|-+>|→|=|(?:returns?|results?|outputs?|gives|yields)\b:?)\s*/i;

export class ExampleReader {
  private readonly sources: Sources;
  private readonly names: Names;
  private values = new Map<string, Value | Scene | undefined>();

  constructor(sources: Sources, names: Names) {
    this.sources = sources;
    this.names = names;
  }

  inCode(file: string, from: 'test' | 'caller'): Example[] {
    const root = this.sources.treeOf(file);
    return root
      ? this.walk(root)
          .slice(0, MAX_PER_FILE)
          .map(({ calls, node }) => ({ from, calls, file, line: node.line }))
      : [];
  }

  /** `@example` sections and fenced code in a source file's comments, or the fenced code of a Markdown file. */
  inDocs(file: string): Example[] {
    const isMarkdown = /\.md$/i.test(file);
    const comments = this.sources.treeOf(file)?.descendantsOfType('comment') ?? [];
    const texts = isMarkdown
      ? [{ text: this.sources.read(file) ?? '', line: 1 }]
      : comments.map(({ text, line }) => ({ text: text.replace(/\*\/$/, '').replace(/^[ \t]*\* ?/gm, ''), line }));
    const blocks =
      /```(?:[jt]sx?|javascript|typescript)?[ \t]*\r?\n([^]*?)```|```[^]*?```|@example\b(?![^@]*```)([^]*?)(?=\n\s*@\w|$)/g;
    return texts.flatMap(({ text, line }) =>
      [...text.matchAll(blocks)].flatMap((match) => {
        const code = match[1] ?? match[2];
        const first = line + text.slice(0, match.index).split('\n').length - (match[1] === undefined ? 1 : 0);
        return code ? this.inSnippet(code.replace(/<caption>.*<\/caption>/, ''), file, first) : [];
      }),
    );
  }

  private inSnippet(code: string, file: string, firstLine: number): Example[] {
    const root = this.sources.parse(code);
    if (!root) return [];
    const stated = new Map<SyntaxNode, Value>();
    const found = this.walk(root);
    for (const statement of partsOf(root)) {
      const whole = expressionOf(statement);
      const expected = statement.hasError ? undefined : this.resultAfter(statement);
      if (whole && expected) stated.set(whole, expected);
      else if (hasUnknownEffect(statement, found)) break;
    }
    return found.map(({ calls, node }) => {
      const expected = stated.get(node);
      return { from: 'doc', calls, file, line: firstLine + node.line - 1, ...(expected && { expected }) };
    });
  }

  private resultAfter(statement: SyntaxNode): Value | undefined {
    const inside = statement.lastNamedChild?.type === 'comment' ? statement.lastNamedChild : undefined;
    const comment = inside ?? statement.nextSibling;
    if (comment?.type !== 'comment' || comment.line > statement.endLine + 1) return undefined;
    const words = comment.text.replace(/^\/[/*]\s*|\s*\*\/$/g, '').replace(RESULT_WORDS, '');
    const root = this.sources.parse(`(${words.replace(/;\s*$/, '')}\n)`);
    const written = root?.hasError ? undefined : partsOf(partsOf(root)[0])[0];
    const value = literalOf(written);
    // The digits that were written say how closely the number is meant.
    return value?.kind === 'number' && /^-?\d+\.\d+$/.test(words)
      ? { ...value, text: words }
      : value?.kind === 'code'
        ? undefined
        : value;
  }

  /** In source order, so that each variable has the value that it was last given. */
  private walk(root: SyntaxNode): { calls: Case; node: SyntaxNode }[] {
    this.values = new Map();
    const found: { calls: Case; node: SyntaxNode }[] = [];
    const results = new Map<SyntaxNode, Scene | undefined>();
    const nodes = root.descendantsOfType([
      'variable_declarator',
      'assignment_expression',
      'call_expression',
      'new_expression',
    ]);
    for (const node of nodes.sort((one, other) => one.endIndex - other.endIndex || other.startIndex - one.startIndex)) {
      const name = fieldText(node, 'name') ?? fieldText(node, 'left');
      const value = node.childForFieldName('value') ?? node.childForFieldName('right');
      if (name !== undefined) {
        this.values.set(
          name.split(/[.[]/)[0] as string,
          value && /^[\w$]+$/.test(name) ? (results.get(awaited(value)) ?? this.literal(value, results)) : undefined,
        );
        continue;
      }
      const scene = this.sceneOf(node, results);
      results.set(node, scene);
      if (scene) found.push({ calls: scene.calls, node });
    }
    return found;
  }

  private sceneOf(call: SyntaxNode, results: Map<SyntaxNode, Scene | undefined>): Scene | undefined {
    const callee = call.childForFieldName('function') ?? call.childForFieldName('constructor');
    const object = callee?.childForFieldName('object');
    const written = argumentsOf(call).map((arg) => this.literal(arg, results));
    const args = written.every((arg) => arg !== undefined) ? written : undefined;
    const holder = object && (results.get(awaited(object)) ?? this.values.get(object.text));
    if (holder) return this.continued(holder, callee as SyntaxNode, args);
    const entry = callee && this.names.entry(callee.text);
    return entry && args ? { calls: [{ callee: entry, args }], at: 0 } : undefined;
  }

  /** A variable stands for its object with all the calls made on it so far, or for nothing once one is unknown. */
  private continued(holder: Value | Scene, member: SyntaxNode, args: Value[] | undefined): Scene | undefined {
    const object = member.childForFieldName('object') as SyntaxNode;
    const method = this.names.method(fieldText(member, 'property') ?? '');
    const isKnown = 'calls' in holder && method && args && holder.calls.length < MAX_CALLS;
    const scene = isKnown
      ? { ...holder, calls: [...holder.calls, { callee: method, on: holder.at, args }] }
      : undefined;
    if (object.type === 'identifier') this.values.set(object.text, scene);
    return scene && { ...scene, at: scene.calls.length - 1 };
  }

  private literal(node: SyntaxNode, results: Map<SyntaxNode, Scene | undefined>): Value | undefined {
    return literalOf(node, (part) => {
      const known = results.get(part) ?? this.values.get(part.text);
      if (!known || !('calls' in known)) return known;
      const [call] = known.calls;
      return call && known.calls.length === 1
        ? { kind: 'made', call, type: this.names.typeMadeBy(call.callee) }
        : undefined;
    });
  }
}

/** A statement that states no result is there for its effect, which only a call on a variable carries forward. */
function hasUnknownEffect(statement: SyntaxNode, found: { calls: Case; node: SyntaxNode }[]): boolean {
  const whole = expressionOf(statement);
  const isFollowed = found.some(({ node, calls }) => node === whole && calls.length > 1);
  return statement.type === 'expression_statement' && !isFollowed && statement.nextSibling?.type !== 'comment';
}

function awaited(written: SyntaxNode): SyntaxNode {
  const node = unwrap(written);
  return node.type === 'await_expression' && node.firstNamedChild ? unwrap(node.firstNamedChild) : node;
}

/** What a statement shows: its expression, the value that it declares, or what it logs. */
function expressionOf(statement: SyntaxNode): SyntaxNode | undefined {
  const [first] = partsOf(statement);
  const node = first && awaited(first.childForFieldName('value') ?? first);
  const [logged] = node && fieldText(node, 'function') === 'console.log' ? argumentsOf(node) : [];
  return logged ? awaited(logged) : node;
}

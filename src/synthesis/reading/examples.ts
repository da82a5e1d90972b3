// Calls with literal arguments that the project already holds: in docs, in tests and in callers.
import type { Brief } from '../../generators/brief.ts';
import type { ParsedFile, SyntaxNode } from '../../languages/parse.ts';
import { partsOf } from '../../languages/syntax/reading.ts';
import { lastCall } from '../model/cases.ts';
import type { Example, Subject } from '../model/subject.ts';
import { type Field, keyOf, type Value } from '../model/values.ts';
import { literalIn, samplesIn } from './literals.ts';
import { argumentsIn, type Notation, takenApart, unwrapped } from './notation.ts';
import { type Callees, type Scene, Script } from './script.ts';

/** Some code in the docs. */
export interface Snippet {
  code: string;
  file: string;
  line: number;
  /** What a statement is said to give, where a comment after it does not say. */
  resultOf?(statement: SyntaxNode, scene: Scene): Promise<Value | undefined>;
}

/** Where a file's examples are looked for. The parsers give undefined for what they cannot read. */
export interface ExampleSources {
  snippets: Snippet[];
  tests: string[];
  brief: Brief;
  treeOf(file: string): SyntaxNode | undefined;
  parse(code: string): SyntaxNode | undefined;
}

const MAX_FILES_READ = 12;
/** A file gives no more, except of callees that have had few. */
const MAX_PER_FILE = 150;
const FEW = 25;
const RESULT_WORDS = /^(?:=+>|-+>|→|=|(?:returns?|results?|outputs?|gives|yields)\b:?)\s*/i;

export const someFiles = (files: string[]): string[] => [...new Set(files)].slice(0, MAX_FILES_READ);

/** In the language of the file. Undefined past the parser's limits. */
export function parsed({ syntax }: ParsedFile, text: string, extension = ''): SyntaxNode | undefined {
  try {
    return syntax.parse(text, extension);
  } catch {
    return undefined;
  }
}

export async function readExamples(
  notation: Notation,
  callees: Callees,
  sources: ExampleSources,
): Promise<Pick<Subject, 'examples' | 'samples'>> {
  const { brief, snippets, tests, treeOf } = sources;
  const callers = someFiles([brief.target, ...brief.callers].map(({ file }) => file)).filter(
    (file) => !tests.includes(file),
  );
  const examples: Example[] = [];
  for (const snippet of snippets) examples.push(...(await inSnippet(notation, callees, snippet, sources)));
  for (const file of [...tests, ...callers]) {
    const [script, root] = [new Script(notation, callees), treeOf(file)];
    if (root) await script.follow(root);
    for (const { calls, node, lossy } of someOf(script.found))
      examples.push({ from: tests.includes(file) && !lossy ? 'test' : 'caller', calls, file, line: node.line });
  }
  const samplesOf = (files: string[]): Field[] => files.flatMap((file) => samplesIn(notation, treeOf(file)));
  // The numbers and lists that the code itself assigns are mostly where it starts counting from.
  const texts = samplesOf(callers).filter(([, value]) => value.kind === 'string' && value.value !== '');
  return { examples, samples: [...samplesOf(tests), ...texts] };
}

function someOf(found: Script['found']): Script['found'] {
  const seen = new Set<string>();
  const counts = new Map<string | undefined, number>();
  return found.filter(({ calls }) => {
    const { source } = lastCall(calls).callee;
    const count = counts.get(source) ?? 0;
    if (seen.has(keyOf(calls)) || (seen.size >= MAX_PER_FILE && count >= FEW)) return false;
    seen.add(keyOf(calls));
    counts.set(source, count + 1);
    return true;
  });
}

async function inSnippet(
  notation: Notation,
  callees: Callees,
  { code, file, line, resultOf }: Snippet,
  { parse }: ExampleSources,
): Promise<Example[]> {
  const script = new Script(notation, callees);
  const stated = new Map<SyntaxNode, Value | undefined>();
  let isSound = true;
  for (const statement of partsOf(parse(code))) {
    await script.follow(statement);
    const shown = shownBy(notation, statement);
    const scene = shown && shown.type !== 'identifier' ? await script.sceneOf(shown) : undefined;
    const commented = resultOf || statement.hasError ? undefined : resultAfter(notation, statement, parse);
    if (!commented && hasUnknownEffect(statement, scene)) isSound = false;
    if (!shown || !scene) continue;
    if (!script.found.some(({ node }) => node === shown)) script.found.push({ ...scene, node: shown });
    stated.set(shown, resultOf ? await resultOf(statement, scene) : isSound && !scene.lossy ? commented : undefined);
  }
  return script.found.map(({ calls, node }) => {
    const expected = stated.get(node);
    return { from: 'doc', calls, file, line: line + node.line - 1, ...(expected && { expected }) };
  });
}

/** A statement that states no result is there for its effect, which only a call on a variable carries forward. */
const hasUnknownEffect = (statement: SyntaxNode, scene: Scene | undefined): boolean =>
  statement.type === 'expression_statement' &&
  (scene?.calls.length ?? 0) < 2 &&
  statement.nextSibling?.type !== 'comment';

/** What a statement shows: its expression, the value that it declares, or what it prints. */
function shownBy(notation: Notation, statement: SyntaxNode): SyntaxNode | undefined {
  const [first] = partsOf(statement);
  const declared = first?.type.endsWith('declarator') && takenApart(notation, first).second;
  const node = first && unwrapped(notation, declared || first);
  const { role, first: callee } = takenApart(notation, node);
  const [printed] = node && role === 'call' && callee?.text === notation.shows ? argumentsIn(notation, node) : [];
  return printed ? unwrapped(notation, printed) : node;
}

function resultAfter(notation: Notation, statement: SyntaxNode, parse: ExampleSources['parse']): Value | undefined {
  const inside = statement.lastNamedChild?.type === 'comment' ? statement.lastNamedChild : undefined;
  const comment = inside ?? statement.nextSibling;
  if (comment?.type !== 'comment' || comment.line > statement.endLine + 1) return undefined;
  const words = comment.text.replace(/^(\/[/*]|#)\s*|\s*\*\/$/g, '').replace(RESULT_WORDS, '');
  const root = parse(`(${words.replace(/;\s*$/, '')}\n)`);
  const value = root?.hasError ? undefined : literalIn(notation, partsOf(partsOf(root)[0])[0]);
  // The digits that were written say how closely the number is meant.
  if (value?.kind === 'number' && /^-?\d+\.\d+$/.test(words)) return { ...value, text: words };
  return value?.kind === 'code' ? undefined : value;
}

/** Fenced code, unless it is marked as a language that `marks` does not match, and `@example` sections. */
export function snippetsIn(text: string, file: string, line: number, marks: RegExp): Snippet[] {
  const blocks = /```(\w*)[ \t]*\r?\n([^]*?)```|```[^]*?```|@example\b(?![^@]*```)([^]*?)(?=\n\s*@\w|$)/g;
  return [...text.matchAll(blocks)].flatMap(({ 1: mark, 2: fenced, 3: tagged, index }) => {
    const code = mark && !marks.test(mark) ? '' : (fenced ?? tagged)?.replace(/<caption>.*<\/caption>/, '');
    return code ? [{ code, file, line: line + text.slice(0, index).split('\n').length - (fenced ? 0 : 1) }] : [];
  });
}

import path from 'node:path';
import type { CallPlace } from '../../../../generators/generator.ts';
import type { ParsedFile, SyntaxNode } from '../../../../languages/parse.ts';
import { declaredName, partsOf } from '../../../../languages/syntax/reading.ts';
import { memoize } from '../../../../system/collections.ts';
import { packagePath } from '../../../../system/paths.ts';
import { patched, placedAfter, removalsOf } from '../../../amplify/composing.ts';
import type { Amplifier } from '../../../amplify/language.ts';
import type { TestIndex } from '../../../amplify/seeds.ts';
import { isEsModule } from '../compile.ts';
import { PROBES } from '../executor/messages.ts';
import { guardsOf, Tracing } from '../instrument.ts';
import { notation } from '../reading/notation.ts';
import { Sources } from '../reading/sources.ts';
import { schemataOf } from '../schemata.ts';
import { applyWraps, insertion, type Wrap } from '../../../../languages/mutations/wraps.ts';
import { Assertions } from '../writing/assertions.ts';
import { ScriptImports } from '../writing/imports.ts';
import { isIdentifier, type Pen, quoted, sourceOf } from '../writing/values.ts';
import { candidateOf, RULES } from './candidate.ts';
import { dissect } from './dissect.ts';
import { renderEdits } from './dom/edits.ts';
import { drive, isBestDriven } from './drivers/drive.ts';
import { placesFor, withImportsGrouped } from './drivers/home.ts';
import { Kit } from './drivers/kit.ts';
import type { Hand } from './hand.ts';
import { testOf, titleOf } from './printing.ts';
import { completionOf, handlersOf, stubEdits } from './stubs.ts';

export function amplifierFor(source: ParsedFile, place: CallPlace, tests: TestIndex): Amplifier {
  const { runner, folder } = place.suite;
  const sources = new Sources(place.tree.root, source, place);
  const kit = new Kit(place, tests, sources);
  const tracing = new Tracing(source.root);
  const recorder = path.posix.join(folder, 'heal-recorder.cjs');
  /** The names that edits have used, each with the specifier that gives it. The target's file has none. */
  const borrowed = new Map<string, string | undefined>();
  const handFor = memoize((file: ParsedFile): Hand & { imports: ScriptImports } => {
    const style = kit.styleOf(file);
    const imports = new ScriptImports(file.root, style);
    const pen: Pen = { quote: style.quote, indent: style.indent, call: () => '', path: () => '' };
    const knows = (name: string): boolean => imports.isImported(name) || name in globalThis;
    return {
      style,
      pen,
      imports,
      knows,
      hasDomMatchers: kit.library.hasMatchers,
      assertions: new Assertions(style, imports, pen),
    };
  });
  const borrow = (name: string): string => (borrowed.set(name, undefined), name);
  const mocksFor = (file: ParsedFile): string | undefined => {
    const name = { vitest: 'vi', jest: 'jest', 'node:test': undefined }[runner as string];
    const module = name ? (handFor(file).style.runnerModule ?? (name === 'vi' ? 'vitest' : undefined)) : undefined;
    if (name && module) borrowed.set(name, module);
    return name ?? (runner === 'node:test' ? undefined : 'sinon');
  };
  const importsFor = (file: ParsedFile, text: string, imports: ScriptImports): Wrap[] => {
    const words = new Set(text.match(/(?<![.\w$'"])[\w$]+(?=[.(])/g));
    for (const [name, specifier] of borrowed) {
      if (words.has(name) && !imports.isImported(name)) imports.need(specifier ?? specifierFor(name, file), name);
    }
    kit.loans.importInto(file, text, imports, kit.styleOf(file));
    return imports.insertions();
  };
  /** Where the file's tests take the target's neighbours from, such as an index, or else its own file. */
  const specifierFor = (name: string, file: ParsedFile): string => {
    const { node: own, file: home = source.path } =
      sources.exportOf(source.path, name) ?? sources.declarationOf(source.path, name) ?? {};
    const offers = (specifier: string): boolean => {
      const module = sources.resolve(file.path, specifier);
      return module !== undefined && own !== undefined && sources.exportOf(module, name)?.node === own;
    };
    const { imports, style } = handFor(file);
    return imports.existing.map(({ specifier }) => specifier).find(offers) ?? style.specifierOf(home, file.path);
  };

  return {
    ...RULES,
    notation,
    dissect,
    startsAnew: runner === 'node:test',
    handlersOf,
    completionOf,
    candidateOf: (draft, orders) => candidateOf(draft, orders, kit.library.isUsedBy(draft)),
    drive: (wants) => drive(wants, kit),
    isBestDriven: (wants, seeds) => isBestDriven(wants, seeds, kit),
    stepOf: ({ expression, isAwaited }, { file }) =>
      `${isAwaited ? 'await ' : ''}${expression}${handFor(file).style.semicolon}`,
    literal: (value, { file }) => sourceOf(value, handFor(file).pen),
    field: (key, value, { file }) => `${isIdentifier(key) ? key : quoted(key, handFor(file).style.quote)}: ${value}`,
    editsOf: (draft, wants, probe) => [
      ...stubEdits(draft, wants, {
        style: handFor(draft.seed.file).style,
        mocks: () => mocksFor(draft.seed.file),
        borrow,
      }).filter(({ weight }) => weight > 1 || !draft.seed.vary),
      ...(kit.library.isUsedBy(draft) ? renderEdits(probe, wants, kit) : []),
    ],
    referenceTo: borrow,
    instrument(mutants) {
      const guards = guardsOf(source.root, 0);
      const wraps = [
        ...loading(source, recorder),
        ...guards,
        ...handlerProbes(source.root),
        ...entryProbes(source.root),
        ...schemataOf(source, mutants, guards),
        ...tracing.wraps,
      ];
      const program = JSON.stringify(packagePath('dist/javascript-recorder.cjs'));
      const settings = JSON.stringify({ linesOf: tracing.linesOf, root: place.tree.origin });
      return {
        text: applyWraps(source.text, wraps),
        files: { [recorder]: `require(${program}).install(${settings});\n` },
      };
    },
    branchesOf: () => tracing.branches,
    testOf(draft, verdict, name) {
      const hand = handFor(draft.seed.file);
      hand.imports.isAmongTests = !draft.seed.madeUp;
      return testOf(draft, verdict, name, hand);
    },
    nameOf: (words, { file }) =>
      titleOf(
        words,
        file.syntax.findTests(kit.started.get(file.path)?.model ?? file.root).map(({ name }) => name),
        handFor(file).style.quote,
      ),
    compose(file, added, removed, records) {
      const { style, imports } = handFor(file);
      const [driven, edited] = [added.filter(({ seed }) => seed.madeUp), added.filter(({ seed }) => !seed.madeUp)];
      const seeds = edited.map(({ seed }) => statementOf(seed.test.node));
      const additions = [
        ...edited.map(({ text }, at) => placedAfter(seeds[at] as SyntaxNode, text, '\n\n')),
        ...placesFor(driven, file, kit),
      ];
      const heads = importsFor(
        file,
        additions.map(({ replacement }) => replacement).join('\n'),
        records ? new ScriptImports(file.root, style) : imports,
      );
      const text = patched(file.text, [
        ...[...(records ? loading(file, recorder) : []), ...heads].map(({ start, end, before }) => ({
          start,
          end,
          replacement: before,
        })),
        ...removalsOf(removed.map(statementOf), seeds, records ? ';' : undefined),
        ...additions,
      ]);
      return withImportsGrouped(text, file, kit);
    },
  };
}

const statementOf = (call: SyntaxNode): SyntaxNode =>
  call.closest(['expression_statement', 'statement_block'])?.type === 'expression_statement'
    ? (call.closest('expression_statement') as SyntaxNode)
    : call;

/** Loads the recorder before the file's own code, and tells a compiler not to mind the probes. */
function loading({ root, path: file }: ParsedFile, recorder: string): Wrap[] {
  const statements = partsOf(root).filter(({ type }) => type !== 'hash_bang_line');
  const first = statements.find(
    (statement) => statement.firstNamedChild?.type !== 'string' || statement.type !== 'expression_statement',
  );
  const specifier = JSON.stringify(`./${path.posix.relative(path.posix.dirname(file), recorder)}`);
  const load = isEsModule(root) || /\.m[jt]s$/.test(file) ? `import ${specifier};` : `require(${specifier});`;
  return [
    insertion(statements[0]?.startIndex ?? 0, '// @ts-nocheck\n'),
    insertion(first?.startIndex ?? 0, `${load}\n`),
  ];
}

/** A crash that the target catches looks like behaviour from outside. */
const handlerProbes = (root: SyntaxNode): Wrap[] =>
  root.descendantsOfType('catch_clause').flatMap((clause) => {
    const [error, body] = ['parameter', 'body'].map((field) => clause.childForFieldName(field));
    return error?.type === 'identifier' && body
      ? insertion(body.startIndex + 1, `${PROBES}.caught(${error.text});`)
      : [];
  });

/** What a test passes a function through others, a new test may pass it directly. */
const entryProbes = (root: SyntaxNode): Wrap[] =>
  root.descendantsOfType(['method_definition', 'function_declaration']).flatMap((fn) => {
    const body = fn.childForFieldName('body');
    const hasPrologue = /^\s*['"]use /.test(body?.text.slice(1) ?? '') || declaredName(fn) === 'constructor';
    return body && !hasPrologue ? insertion(body.startIndex + 1, `${PROBES}.given(${fn.line},arguments);`) : [];
  });

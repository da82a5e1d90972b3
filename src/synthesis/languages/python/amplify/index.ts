import type { CallPlace } from '../../../../generators/generator.ts';
import type { ParsedFile } from '../../../../languages/parse.ts';
import { readScope } from '../../../../languages/python/scopes.ts';
import { memoize } from '../../../../system/collections.ts';
import { patched, placedAfter, removalsOf } from '../../../amplify/composing.ts';
import type { Amplifier } from '../../../amplify/language.ts';
import type { Value } from '../../../model/values.ts';
import type { ProbedCondition } from '../messages.ts';
import { branchesIn } from '../naming.ts';
import { notation } from '../reading/notation.ts';
import { PythonImports } from '../writing/imports.ts';
import { prefersSingleQuotes, singleQuoted, wrapped } from '../writing/layout.ts';
import { quoted, reference } from '../writing/source.ts';
import { candidateOf, RECORDER, RULES } from './candidate.ts';
import { dissect } from './dissect.ts';
import { literalOf, nameOf, testOf } from './printing.ts';
import { completionOf, handlersOf, stubEdits } from './stubs.ts';

/** `module` is the name by which tests import the target's file. */
export function amplifierFor(source: ParsedFile, module: string, _place: CallPlace): Amplifier {
  const scope = readScope(source.root);
  /** The names that edits have used, each with the reference that imports it. */
  const borrowed = new Map<string, string>();
  const borrow = (name: string, from?: string): string => {
    const imported = from === undefined ? scope.imports.get(name) : `${from}.${name}`;
    const [, owner, member = ''] = /^(?:(.+)\.)?([^.]+)$/.exec(imported ?? `${module}.${name}`) ?? [];
    const isOwn = scope.classes.has(name) || scope.functions.has(name);
    // A relative import or an alias is most simply taken from the target's module.
    if (imported !== undefined && (member !== name || imported.startsWith('.')))
      borrowed.set(name, reference(module, name));
    else if (imported !== undefined || isOwn)
      borrowed.set(name, owner ? reference(owner, member) : reference(member, ''));
    return name;
  };
  const requoter = memoize(({ text }: ParsedFile) =>
    prefersSingleQuotes(text) ? singleQuoted : (line: string) => line,
  );
  const literal = (value: Value, file: ParsedFile): string => requoter(file)(literalOf(value));

  return {
    ...RULES,
    notation,
    dissect,
    handlersOf,
    completionOf,
    candidateOf,
    stepOf: ({ expression, isAwaited }) => `${isAwaited ? 'await ' : ''}${expression}`,
    literal: (value, { file }) => literal(value, file),
    field: (key, value, { file }) => `${requoter(file)(quoted(key))}: ${value}`,
    editsOf: (draft, wants) =>
      stubEdits(draft, wants, { module, borrow, show: (value) => literal(value, draft.seed.file) }),
    referenceTo: (name) => borrow(name),
    instrument(mutants, log) {
      const patches = mutants.map(({ id, start, end, replacement }) => [id, { start, end, replacement }]);
      const settings = { log, file: source.path, text: source.text, mutants: Object.fromEntries(patches) };
      return { text: `exec(${RECORDER}.instrumented(__file__, ${quoted(JSON.stringify(settings))}))\n`, files: {} };
    },
    branchesOf: (conditions) => branchesIn(source, conditions as ProbedCondition[]),
    testOf: (draft, verdict, name) => testOf(draft, verdict, name, requoter(draft.seed.file)),
    nameOf: (words, { file }) =>
      nameOf(
        words,
        file.syntax.findTests(file.root).map(({ name }) => name),
      ),
    compose(file, added, removed, records) {
      const imports = new PythonImports(file.root, { module, names: new Set() });
      const words = new Set(added.flatMap(({ text }) => text.match(/(?<![.\w'"])\w+/g) ?? []));
      for (const [name, place] of borrowed) if (words.has(name) && !imports.isTaken(name)) imports.resolve(place);
      const tests = added.map(({ seed: { test }, text }) => {
        const [margin, gap] =
          test.suites.length > 0 ? [' '.repeat(test.node.startPosition.column), '\n\n'] : ['', '\n\n\n'];
        const isOwn = (line: string): boolean => records || file.text.includes(line.trim());
        const laidOut = (line: string): string[] =>
          isOwn(line) ? [line] : wrapped(margin + line).map((part) => part.slice(margin.length));
        return placedAfter(test.node, imports.resolve(text).split('\n').flatMap(laidOut).join('\n'), gap);
      });
      return patched(file.text, [
        ...imports.insertions().map(({ at, end = at, text }) => ({ start: at, end, replacement: text })),
        ...removalsOf(
          removed,
          added.map(({ seed }) => seed.test.node),
          records ? 'pass' : undefined,
        ),
        ...tests,
      ]);
    },
  };
}

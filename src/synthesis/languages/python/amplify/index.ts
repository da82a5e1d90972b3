import type { CallPlace } from '../../../../generators/generator.ts';
import type { ParsedFile } from '../../../../languages/parse.ts';
import { memoize } from '../../../../system/collections.ts';
import type { Amplifier } from '../../../amplify/language.ts';
import type { TestIndex } from '../../../amplify/seeds.ts';
import type { Wants } from '../../../amplify/wants.ts';
import type { Value } from '../../../model/values.ts';
import type { ProbedCondition } from '../messages.ts';
import { branchesIn } from '../naming.ts';
import { notation } from '../reading/notation.ts';
import { doubleQuoted, prefersSingleQuotes, singleQuoted } from '../writing/layout.ts';
import { quoted } from '../writing/source.ts';
import { candidateOf, RECORDER, RULES } from './candidate.ts';
import { Codebase } from './codebase.ts';
import { composed } from './compose.ts';
import { dissect } from './dissect.ts';
import { drive } from './drivers/drive.ts';
import { nameOf } from './names.ts';
import type { Workbench } from './patches.ts';
import { literalOf, testOf } from './printing.ts';
import { rowEdits } from './rows.ts';
import { completionOf, handlersOf, stubEdits } from './stubs.ts';
import { switchEdits } from './switches.ts';
import { tidied } from './tidying.ts';

/** `module` is the name by which tests import the target's file. */
export function amplifierFor(
  source: ParsedFile,
  module: string,
  testFile: string,
  place: CallPlace,
  tests: TestIndex,
): Amplifier {
  const codebase = new Codebase(source, module, testFile, place, tests);
  // A new file follows the others.
  const modelFor = (text: string): string =>
    text.includes('def test') ? text : codebase.testFiles().map(codebase.textOf).join('\n');
  const quotesOf = (text: string): Workbench['requoted'] =>
    prefersSingleQuotes(modelFor(text)) ? singleQuoted : doubleQuoted;
  const requoter = memoize(({ text }: ParsedFile) => quotesOf(text));
  const benchFor = (wants: Wants, file: ParsedFile): Workbench => ({ codebase, wants, requoted: requoter(file) });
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
      [stubEdits, switchEdits, rowEdits].flatMap((edits) => edits(draft, benchFor(wants, draft.seed.file))),
    referenceTo: (name) => codebase.borrow(name),
    drive: (wants) => drive({ codebase, wants, requoted: quotesOf(codebase.textOf(wants.aim.target.test_file)) }),
    tidied: (probe, wants) => tidied(probe, benchFor(wants, probe.draft.seed.file)),
    instrument(mutants, log) {
      const patches = mutants.map(({ id, start, end, replacement }) => [id, { start, end, replacement }]);
      const settings = { log, file: source.path, text: source.text, mutants: Object.fromEntries(patches) };
      return { text: `exec(${RECORDER}.instrumented(__file__, ${quoted(JSON.stringify(settings))}))\n`, files: {} };
    },
    branchesOf: (conditions) => branchesIn(source, conditions as ProbedCondition[]),
    testOf: (draft, verdict, name) => testOf(draft, verdict, name, requoter(draft.seed.file)),
    nameOf: (words, seed) => nameOf(words, seed, modelFor(seed.file.text)),
    compose: (file, added, removed, records) => composed(file, added, { removed, records }, codebase),
  };
}

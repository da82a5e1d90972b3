// The file that a driver's tests go in, and their place there.
import { argumentsOf, stringValue } from '../../../../../languages/javascript/expressions.ts';
import type { Patch } from '../../../../../languages/mutations/rules.ts';
import { type ParsedFile, parseFile, type SyntaxNode } from '../../../../../languages/parse.ts';
import { partsOf } from '../../../../../languages/syntax/reading.ts';
import { survey } from '../../../../../languages/syntax/survey.ts';
import { groupBy } from '../../../../../system/collections.ts';
import { placedAfter } from '../../../../amplify/composing.ts';
import { KEPT_BREAK } from '../../../../amplify/draft.ts';
import type { Placed } from '../../../../amplify/language.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import { bindingsOf } from '../../reading/sources.ts';
import type { Style } from '../../writing/style.ts';
import { indented, quoted } from '../../writing/values.ts';
import type { Drive } from './driver.ts';
import type { TestFile } from './habits.ts';
import type { Kit } from './kit.ts';
import { mockedBy, mockedThrough, type Mocking, MOCKS_MODULE, withDeclarations } from './mocks.ts';

const OTHER_FRAMEWORK = /['"](@playwright\/test|cypress|uvu|qunit|tape)['"]|\.only\(/;
const ENVIRONMENT = /@(vitest|jest)-environment/;
/** A hook that only resets mocks or the page needs nothing else of its file. */
const RESETS = /^(before|after)Each\((cleanup|\(\) => \{?\s*((vi|jest)\.\w+AllMocks|cleanup)\(\);?\s*\}?)\);?$/;
const MAX_TRIES = 4;

/** The target's own test file if its setting suits, and otherwise a new one beside it. */
export async function homeFor(
  wants: Wants,
  drive: Drive,
  mocking: Mocking | undefined,
  kit: Kit,
): Promise<ParsedFile | undefined> {
  const { test_file: usual } = wants.aim.target;
  const model =
    mocking?.model ??
    (drive.renders && kit.library.models()[0]) ??
    kit.habits.filesWith(/\b(it|test)\(/, 8).find(({ text }) => !OTHER_FRAMEWORK.test(text));
  const needsJsx = drive.renders === 'component' && (usual.endsWith('.ts') || wants.file.path.endsWith('x'));
  const named = needsJsx ? usual.replace(/\.[jt]s$/, '$&x') : usual;
  const others = Array.from({ length: MAX_TRIES }, (_, at) =>
    named.replace(/([-_.](test|spec))?\.\w+$/, `-cases${at > 0 ? at + 1 : ''}$&`),
  );
  const own = kit.place.snapshot.testsOf(wants.file.path).filter((name) => !needsJsx || name.endsWith('x'));
  for (const name of new Set([...own, named, ...others])) {
    const file = kit.started.get(name)?.file ?? (await kit.index.parsed(name));
    if (file && suits(file, drive, mocking, kit)) return file;
    if (
      !file ||
      kit.started.has(name) ||
      file.syntax.findTests(file.root).some(({ callback }) => callback) ||
      bindingsOf(file.root).length > 0
    )
      continue;
    kit.started.set(name, { file, model: model?.root });
    const head = model ? preambleOf(model, file, drive, mocking !== undefined, kit) : '';
    const started = await parseFile(name, [head, file.text].filter(Boolean).join('\n'));
    if (started) kit.started.set(name, { file: started, model: model?.root });
    return started;
  }
  return undefined;
}

function suits(file: ParsedFile, { renders }: Drive, mocking: Mocking | undefined, kit: Kit): boolean {
  const mocked = mockedBy(file, kit.sources);
  const isStarted = kit.started.has(file.path);
  if (!isStarted && bindingsOf(file.root).length === 0) return false;
  if (OTHER_FRAMEWORK.test(file.text) || mocked.includes(kit.sources.target.path)) return false;
  const lacksPage = kit.library.models().some(({ text }) => ENVIRONMENT.test(text)) && !ENVIRONMENT.test(file.text);
  return !(renders && lacksPage) && (mocking?.calls ?? []).every(({ module }) => mocked.includes(module));
}

/** What gives the model's tests their setting: its environment, matchers and mocks. A mock's helper has to load first. */
function preambleOf(model: TestFile, file: ParsedFile, { renders }: Drive, isMocked: boolean, kit: Kit): string {
  const { sources } = kit;
  const style = kit.styleOf(file);
  const statements = model.root.namedChildren;
  const isSetting = ({ text }: SyntaxNode): boolean =>
    (isMocked && MOCKS_MODULE.test(text)) || ((isMocked || !!renders) && RESETS.test(text));
  const setting = withDeclarations(statements.filter(isSetting), model.root);
  const words = new Set(setting.flatMap(({ text }) => text.match(/[\w$]+/g) ?? []));
  const moved = (statement: SyntaxNode): string =>
    statement.text.replace(/(['"])(\.\.?\/[^'"]*)\1/g, (whole, quote: string, specifier: string) => {
      const module = sources.resolve(model.path, specifier);
      return module ? quoted(style.specifierOf(module, file.path), quote) : whole;
    });
  const isHead = (statement: SyntaxNode): boolean => {
    const source = statement.childForFieldName('source');
    if (statement.type === 'comment') return !!renders && ENVIRONMENT.test(statement.text);
    if (!source) return false;
    const specifier = stringValue(source);
    const mocks = specifier.includes('__mocks__') || mockedThrough(model.path, specifier, sources).length > 0;
    return (
      (isMocked && mocks) ||
      (renders === 'component' && specifier.includes('jest-dom')) ||
      (renders === 'component' && /^import (\* as )?React from/.test(statement.text))
    );
  };
  const heads = statements.filter(isHead);
  const needed = bindingsOf(model.root).filter(
    ({ local, statement }) => words.has(local) && !heads.includes(statement),
  );
  const imports = [...groupBy(needed, ({ statement }) => statement)].map(([statement, names]) =>
    moved(statement).replace(
      /\{[^}]*\}/,
      `{ ${names.map(({ imported, local }) => (imported === local ? local : `${imported} as ${local}`)).join(', ')} }`,
    ),
  );
  return [[...heads.map(moved), ...imports], setting.map(moved)]
    .filter(({ length }) => length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}

/** In the suite that is named after their subject. A new one goes beside those of the file's other functions. */
export function placesFor(added: Placed[], file: ParsedFile, kit: Kit): Patch[] {
  const style = kit.styleOf(file);
  const suites = file.syntax.findTests(file.root).flatMap((test) => test.suites);
  const functions = survey(kit.sources.target).functions.map(({ symbol }) => symbol.split('.').at(-1));
  const statementOf = (call: SyntaxNode | undefined): SyntaxNode | undefined =>
    call?.parent?.type === 'expression_statement' ? call.parent : undefined;
  return [...groupBy(added, ({ seed }) => seed.test.suites[0]?.name)].map(([subject, own]) => {
    const tests = own.map(({ text }) => text).join('\n\n');
    const suite = suites.find(({ name }) => name === subject)?.node;
    const last = suite && partsOf(argumentsOf(suite).at(-1)?.childForFieldName('body')).at(-1);
    if (last) return placedAfter(last, tests, '\n\n');
    const block = subject === undefined ? tests : suiteOf(subject, tests, style);
    const beside = statementOf(suites.findLast(({ name }) => functions.includes(name))?.node);
    if (beside) return placedAfter(beside, block, '\n\n');
    const end = file.text.length;
    return {
      start: end,
      end,
      replacement: `${/[^\n]$/.test(file.text) ? '\n' : ''}\n${block.replaceAll(KEPT_BREAK, '\n')}\n`,
    };
  });
}

export const suiteOf = (
  subject: string,
  tests: string,
  { suiteWord = 'describe', quote, indent, semicolon }: Style,
): string => `${suiteWord}(${quoted(subject, quote)}, () => {\n${indented(tests, indent)}\n})${semicolon}`;

/** A new file sets its own modules apart from the packages where its model does. */
export function withImportsGrouped(written: string, file: ParsedFile, kit: Kit): string {
  const model = kit.started.get(file.path)?.model?.tree.text ?? '';
  if (model === '') return written;
  const text = written.replace(/^(import .*\n)\n\n/m, '$1\n');
  const isGrouped = /from ['"][^.].*\n\nimport [^;]*? from ['"]\./.test(model);
  return isGrouped
    ? text.replace(/(from ['"][^.].*\n)(import .* from ['"]\.)/, '$1\n$2').trimStart()
    : text.trimStart();
}

import path from 'node:path';
import { type ParsedFile, parseFile } from '../../../../languages/parse.ts';
import { groupBy } from '../../../../system/collections.ts';
import { readTextIfPresent } from '../../../../system/files.ts';
import { writeSpliced } from '../../../../system/splice-bytes.ts';
import type { Brief } from '../../../../generators/brief.ts';
import type { PlannedTest } from '../../../model/subject.ts';
import type { PythonCatalogue } from '../catalogue.ts';
import { PYTEST, UNITTEST, UNITTEST_CHECK } from './assertions.ts';
import { bodyOf } from './body.ts';
import { type Home, PythonImports, type Insertion } from './imports.ts';
import { doubleQuoted, prefersSingleQuotes, singleQuoted, wrapped } from './layout.ts';
import { arrangementOf } from './setting.ts';
import { reference } from './source.ts';

/** The runners that find only classes. No generated test needs a database. */
const BASE_CLASSES: Partial<Record<string, string>> = {
  unittest: reference('unittest', 'TestCase'),
  django: reference('django.test', 'SimpleTestCase'),
};

/** A base of pytest's may be named like unittest's. */
const isOfClasses = (text: string): boolean =>
  /^class \w+\(.*TestCase\)/m.test(text) &&
  !/^(async )?def test/m.test(text) &&
  (UNITTEST_CHECK.test(text) || !/\n\s+assert /.test(text));

/** Adds the tests to the brief's file, in the manner of that file or of the project's others. Gives their names. */
export async function writeTests(
  tests: PlannedTest[],
  brief: Brief,
  root: string,
  catalogue: PythonCatalogue,
  home: Home,
): Promise<string[]> {
  const read = (file: string | undefined): string => (file && readTextIfPresent(path.join(root, file))) || '';
  const text = read(brief.test_file);
  const file = (await parseFile(brief.test_file, text)) as ParsedFile;
  const model = /^\s*(async )?def test/m.test(text) ? text : read(brief.sample?.file);
  const base = BASE_CLASSES[brief.runner] ?? (isOfClasses(model) ? BASE_CLASSES.unittest : undefined);
  const isUnittest = base !== undefined;
  const imports = new PythonImports(file.root, home);
  const context = { framework: isUnittest ? UNITTEST : PYTEST, catalogue, isTaken: imports.isTaken };
  const taken = new Set(text.match(/(?<=\b(def|class) )\w+/g));
  const names = tests.map(({ name }) => {
    let free = name;
    for (let count = 2; taken.has(free); count++) free = `${name}_case_${count}`;
    taken.add(free);
    return free;
  });
  // Every import is made first, so that no variable takes the name of one that a later test needs.
  for (const test of tests) imports.resolve(bodyOf(test, test.outcome, context).join());

  const returns = /^\s*def test\w*\(.*\) -> None:/m.test(model) ? ' -> None' : '';
  const linesOf = (test: PlannedTest): string[] => {
    const { decorators, parameters, statements } = arrangementOf(test.setting, home.module, !isUnittest, catalogue);
    const paragraphs = [statements, ...bodyOf(test, test.outcome, context)].filter((lines) => lines.length > 0);
    const body = paragraphs.flatMap((lines, at) => (at > 0 ? ['', ...lines] : lines));
    const head = `def ${names[tests.indexOf(test)]}(${[...(isUnittest ? ['self'] : []), ...parameters].join(', ')})${returns}:`;
    return [...decorators, head, ...indented(body)];
  };
  const blocks = isUnittest
    ? [...groupBy(tests, ({ group }) => group.split('.')[0] as string)].map(([owner, members]) => [
        `class ${classNameFor(owner, model, taken)}(${base}):`,
        ...members.flatMap((test, at) => [...(at > 0 ? [''] : []), ...indented(linesOf(test))]),
      ])
    : tests.map(linesOf);
  const requoted = prefersSingleQuotes(model) ? singleQuoted : (line: string): string => line;
  const laidOut = (line: string): string[] => wrapped(doubleQuoted(imports.resolve(line))).map(requoted);
  const written = blocks.map((lines) => lines.flatMap(laidOut).join('\n')).join('\n\n\n');
  writeSpliced(path.join(root, brief.test_file), inserted(text, [...imports.insertions(), placeOf(written, file)]));
  return names;
}

const indented = (lines: string[]): string[] => lines.map((line) => line && `    ${line}`);

function classNameFor(owner: string, model: string, taken: Set<string>): string {
  const title = owner.replace(/(?:^|_+)(.)/g, (_, letter: string) => letter.toUpperCase());
  const suffix = /^class (?!Test)\w+?(Tests?|TestCase)\(/m.exec(model)?.[1];
  const spelled = (words: string): string => (suffix ? words + suffix : `Test${words}`);
  let name = spelled(title);
  for (let count = 1; taken.has(name); count++) name = spelled(`${title}Cases${count > 1 ? count : ''}`);
  taken.add(name);
  return name;
}

/** At the end, or before the lines that run the file as a script. */
function placeOf(written: string, { root, text }: ParsedFile): Insertion {
  const last = root.lastNamedChild;
  if (last?.type === 'if_statement' && /^if __name__\b/.test(last.text))
    return { at: last.startIndex, text: `${written}\n\n\n` };
  const newlines = text === '' ? 1 : (/\s*$/.exec(text)?.[0].match(/\n/g)?.length ?? 0);
  return { at: text.length, text: `${'\n'.repeat(Math.max(0, 3 - newlines))}${written}\n` };
}

function inserted(text: string, insertions: Insertion[]): string {
  return insertions
    .toSorted((one, other) => one.at - other.at || (one.end ?? 0) - (other.end ?? 0))
    .reduceRight((result, { at, end = at, text: added }) => result.slice(0, at) + added + result.slice(end), text);
}

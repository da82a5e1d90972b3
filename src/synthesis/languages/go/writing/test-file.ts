import path from 'node:path';
import type { Brief } from '../../../../generators/brief.ts';
import type { CallPlace } from '../../../../generators/generator.ts';
import { applySplices, type Splice } from '../../../../languages/edits/splice.ts';
import { readTestCode, type TestCode } from '../../../../languages/edits/test-code.ts';
import { type ParsedFile, parseFile } from '../../../../languages/parse.ts';
import { namesInFolder, readTextOrEmpty } from '../../../../system/files.ts';
import { writeSpliced } from '../../../../system/splice-bytes.ts';
import { CannotTest, type PlannedTest } from '../../../model/subject.ts';
import type { Catalogue } from '../catalogue.ts';
import { freeName, pkg, RESERVED, usualName, withHelpers } from '../source.ts';
import { type Assertions, standard, testify } from './assertions.ts';
import { bodyOf } from './body.ts';
import { rowFor } from './existing-tables.ts';
import { Imports } from './imports.ts';
import { POINTER_HELPER } from './literals.ts';
import { functionNameOf } from './names.ts';
import { type Row, rowOf, tablesOf } from './rows.ts';

export interface Home {
  brief: Brief;
  /** The target's. */
  file: ParsedFile;
  root: string;
  place: CallPlace;
  catalogue: Catalogue;
  packageName: string;
  /** As gofmt does. */
  format(source: string): Promise<string>;
}

const CONSTRAINT = /^\/\/go:build .*/m;
const TESTIFY = /(?<=")github\.com\/stretchr\/testify\/(assert|require)(?=")/g;
const FILES_FOR_STYLE = 40;
/** A variable of such a name could hide a package that the same test goes on to use. */
const USUAL_PACKAGES =
  'bytes context errors filepath fmt http httptest io log math os reflect strings testing time url assert require';

/** Adds the tests to a file in the target's package. Gives the name of each one's function, which a table's rows share. */
export async function writeTests(tests: PlannedTest[], home: Home): Promise<string[]> {
  const { root, catalogue } = home;
  const { name: testFile, text } = testFileFor(home);
  const neighbours = neighboursOf(testFile, home);
  const declared = new Set([
    ...catalogue.inspection.declared,
    ...(neighbours.match(/(?<=^(func|type|var|const) |^\t)\w+(?=\(|\[| )/gm) ?? []),
  ]);
  const { packages } = catalogue.inspection;
  const imports = new Imports(
    ((await parseFile(testFile, text)) as ParsedFile).root,
    packages,
    new Set(catalogue.inspection.declared),
  );
  const hidden = new Set([
    ...catalogue.inspection.declared,
    ...RESERVED,
    ...Object.values(packages),
    ...USUAL_PACKAGES.split(' '),
  ]);
  const rows = tests.map((test) => rowOf(test, catalogue, (name) => hidden.has(name) || imports.has(name)));
  const assertions = assertionsFor(text, neighbours, home);
  const names = new Map<Row, string>();
  const existing = (await readTestCode(testFile, text)) as TestCode;
  const splices: Splice[] = [];
  for (const row of rows) {
    const added = rowFor(row, existing, catalogue, [...names.values()]);
    if (!added) continue;
    names.set(row, added.name);
    const lines = (await home.format(`var _ = []T{\n${imports.resolve(added.source)}\n}`))
      .trim()
      .split('\n')
      .slice(1, -1);
    const source = lines.map((line) => `\n${added.indentation}${line.slice(1)}`).join('');
    splices.push({ start: added.at, end: added.at, text: source });
  }
  const tables = tablesOf(
    rows.filter((row) => !names.has(row)),
    catalogue,
  );
  const functions = tables.map((table) => {
    const isOnly = tables.filter(([other]) => other?.test.group === table[0]?.test.group).length === 1;
    const name = functionNameOf(table, isOnly, (free) => declared.has(free));
    declared.add(name);
    for (const row of table) names.set(row, name);
    return [`func ${name}(t *${pkg('testing')}.T) {`, ...bodyOf(table, catalogue, assertions), '}'].join('\n');
  });
  const code = withHelpersDeclared(functions.join('\n\n'), catalogue, neighbours, declared);
  const appended = code && `\n\n${(await home.format(imports.resolve(code))).trim()}`;
  writeSpliced(
    path.join(root, testFile),
    `${applySplices(text, [...imports.splices(), ...splices]).trimEnd()}${appended}\n`,
  );
  return rows.map((row) => names.get(row) as string);
}

/** The brief's file, unless that is in another package or under another build constraint. */
function testFileFor({ brief, file, root, packageName }: Home): { name: string; text: string } {
  const constraint = CONSTRAINT.exec(file.text)?.[0];
  const others = ['_test.go', '_internal_test.go', '_unit_test.go'].map((end) => file.path.replace(/\.go$/, end));
  for (const name of [brief.test_file, ...(brief.test_file_only ? [] : others)]) {
    const text = readTextOrEmpty(root, name) || `${constraint ? `${constraint}\n\n` : ''}package ${packageName}\n`;
    const isInPackage =
      path.dirname(name) === path.dirname(file.path) && /^package (\w+)/m.exec(text)?.[1] === packageName;
    if (isInPackage && CONSTRAINT.exec(text)?.[0] === constraint) return { name, text };
  }
  throw new CannotTest(`${brief.test_file} is not in its package`);
}

/** The text of the folder's test files. */
function neighboursOf(testFile: string, { root }: Home): string {
  const folder = path.join(root, path.dirname(testFile));
  const names = namesInFolder(folder).filter((name) => name.endsWith('_test.go'));
  return names.map((name) => readTextOrEmpty(folder, name)).join('\n');
}

/** In the manner of the nearest tests: the file's, the package's, or the module's. */
function assertionsFor(text: string, neighbours: string, { root, place, catalogue }: Home): Assertions {
  const inModule = (): string =>
    place.snapshot.files
      .filter(({ path: name }) => name.endsWith('_test.go') && name.startsWith(place.suite.folder))
      .slice(0, FILES_FOR_STYLE)
      .map(({ path: name }) => readTextOrEmpty(root, name))
      .join('\n');
  const model = [text, neighbours].find((each) => /^func Test/m.test(each)) ?? inModule();
  const packages = [...new Set(model.match(TESTIFY))];
  return packages.length > 0 ? testify(packages) : standard(catalogue.types);
}

/** With the fakes and helpers that the code uses, unless the package's tests have the very same. */
function withHelpersDeclared(code: string, catalogue: Catalogue, neighbours: string, declared: Set<string>): string {
  const squeezed = (text: string): string =>
    text.replace(/«(.+?)»/g, (_, each: string) => usualName(each)).replace(/\s+/g, '');
  const known = squeezed(neighbours);
  const used = [...catalogue.shapes.fakes.values(), POINTER_HELPER].filter(({ key }) => code.includes(key));
  const names = new Map<string, string>();
  const fresh = used.filter(({ key, source }) => {
    const has = (name: string): boolean => known.includes(squeezed(withHelpers(source, () => name)));
    const name = freeName(key.slice(1, -1), (free) => declared.has(free) && !has(free));
    names.set(key.slice(1, -1), name);
    return !has(name);
  });
  return withHelpers([code, ...fresh.map(({ source }) => source)].join('\n\n'), (name) => names.get(name) as string);
}

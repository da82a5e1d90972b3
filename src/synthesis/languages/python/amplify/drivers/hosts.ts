// Where a driver's test goes: into a class of the target's test file, or into a new one in the project's style.
import path from 'node:path';
import { fieldText, partsOf } from '../../../../../languages/syntax/reading.ts';
import { wordsOf } from '../../../../inputs/vocabulary.ts';
import { byFrequency, type Codebase, type PythonModule } from '../codebase.ts';
import { type Arrangement, givesMock, type Workbench } from '../patches.ts';
import { UNITTEST_CHECK } from '../../writing/assertions.ts';
import { type ClassFixture, fixturesOf } from '../rows.ts';

export interface TestHost {
  file: string;
  /** The first line of its class. Without one the test is a function. */
  opening: string | undefined;
  fixtures: ClassFixture[];
  /** A test there that has no step yet. */
  blank: Arrangement;
}

export const countOf = (pattern: RegExp, text: string): number => text.split(pattern).length - 1;

function blankTest(isMethod: boolean, inherited: string[], model: string): Arrangement {
  const isAnnotated = countOf(/def test\w*\(.*\) -> None:/, model) * 2 > countOf(/def test/, model);
  const mocks = inherited
    .filter(givesMock)
    .map((text) => `mock_${/(\w+)['"]/.exec(text)?.[1]}${isAnnotated ? ': Mock' : ''}`);
  const parameters = isMethod ? ['self', ...mocks.reverse()] : [];
  const heading = { opener: 'def', decorators: [], parameters, tail: isAnnotated ? ' -> None' : '' };
  return { heading, setUp: [], depth: 0, inherited };
}

/** `owner` is one of the module's classes, or none for its top level. */
export function hostIn(module: PythonModule, owner: string | undefined, codebase: Codebase): TestHost {
  const scope = module.scope.classes.get(owner ?? '');
  return {
    file: module.path,
    opening: scope && `class ${scope.name}(${scope.bases.join(', ')}):`,
    fixtures: fixturesOf(scope ? [scope.name] : [], module, codebase),
    blank: blankTest(!!scope, scope?.decorators.map(({ text }) => text) ?? [], module.root.text),
  };
}

/** `needsState` asks for the project's own base class, with its database and its users. */
export function hostFor({ codebase, wants }: Workbench, needsState: boolean): TestHost {
  const { test_file: file, symbol } = wants.aim.target;
  const module = codebase.moduleAt(file);
  const { text } = module.root;
  const subject = path.posix.parse(codebase.own.path).name;
  const fitting = [...module.scope.classes.values()].find(({ name, functions, node }) => {
    const isAbout = name.toLowerCase().replace(/^test|test(s|case)?$/g, '') === subject.replaceAll('_', '');
    const mentions = new RegExp(`\\b${(symbol ?? subject).replace(/\W.*/, '')}\\(`).test(node.text);
    return [...functions.keys()].some((each) => each.startsWith('test')) && (isAbout || mentions);
  });
  if (fitting) return hostIn(module, fitting.name, codebase);
  const model = text.includes('def test') ? text : wants.habits;
  const { runner } = codebase.place.suite;
  const isOfClasses = runner !== 'pytest' || countOf(UNITTEST_CHECK, model) > countOf(/\n\s+assert /, model);
  const blank = blankTest(isOfClasses, [], model);
  if (!isOfClasses) {
    const marks = needsState && wants.habits.includes('mark.django_db') ? ['pytest.mark.django_db'] : [];
    codebase.importModule('pytest');
    return {
      file,
      opening: undefined,
      fixtures: [],
      blank: { ...blank, heading: { ...blank.heading, decorators: marks } },
    };
  }
  const { base, fixtures } = baseClass(codebase, needsState);
  const words = wordsOf(text === '' ? subject : (symbol?.replace(/\..*/, '') ?? subject));
  const title = words.replace(/(?:^| )(.)/g, (_, letter: string) => letter.toUpperCase());
  const [suffix] = byFrequency(
    [...model.matchAll(/^class (?:Test\w+|\w+?(Tests?|TestCase))\(/gm)].map(([, end]) => end ?? ''),
  );
  return { file, opening: `class ${suffix ? title + suffix : `Test${title}`}(${base}):`, fixtures, blank };
}

function baseClass(codebase: Codebase, needsState: boolean): { base: string; fixtures: ClassFixture[] } {
  const basesIn = (file: string): string[] =>
    [...codebase.textOf(file).matchAll(/^class \w+\(([\w.]*Test\w*)\):/gm)].map(([, base]) => base as string);
  const [usual] = byFrequency(
    codebase
      .testFiles()
      .filter((file) => codebase.textOf(file).includes('def test'))
      .flatMap(basesIn),
  );
  const user = codebase.testFiles().find((file) => usual && basesIn(file).includes(usual));
  if (needsState && usual && user) {
    const module = codebase.moduleAt(user);
    return { base: codebase.borrow(usual, module), fixtures: fixturesOf([usual], module, codebase) };
  }
  const isDjango = codebase.place.suite.runner === 'django';
  const base = isDjango
    ? codebase.import('django.test', needsState ? 'TestCase' : 'SimpleTestCase')
    : `${codebase.importModule('unittest')}.TestCase`;
  return { base, fixtures: [] };
}

/** The pytest fixtures that a test in this file can ask for. */
export function pytestFixtures({ file, opening }: TestHost, codebase: Codebase): string[] {
  const above = codebase
    .filesNamed(/(^|\/)conftest\.py$/)
    .filter((each) => file.startsWith(each.replace(/conftest\.py$/, '')));
  return (opening?.includes('TestCase') ? [] : [file, ...above]).flatMap((each) =>
    partsOf(codebase.moduleAt(each).root).flatMap((node) =>
      /^@(\w+\.)?fixture/m.test(node.text) ? (fieldText(node.childForFieldName('definition'), 'name') ?? []) : [],
    ),
  );
}

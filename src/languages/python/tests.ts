import { declareTest, type EnclosingSuite, type TestDeclaration } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { type ClassScope, type PythonDefinition, lineageOf, readScope, type PythonScope } from './scopes.ts';
import { createSkipFinder, fixtureDecoratorOf } from './skips.ts';

/** A base from another file is judged by its name. */
const TEST_BASE = /TestCase|Tests?(Base)?$/;

/** What pytest and unittest collect with their default settings. */
export function findTests(root: SyntaxNode): TestDeclaration[] {
  if (!/\bdef\s+(test|runTest)/.test(root.tree.text)) return [];
  const module = readScope(root);
  const skipsOf = /skip|\[\]/i.test(root.tree.text) ? createSkipFinder(root, module) : () => [];
  const found = new Map<PythonDefinition, TestDeclaration>();

  function declare(test: PythonDefinition, suites: EnclosingSuite[], classes: ClassScope[]): void {
    const isTestName = test.name.startsWith('test') || (test.name === 'runTest' && classes.length > 0);
    if (!isTestName || fixtureDecoratorOf(test, module)) return;
    if (test.decorators.some(({ text }) => text === 'property')) return;
    // A method that several classes inherit is one test, which runs if any of them runs it.
    const earlier = found.get(test);
    if (earlier && (!earlier.skipped || earlier.skips.some((skip) => test.node.contains(skip.node)))) return;
    const { name, node, definition } = test;
    found.set(test, declareTest({ name, suites, node, callback: definition, skips: skipsOf(test, classes) }));
  }

  function collect(scope: PythonScope, suites: EnclosingSuite[], around: ClassScope[]): void {
    for (const inner of scope.classes.values()) {
      const lineage = lineageOf(inner, module);
      if (!isCollected(inner, lineage, module)) continue;
      const classes = [...lineage, ...around];
      const seen = new Set<string>();
      for (const owner of lineage) {
        for (const method of owner.functions.values()) {
          if (!seen.has(method.name)) declare(method, [...suites, suiteOf(owner)], classes);
        }
        for (const name of [...owner.functions.keys(), ...owner.values.keys()]) seen.add(name);
      }
      collect(inner, [...suites, suiteOf(inner)], classes);
    }
  }

  if (testFlagOf([module]) === 'False') return [];
  for (const test of module.functions.values()) declare(test, [], []);
  collect(module, [], []);
  return [...found.values()].sort((a, b) => a.node.startIndex - b.node.startIndex);
}

function suiteOf({ name, node }: ClassScope): EnclosingSuite {
  return { name, node };
}

function testFlagOf(scopes: PythonScope[]): string | undefined {
  return scopes.flatMap((scope) => scope.values.get('__test__')?.at(-1) ?? [])[0]?.text;
}

function isCollected({ name }: ClassScope, lineage: ClassScope[], module: PythonScope): boolean {
  const flag = testFlagOf(lineage);
  if (flag === 'True' || flag === 'False') return flag === 'True';
  const foreignBases = lineage.flatMap(({ bases }) => bases).filter((base) => !module.classes.has(base));
  if (foreignBases.some((base) => TEST_BASE.test(module.imports.get(base) ?? base))) return true;
  if (foreignBases.length > 0 && TEST_BASE.test(name)) return true;
  return name.startsWith('Test') && !lineage.some(({ functions }) => functions.has('__init__'));
}

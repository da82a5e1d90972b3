import { memoize } from '../../system/collections.ts';
import {
  isUnderCondition,
  onlySometimes,
  type SkippingRoutine,
  type SkipMarker,
  skipsReachedFrom,
} from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { partsOf } from '../syntax/reading.ts';
import { BRANCHING, markersIn, skipMadeBy } from './markers.ts';
import { type ClassScope, type PythonDefinition, fullNameOf, lineageOf, type PythonScope } from './scopes.ts';

/** `classes` are those that the test runs in, with their bases: the nearest first. */
export type SkipFinder = (test: PythonDefinition, classes: ClassScope[]) => SkipMarker[];

const SET_UP = /^(setUp(Class|Module|TestData)?|asyncSetUp|setup_(method|class|function|module))$/;
const FIXTURE = /(^|[._])fixture$/;

export function fixtureDecoratorOf({ decorators }: PythonDefinition, module: PythonScope): SyntaxNode | undefined {
  return decorators.find((decorator) => FIXTURE.test(fullNameOf(decorator, module)));
}

/** Follows set-up methods, fixtures and helpers, as far as they are in the file. */
export function createSkipFinder(root: SyntaxNode, module: PythonScope): SkipFinder {
  const routineOf = readRoutines(root, module);
  const decorating = ({ decorators }: PythonDefinition): SkipMarker[] =>
    decorators.flatMap((node) => markersIn(node, module));
  const marking = memoize((scope: PythonScope) =>
    (scope.values.get('pytestmark') ?? []).flatMap((value) => {
      const markers = markersIn(value, module);
      return isUnderCondition(value, root, BRANCHING) ? markers.map(onlySometimes) : markers;
    }),
  );
  const providedBy = memoize((scope: PythonScope) => readProviders(scope, module));

  return (test, classes) => {
    const scopes = [...classes, module];
    const requested = [
      ...[test, ...classes].flatMap(({ decorators }) => decorators),
      ...scopes.flatMap((scope) => scope.values.get('pytestmark') ?? []),
    ].flatMap(usedFixtures);
    const fixture = (name: string): PythonDefinition[] =>
      scopes.flatMap((scope) => providedBy(scope).fixtures.get(name) ?? []).slice(0, 1);
    const run = new Set([test, ...scopes.flatMap((scope) => providedBy(scope).always), ...requested.flatMap(fixture)]);
    for (const { definition } of run) for (const used of parametersOf(definition).flatMap(fixture)) run.add(used);
    const uses = [root, ...[...run].map(({ definition }) => definition)].map((node) => ({
      routine: routineOf(node),
      conditional: false,
    }));
    return [
      ...scopes.flatMap(marking),
      ...[...classes, test].flatMap(decorating),
      ...skipsReachedFrom({ skips: [], uses }),
    ];
  };
}

function readProviders(
  scope: PythonScope,
  module: PythonScope,
): { fixtures: Map<string, PythonDefinition>; always: PythonDefinition[] } {
  const fixtures = new Map<string, PythonDefinition>();
  const always: PythonDefinition[] = [];
  for (const defined of scope.functions.values()) {
    const decorator = fixtureDecoratorOf(defined, module)?.text;
    if (decorator) fixtures.set(/\bname\s*=\s*['"](\w+)/.exec(decorator)?.[1] ?? defined.name, defined);
    if (decorator ? /\bautouse\s*=\s*True/.test(decorator) : SET_UP.test(defined.name)) always.push(defined);
  }
  return { fixtures, always };
}

function usedFixtures({ text }: SyntaxNode): string[] {
  return /\busefixtures\(([^)]*)/.exec(text)?.[1]?.match(/\w+/g) ?? [];
}

function parametersOf(definition: SyntaxNode): string[] {
  return partsOf(definition.childForFieldName('parameters')).map((parameter) => /^\w*/.exec(parameter.text)?.[0] ?? '');
}

/** The routine of each function, and of the module's own statements. */
function readRoutines(root: SyntaxNode, module: PythonScope): (owner: SyntaxNode) => SkippingRoutine {
  const routineOf = memoize<SyntaxNode, SkippingRoutine>(() => ({ skips: [], uses: [] }));
  if (!/skip\s*\(|SkipTest|skip\.Exception|skip as /i.test(root.tree.text)) return routineOf;
  const helperCalledBy = createHelperFinder(root, module);
  for (const node of root.descendantsOfType(['call', 'raise_statement'])) {
    const helper = helperCalledBy(node);
    if (!helper && node.type === 'call' && !/skip/i.test(fullNameOf(node, module))) continue;
    const owner = node.closest(['function_definition', 'lambda']) ?? root;
    const skip = skipMadeBy(node, owner, module);
    if (skip) routineOf(owner).skips.push(skip);
    else if (helper) {
      routineOf(owner).uses.push({ routine: routineOf(helper), conditional: isUnderCondition(node, owner, BRANCHING) });
    }
  }
  return routineOf;
}

/** Gives the function of the file, or the method of the class around the call, that a call names. */
function createHelperFinder(root: SyntaxNode, module: PythonScope): (call: SyntaxNode) => SyntaxNode | undefined {
  const lineages = new Map([...module.classes.values()].map((scope) => [scope.definition, lineageOf(scope, module)]));
  return (call) => {
    const [, self, name = ''] = /^((?:self|cls)\.)?(\w+)\(/.exec(call.text.slice(0, 100)) ?? [];
    const scopes: PythonScope[] = self ? (lineages.get(call.closest('class_definition') ?? root) ?? []) : [module];
    return scopes.find(({ functions }) => functions.has(name))?.functions.get(name)?.definition;
  };
}

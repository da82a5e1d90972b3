import { groupBy, memoize, once } from '../../system/collections.ts';
import { isUnderCondition, type SkipMarker, type SkippingRoutine, skipsReachedFrom } from '../syntax/declarations.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { declaredName, fieldText, partsOf } from '../syntax/reading.ts';
import {
  type Annotation,
  annotationOf,
  annotationsOf,
  elementOf,
  hasModifier,
  membersOf,
  simpleTypeName,
} from './modifiers.ts';
import { CLASSES, nodes } from './nodes.ts';

const BRANCHING = ['if_statement', 'switch_expression', 'catch_clause', 'lambda_expression', ...nodes.loops];
const ASSUMPTION = /^(assume([A-Z]\w*)?|skip(If|Unless|On)\w*)$/;
const ABORTS = /^new [\w.]*(Skip|TestAborted|AssumptionViolated)Exception\b/;
const MAY_SKIP = /\b(assume|abort|skip(If|Unless|On))|(Skip|TestAborted|AssumptionViolated)Exception/;
/** These hold only where tests are compiled ahead of time, which no run on a JVM is. */
const AHEAD_OF_TIME = /^DisabledIn(NativeImage|AotMode)$/;

/** Gives all that skips a test method. `classes` are those around it. */
export function skipFinder(root: SyntaxNode): (test: SyntaxNode, classes: SyntaxNode[]) => SkipMarker[] {
  const routines = MAY_SKIP.test(root.tree.text) ? routinesIn(root) : undefined;
  const byName = once(() => groupBy(root.descendantsOfType(CLASSES), (type) => declaredName(type) ?? ''));
  const within = (method: SyntaxNode): SkipMarker[] => {
    const routine = routines?.get(method);
    return routine ? skipsReachedFrom(routine) : [];
  };
  const ofClass = memoize((type: SyntaxNode): SkipMarker[] => {
    const lineage = new Set([type]);
    for (const each of lineage) {
      const base = each.childForFieldName('superclass')?.lastNamedChild;
      for (const found of (base && byName().get(simpleTypeName(base.text))) ?? []) lineage.add(found);
    }
    const members = routines ? [...lineage].flatMap((each) => membersOf(each.childForFieldName('body'))) : [];
    return [...markersOn(type), ...members.filter(isSetUp).flatMap(within)];
  });
  return (test, classes) => [...classes.flatMap(ofClass), ...markersOn(test), ...within(test)];
}

function isSetUp(member: SyntaxNode): boolean {
  if (member.type !== 'method_declaration') return false;
  return (
    annotationOf(member, /^Before/) !== undefined ||
    (declaredName(member) === 'setUp' && !hasModifier(member, 'private'))
  );
}

function markersOn(declaration: SyntaxNode): SkipMarker[] {
  return annotationsOf(declaration).flatMap((annotation) => markerOf(annotation) ?? []);
}

function markerOf(annotation: Annotation): SkipMarker | undefined {
  const { name, node } = annotation;
  if (/^(Ignore|Disabled)$/.test(name)) return { node, conditional: false };
  if (/^(Dis|En)abled[A-Z]|^IfProfileValue$/.test(name) && !AHEAD_OF_TIME.test(name))
    return { node, conditional: true };
  const enabled = name === 'Test' ? elementOf(annotation, 'enabled') : undefined;
  if (enabled && enabled.text !== 'true')
    return { node: enabled.parent ?? node, conditional: enabled.text !== 'false' };
  const needsDocker = name === 'Testcontainers' ? elementOf(annotation, 'disabledWithoutDocker') : undefined;
  return needsDocker?.text === 'true' ? { node: needsDocker.parent ?? node, conditional: true } : undefined;
}

function routinesIn(root: SyntaxNode): Map<SyntaxNode, SkippingRoutine> {
  const methods = root.descendantsOfType('method_declaration');
  const routines = new Map<SyntaxNode, SkippingRoutine>(methods.map((node) => [node, { skips: [], uses: [] }]));
  const byName = groupBy(methods, (method) => declaredName(method) ?? '');
  for (const [method, routine] of routines) {
    for (const node of method.descendantsOfType(['method_invocation', 'throw_statement'])) {
      const isOwnCall = node.type === 'method_invocation' && (fieldText(node, 'object') ?? 'this') === 'this';
      const helpers = (isOwnCall && byName.get(declaredName(node) ?? '')) || [];
      const skips = helpers.length === 0 ? certaintyOf(node) : undefined;
      if (helpers.length === 0 && !skips) continue;
      const conditional = isUnderCondition(node, method, BRANCHING);
      if (skips) routine.skips.push({ node, conditional: conditional || skips === 'sometimes' });
      for (const helper of helpers)
        routine.uses.push({ routine: routines.get(helper) as SkippingRoutine, conditional });
    }
  }
  return routines;
}

/** Whether a call or a `throw` ends the test as skipped. */
function certaintyOf(node: SyntaxNode): 'always' | 'sometimes' | undefined {
  if (node.type === 'throw_statement') return ABORTS.test(partsOf(node)[0]?.text ?? '') ? 'always' : undefined;
  const [name = '', owner] = [declaredName(node), fieldText(node, 'object')];
  // A variable's `assumeRole()` or `abort()` is the product's.
  if (owner !== undefined && !/(^|\.)\p{Lu}\w*$/u.test(owner)) return undefined;
  if (name === 'abort') return /\bAssumptions\b/.test(owner ?? node.tree.text) ? 'always' : undefined;
  if (!ASSUMPTION.test(name)) return undefined;
  const written = partsOf(node.childForFieldName('arguments')).find(({ type }) => type === 'true' || type === 'false');
  if (!written || !/^assume(True|False)$/.test(name)) return 'sometimes';
  return (written.type === 'true') === (name === 'assumeTrue') ? undefined : 'always';
}

// Drives a function or a method by calling it, or a private one by calling what calls it.
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import { declaredName, fieldText, partsOf } from '../../../../../languages/syntax/reading.ts';
import { snakeCase } from '../../../../naming/identifiers.ts';
import { quoted } from '../../writing/source.ts';
import { Answerer, scalarFor } from '../answers.ts';
import { callsOf, reachOf } from '../boundaries.ts';
import type { PythonModule } from '../codebase.ts';
import { annotate, demandNamed, demandOn, itemAnnotation, plainAnnotation } from '../demands.ts';
import { type Arrangement, withPatch, type Workbench } from '../patches.ts';
import { withAnswers } from '../stubs.ts';
import { constantsIn } from '../switches.ts';
import { hostFor, pytestFixtures, type TestHost } from './hosts.ts';

/** A test before it gets its stubs and settings. */
export interface DriverPlan {
  host: TestHost;
  test: Arrangement;
  /** The function of the target's file that the act comes to first. */
  entry: SyntaxNode;
  act: string;
}

export interface PythonParameter {
  name: string;
  type: string;
  fallback: string | undefined;
  isKeyword: boolean;
}

const MAX_CALLERS = 2;
const MAX_NESTING = 2;
/** Left at its default, such a flag lets the work go on after the test. */
const WAITS = /^(wait|block|blocking|sync|join)$/;

export const withStep = (test: Arrangement, text: string): Arrangement => ({
  ...test,
  setUp: [...test.setUp, { text, depth: 0 }],
});

export const withFixture = (test: Arrangement, name: string): Arrangement => ({
  ...test,
  heading: { ...test.heading, parameters: [...new Set([...test.heading.parameters, name])] },
});

export function parametersOf(fn: SyntaxNode | undefined): PythonParameter[] {
  const all = partsOf(fn?.childForFieldName('parameters'));
  return all.flatMap((node, at) => {
    const name = /^(?!(self|cls)\b)\w+/.exec(node.text)?.[0];
    const isKeyword = all.slice(0, at).some(({ text }) => text.startsWith('*'));
    const type = plainAnnotation(fieldText(node, 'type') ?? '');
    return name ? { name, type, fallback: fieldText(node, 'value'), isKeyword } : [];
  });
}

export const usesModels = (functions: SyntaxNode[]): boolean =>
  functions.some(({ text }) => /\.(objects|query|session)\.|\.save\(|get_object_or_404/.test(text));

export function callPlans(target: SyntaxNode, bench: Workbench): DriverPlan[] {
  const { codebase, wants } = bench;
  const isPublic = (fn: SyntaxNode): boolean =>
    !/^_(?!_)/.test(declaredName(fn) ?? '') && !fn.parent?.closest('function_definition');
  const callers = codebase.own.root
    .descendantsOfType('function_definition')
    .filter(
      (fn) =>
        isPublic(fn) &&
        wants.aim.isNear(fn.line) &&
        (fn.contains(target) || reachOf(fn, codebase.own).includes(target)),
    );
  callers.sort(
    (one, other) =>
      Number(other.text.includes(`${declaredName(target)}`)) - Number(one.text.includes(`${declaredName(target)}`)),
  );
  const entries = isPublic(target) || callers.length === 0 ? [target] : callers.slice(0, MAX_CALLERS);
  return entries.flatMap((entry) => {
    const functions = reachOf(entry, codebase.own);
    const host = hostFor(bench, usesModels(functions));
    const caller = new Caller(host, functions, bench);
    const act = caller.callOf(entry);
    // The way to a private function may lie behind a flag of the module's.
    const flags = callsOf(target, [entry]).flatMap((call) => {
      const condition = call.closest('if_statement')?.childForFieldName('condition');
      return condition?.type === 'identifier' ? constantsIn(condition, bench) : [];
    });
    const test = flags.reduce((edited, flag) => withPatch(edited, flag, { value: 'True' }, bench), caller.test);
    return act === undefined ? [] : { host, test, entry, act };
  });
}

/** Writes a call, and gathers the steps and fixtures that its arguments need. Undefined where it has no plausible one. */
class Caller {
  test: Arrangement;
  private readonly host: TestHost;
  private readonly functions: SyntaxNode[];
  private readonly bench: Workbench;

  constructor(host: TestHost, functions: SyntaxNode[], bench: Workbench) {
    this.host = host;
    this.test = host.blank;
    this.functions = functions;
    this.bench = bench;
  }

  callOf(fn: SyntaxNode): string | undefined {
    const { codebase } = this.bench;
    const name = declaredName(fn) ?? '';
    const decorators = fn.parent?.type === 'decorated_definition' ? fn.parent.text.slice(0, -fn.text.length) : '';
    const owner = this.ownerOf(fn, /@(static|class)method/.test(decorators));
    const args = this.argumentsFor(fn, codebase.own, 0);
    if (owner === undefined || args === undefined || name.startsWith('__')) return undefined;
    if (/property\b/.test(decorators)) return undefined;
    const call = `${owner ? `${owner}.${name}` : codebase.borrow(name)}(${args})`;
    if (fn.text.startsWith('async')) return `${codebase.importModule('asyncio')}.run(${call})`;
    return fn.descendantsOfType('yield').length > 0 ? `list(${call})` : call;
  }

  private ownerOf(fn: SyntaxNode, isStatic: boolean): string | undefined {
    const { codebase } = this.bench;
    const type = declaredName(fn.closest('class_definition') ?? fn) as string;
    if (!fn.closest('class_definition')) return '';
    if (isStatic) return codebase.borrow(type);
    const name = snakeCase(type).replace(/.*_/, '');
    const made = this.instanceOf(name, type, codebase.own, 0);
    if (!made?.endsWith(')')) return made;
    this.test = withStep(this.test, `${name} = ${made}`);
    return name;
  }

  private argumentsFor(fn: SyntaxNode | undefined, module: PythonModule, depth: number): string | undefined {
    const args = parametersOf(fn).flatMap((parameter) => {
      const { name, fallback, isKeyword } = parameter;
      if (fallback !== undefined) return WAITS.test(name) && fallback === 'False' ? `${name}=True` : [];
      const value = this.valueOf(parameter, module, depth);
      return [value && (isKeyword || /^(True|False)$/.test(value) ? `${name}=${value}` : value)];
    });
    const named = args.findIndex((text) => /^\w+=/.test(text ?? ''));
    const isOrdered = (text: string | undefined, at: number): boolean =>
      named < 0 || at < named || /^\w+=/.test(text ?? '');
    if (args.includes(undefined)) return undefined;
    return (args.every(isOrdered) ? args : args.map((text) => text?.replace(/^\w+=(?=True$|False$)/, ''))).join(', ');
  }

  private valueOf(
    { name, type }: Pick<PythonParameter, 'name' | 'type'>,
    module: PythonModule,
    depth: number,
  ): string | undefined {
    const { codebase } = this.bench;
    const [first = ''] = type.replace(/^(\w+\.)?Union\[/, '').split(/[|,](?![^[]*\])/);
    const item = itemAnnotation(type);
    const inner = item && this.valueOf({ name: name.replace(/s$/, ''), type: item }, module, depth);
    if (item) return inner && `[${inner}]`;
    if (/^(int|float|str|bytes|bool)$/.test(first)) return scalarFor(name, first);
    if (/^(uuid\.)?UUID$/.test(first)) return `${codebase.import('uuid', 'UUID')}(${scalarFor(name, 'UUID')})`;
    if (/\b(Binary)?IO\b/.test(type)) return `${codebase.import('io', 'BytesIO')}(b${quoted('hello world')})`;
    if (/Path$/.test(first)) return this.host.opening ? undefined : this.fixture('tmp_path');
    if (pytestFixtures(this.host, codebase).includes(name)) return this.fixture(name);
    const made = this.instanceOf(name, first, module, depth + 1);
    return (
      made ??
      (codebase.definitionOf(first, module)?.module.scope.classes.has(first) ? undefined : this.standIn(name, first))
    );
  }

  private fixture(name: string): string {
    this.test = withFixture(this.test, name);
    return name;
  }

  /** One that the project's tests have or make, or else a new one. */
  private instanceOf(name: string, type: string, module: PythonModule, depth: number): string | undefined {
    const { codebase } = this.bench;
    const { fixtures } = this.host;
    const own = fixtures.find((each) => each.name === `self.${name}`) ?? fixtures.find((each) => each.type === type);
    if (own && (own.type === type || type === '')) return own.name;
    const member = codebase.definitionOf(type, module);
    const scope = member?.module.scope.classes.get(member.name);
    if (!member || !scope || depth > MAX_NESTING) return undefined;
    // The tests' own kind of it, such as `FakeStore` for a `Store`, is the one that is safe to use.
    const [usual] = [`(Mock|Fake|Stub|Dummy)${member.name}`, member.name].flatMap((callee) => {
      const mark = new RegExp(`(?<![\\w.])${callee}(\\.objects\\.create)?\\(`);
      return (
        codebase.usualCall(
          mark,
          fixtures.map((each) => each.name),
        ) ?? []
      );
    });
    if (usual) return usual;
    const made = scope.functions.get('__init__')?.definition;
    const args = made ? this.argumentsFor(made, member.module, depth) : this.fieldsOf(type, module);
    return args === undefined ? undefined : `${codebase.import(member.module.name, member.name)}(${args})`;
  }

  /** A data class's or a schema's. */
  private fieldsOf(type: string, module: PythonModule): string {
    const { codebase } = this.bench;
    const demand = demandNamed(type);
    annotate(demand, type, module, codebase);
    const needed = [...demand.keys].filter(([, part]) => !part.isOptional);
    return needed.map(([name, part]) => `${name}=${new Answerer(codebase).valueOf(part)}`).join(', ');
  }

  /** For a library's type, or for none: what the code reads of it. */
  private standIn(name: string, type: string): string {
    const { codebase } = this.bench;
    const demand = demandOn(name, this.functions, codebase);
    const answerer = new Answerer(codebase);
    const isObject = demand.attributes.size > 0 || demand.result !== undefined;
    if (/^(dict|mapping)/i.test(type)) return answerer.valueOf({ ...demand, type: 'dict' });
    if (!isObject && /^(Any)?$/.test(type)) return answerer.valueOf(demand);
    const made = withStep(this.test, `${name} = ${codebase.import('unittest.mock', 'Mock')}()`);
    this.test = withAnswers(made, answerer.answersTo(demand, name), this.bench);
    return name;
  }
}

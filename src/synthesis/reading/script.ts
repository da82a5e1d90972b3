// Follows the statements of a test, a caller or a doc example, and writes the calls among them as cases.
import type { SyntaxNode } from '../../languages/parse.ts';
import type { Slot } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { type Call, type Callee, UNDEFINED, type Value } from '../model/values.ts';
import { literalIn } from './literals.ts';
import { argumentsIn, nodesWith, type Notation, parameterNamesOf, takenApart, unwrapped } from './notation.ts';

/** What the names in the project's code stand for. */
export interface Callees extends Pick<Subject, 'signatureOf'> {
  /** For a dotted name such as `stats.mean`. */
  entry(written: string): Callee | undefined;
  /** Of what the last of the calls gives. */
  member(receiver: Call[], kind: 'method' | 'get', name: string): Promise<Callee | undefined>;
  typeMadeBy(call: Call): Promise<string | undefined>;
}

/** Some calls, and the index of the one whose result is meant. A `lossy` one lacks a call that the code made. */
export interface Scene {
  calls: Call[];
  at: number;
  lossy?: boolean;
  /** As an argument. */
  made?: Value;
}

const MAX_CALLS = 7;
/** Those that a variable keeps leave room for a chain of two. */
const MAX_KEPT = 5;
const MAX_ROWS = 8;

export class Script {
  readonly found: (Scene & { node: SyntaxNode })[] = [];
  private readonly notation: Notation;
  private readonly callees: Callees;
  private readonly results = new Map<SyntaxNode, Scene | undefined>();
  private variables = new Map<string, Value | Scene | undefined>();

  constructor(notation: Notation, callees: Callees) {
    this.notation = notation;
    this.callees = callees;
  }

  /** In the order in which it runs, so that each variable has the value that it was last given. */
  async follow(scope: SyntaxNode, isEntered = false): Promise<void> {
    let innerEnd = 0;
    const own = nodesWith(this.notation, scope, 'assignment', 'call', 'function').filter((node) => {
      if ((isEntered && node === scope) || node.startIndex < innerEnd) return false;
      if (takenApart(this.notation, node).role === 'function') innerEnd = node.endIndex;
      return true;
    });
    for (const node of own.sort((one, other) => one.endIndex - other.endIndex || other.startIndex - one.startIndex)) {
      const { role, first, second } = takenApart(this.notation, node);
      if (role === 'function') await this.enter(node);
      else if (first && role === 'assignment') await this.assign(first, second);
      else if (first) this.results.set(node, await this.call(node, first));
    }
  }

  /** The calls behind an expression that has been followed. */
  async sceneOf(written: SyntaxNode): Promise<Scene | undefined> {
    const node = unwrapped(this.notation, written);
    const { role, first, second } = takenApart(this.notation, node);
    if (first && second && role === 'member') return this.on(first, 'get', second.text, []);
    if (first && second && role === 'index') return this.on(first, 'method', this.notation.indexers?.[0], [second]);
    const known = this.known(node);
    return known && 'calls' in known ? known : undefined;
  }

  /** Once for each row of its table. Only what it does to outer variables outlasts it. */
  private async enter(fn: SyntaxNode): Promise<void> {
    const outer = this.variables;
    const parameters = parameterNamesOf(this.notation, fn);
    const rows = this.notation.rowsOf?.(fn).slice(0, MAX_ROWS) ?? [];
    for (const row of rows.length > 0 ? rows : [[]]) {
      const inner = (this.variables = new Map(outer));
      for (const name of parameters) inner.delete(name);
      for (const [name, cell] of row) await this.bind(name, cell);
      await this.follow(fn, true);
      for (const name of outer.keys()) if (!parameters.includes(name)) outer.set(name, inner.get(name));
    }
    this.variables = outer;
  }

  private async bind(name: string, value: SyntaxNode | undefined): Promise<void> {
    this.variables.set(name, value && ((await this.sceneOf(value)) ?? (await this.valueOf(value))));
  }

  private async assign(target: SyntaxNode, value: SyntaxNode | undefined): Promise<void> {
    if (target.type === 'identifier') return this.bind(target.text, value);
    const { role, first, second } = takenApart(this.notation, target);
    const setter = role === 'index' ? this.notation.indexers?.[1] : undefined;
    const scene = first && second && value && (await this.on(first, 'method', setter, [second, value]));
    if (scene) this.found.push({ ...scene, node: target });
    this.changed(target.text.split(/[.[]/)[0] as string, scene);
  }

  private async call(node: SyntaxNode, callee: SyntaxNode): Promise<Scene | undefined> {
    // A tagged template is not passed as the string that it looks like.
    if (takenApart(this.notation, node.lastNamedChild).role === 'scalar') return undefined;
    const args = argumentsIn(this.notation, node);
    const { role, first: object, second: name } = takenApart(this.notation, callee);
    const isOnKnown = role === 'member' && object && (this.known(object) ?? (await this.sceneOf(object)));
    const scene = isOnKnown ? await this.on(object, 'method', name?.text, args) : await this.entered(callee.text, args);
    if (isOnKnown) this.changed(object.text, scene);
    if (scene) this.found.push({ ...scene, node });
    return scene;
  }

  private async entered(name: string, args: SyntaxNode[]): Promise<Scene | undefined> {
    const call = await this.callOf(this.callees.entry(name), args);
    return call && { calls: [call], at: 0 };
  }

  private async on(
    object: SyntaxNode,
    kind: 'method' | 'get',
    name: string | undefined,
    args: SyntaxNode[],
  ): Promise<Scene | undefined> {
    const holder = name && (await this.sceneOf(object));
    if (!holder || holder.calls.length >= MAX_CALLS) return undefined;
    const { calls, at, lossy } = holder;
    const call = await this.callOf(await this.callees.member(calls.slice(0, at + 1), kind, name), args);
    return call && { calls: [...calls, { ...call, on: at }], at: calls.length, lossy };
  }

  /** A variable stands for its object with the calls made on it so far. */
  private changed(name: string, scene: Scene | undefined): void {
    const held = this.variables.get(name);
    if (!held) return;
    if (!('calls' in held)) this.variables.set(name, held.kind === 'string' ? held : undefined);
    else if (scene && scene.calls.length <= MAX_KEPT) this.variables.set(name, { ...scene, at: held.at });
    else this.variables.set(name, { calls: held.calls, at: held.at, lossy: true });
  }

  private known(written: SyntaxNode): Value | Scene | undefined {
    const node = unwrapped(this.notation, written);
    return node.type === 'identifier' ? this.variables.get(node.text) : this.results.get(node);
  }

  private async callOf(callee: Callee | undefined, written: SyntaxNode[]): Promise<Call | undefined> {
    if (!callee) return undefined;
    const { parameters } = this.callees.signatureOf(callee);
    const args: Value[] = [];
    let count = 0;
    for (const node of written) {
      const { role, first, second } = takenApart(this.notation, node);
      const value = await this.valueOf(role === 'keyword' ? second : role === 'spread' ? first : node);
      const values = role === 'spread' ? value?.kind === 'list' && value.items : value && [value];
      if (!values) return undefined;
      for (const each of values) {
        const at =
          role === 'keyword'
            ? parameters.findIndex(({ name }) => name === first?.text)
            : this.placeOf(count++, parameters);
        if (at < 0) return undefined;
        args[at] = each;
      }
    }
    return { callee, args: Array.from(args, (arg) => arg ?? UNDEFINED) };
  }

  /** Where a call holds its positional argument of this index, or -1. */
  private placeOf(index: number, parameters: Slot[]): number {
    const last = parameters.length - 1;
    if (!parameters[last]?.rest) return index <= last || this.notation.allowsExtraArguments ? index : -1;
    const places = parameters.slice(0, last).flatMap(({ keyword }, at) => (keyword ? [] : [at]));
    return places[index] ?? last + index - places.length;
  }

  /** Finding the type of an object may take a run, so it waits until the object is passed. */
  private async valueOf(node: SyntaxNode | undefined): Promise<Value | undefined> {
    const untyped: Scene[] = [];
    const read = (): Value | undefined =>
      literalIn(this.notation, node, (part) => {
        const known = this.known(part);
        if (!known || !('calls' in known)) return known ?? this.notation.codeOf?.(part);
        if (known.calls.length === 1 && !known.lossy && !known.made) untyped.push(known);
        return known.made;
      });
    const value = read();
    for (const scene of untyped) {
      const call = scene.calls[0] as Call;
      const type = await this.callees.typeMadeBy(call);
      if (type) scene.made = { kind: 'made', call, type };
    }
    return value ?? read();
  }
}

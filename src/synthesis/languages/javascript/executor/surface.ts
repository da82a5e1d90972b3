// Finds what a test may call by looking at live values, so it does not matter how the code exports or declares them.
import type { Callee } from '../../../model/values.ts';
import type { Loader } from './loader.ts';
import { MARKERS } from './messages.ts';

type Holder = Record<string, unknown>;

const MAX_DEPTH = 3;
const isObject = (value: unknown): value is Holder => Object(value) === value;
const textOf = (value: unknown): string => Function.prototype.toString.call(value);

/** The marker that starts first is the function's own: the others belong to functions inside it. */
function sourceOf(value: unknown): string | undefined {
  if (typeof value !== 'function') return undefined;
  const [own] = [...textOf(value).matchAll(MARKERS)].sort((one, other) => Number(one[2]) - Number(other[2]));
  return own && `${own[1]}:${own[2]}`;
}

function isConstructor(value: Holder): boolean {
  if (textOf(value).startsWith('class')) return true;
  if (!isObject(value.prototype)) return false;
  return (
    Object.keys(value.prototype).length > 0 || (/^[A-Z]/.test(String(value.name)) && /\bthis[.[]/.test(textOf(value)))
  );
}

export class Surface {
  readonly entries: Callee[] = [];
  private readonly loader: Loader;
  private readonly privateNames: Set<string>;
  private readonly announced = new Set<string>();
  /** The members of the types met since it was last emptied. */
  news: Record<string, Callee[]> | undefined;

  constructor(loader: Loader, modules: string[], privateNames: string[]) {
    this.loader = loader;
    this.privateNames = new Set(privateNames);
    const seen = new Set<unknown>();
    for (const module of modules) this.collect(module, seen);
  }

  isPublic = (name: string): boolean => !/^[_#$]|_$/.test(name) && !this.privateNames.has(name);

  /** The value at an entry's path, and what holds it. */
  resolve({ module = '', path }: Callee): { holder: unknown; value: unknown } {
    let [holder, value]: unknown[] = [undefined, this.loader.exportsOf(module)];
    for (const name of path) [holder, value] = [value, (value as Holder)[name]];
    return { holder, value };
  }

  /** The exported class that made an object. */
  classOf(value: object): Callee | undefined {
    const prototype: unknown = Object.getPrototypeOf(value);
    return this.entries.find(
      (entry) =>
        entry.kind === 'construct' && (this.resolve(entry).value as Holder | undefined)?.prototype === prototype,
    );
  }

  /** Undefined for a value with none of the project's functions on it. */
  typeOf(value: unknown): string | undefined {
    if (!isObject(value) || Object.getPrototypeOf(value) === Array.prototype) return undefined;
    const type = this.nameOfType(value);
    if (type !== undefined && !this.announced.has(type)) {
      this.announced.add(type);
      this.news = { ...this.news, [type]: this.membersOf(value) };
    }
    return type;
  }

  private nameOfType(value: Holder): string | undefined {
    if (typeof value === 'function') {
      const source = sourceOf(value);
      // An exported function that is handed back for chaining is better called by its name.
      return source && !this.entries.some((entry) => entry.source === source) ? `(${source})` : undefined;
    }
    const prototype = Object.getPrototypeOf(value) as Holder | null;
    if (prototype && prototype !== Object.prototype) {
      const exported = this.classOf(value);
      const maker = (exported ? this.resolve(exported).value : prototype.constructor) as Holder | undefined;
      if (exported || sourceOf(maker)) return String(maker?.name);
    }
    const names = this.membersOf(value).map(({ path }) => path[0]);
    return names.length > 0 ? `{${names}}` : undefined;
  }

  private membersOf(value: Holder): Callee[] {
    const members = new Map<string, Callee>();
    const add = (kind: Callee['kind'], path: string[], member: unknown): void => {
      const source = sourceOf(member);
      if (source && !members.has(`${kind} ${path}`)) members.set(`${kind} ${path}`, { kind, path, source });
    };
    add('invoke', [], value);
    for (
      let at = value;
      at && at !== Object.prototype && at !== (Function.prototype as unknown);
      at = Object.getPrototypeOf(at)
    ) {
      for (const [name, { value: member, get, set }] of Object.entries(Object.getOwnPropertyDescriptors(at)).slice(
        0,
        300,
      )) {
        if (name === 'constructor' || !this.isPublic(name)) continue;
        add('method', [name], member);
        add('get', [name], get);
        add('set', [name], set);
      }
    }
    return [...members.values()];
  }

  /** Breadth first, so that each value goes by its shortest path. */
  private collect(module: string, seen: Set<unknown>): void {
    const queue: [string[], unknown][] = [[[], this.loader.exportsOf(module)]];
    for (const [path, value] of queue) {
      if (!isObject(value) || seen.has(value) || Array.isArray(value)) continue;
      seen.add(value);
      const entry = this.entryFor(value, module, path);
      if (entry) this.entries.push(entry);
      for (const [name, part] of path.length < MAX_DEPTH ? this.partsOf(value, path.length === 0) : [])
        queue.push([[...path, name], part]);
    }
  }

  private entryFor(value: Holder, module: string, path: string[]): Callee | undefined {
    const source = sourceOf(value);
    if (source) return { kind: isConstructor(value) ? 'construct' : 'function', module, path, source };
    return isInstance(value) && this.nameOfType(value) ? { kind: 'constant', module, path } : undefined;
  }

  /** What an object of exports, a namespace or one of the project's functions holds, with `default` last. */
  private partsOf(value: Holder, isModule: boolean): [string, unknown][] {
    const isFunction = typeof value === 'function';
    if (isFunction ? !sourceOf(value) : isInstance(value)) return [];
    const isOpen = (name: string): boolean => (isModule && !isFunction ? !name.startsWith('_') : this.isPublic(name));
    return Object.getOwnPropertyNames(value)
      .filter((name) => !/^(prototype|caller|arguments)$/.test(name) && isOpen(name))
      .sort((one, other) => +(one === 'default') - +(other === 'default'))
      .map((name) => [name, readable(value, name)]);
  }
}

const isInstance = (value: Holder): boolean =>
  typeof value === 'object' && ![Object.prototype, null].includes(Object.getPrototypeOf(value));

/** A getter that throws exports nothing. */
function readable(holder: Holder, name: string): unknown {
  try {
    return holder[name];
  } catch {
    return undefined;
  }
}

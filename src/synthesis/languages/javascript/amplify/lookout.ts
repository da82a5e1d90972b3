// Finds what a test could look at after its act: the result, a response's parts, the calls of mocks, and changed state.
import { types } from 'node:util';
import type { Sighting } from '../../../amplify/recording.ts';
import { type Field, keyOf, listValue, OPAQUE, type Value } from '../../../model/values.ts';
import { isWhole } from '../../../oracle/expectations.ts';
import { snapshot } from '../executor/snapshot.ts';

type Holder = Record<string, unknown>;

const MAX_DEPTH = 3;
const MAX_PLACES = 1500;
const QUERY_DEPTH = 10;
const LONG_TEXT = 100;
const BODY_MS = 300;
const PLAIN_HEADERS = /^(date|connection|keep-alive|transfer-encoding|content-length|x-powered-by|etag|set-cookie)$/;
const wait = setTimeout;

const isPublic = (name: string): boolean => /^[a-z][\w$]*$/i.test(name);
const attempt = <Result>(read: () => Result): Result | undefined => {
  try {
    return read();
  } catch {
    return undefined;
  }
};

export class Lookout {
  private readonly root: string;
  private readonly phrases: string[];
  private readonly sightings: Sighting[];
  private scope: Record<string, () => unknown> = {};
  private earlier = new Map<string, string>();

  constructor(root: string, phrases: string[], sightings: Sighting[]) {
    this.root = root;
    this.phrases = phrases;
    this.sightings = sightings;
  }

  before(scope: Record<string, () => unknown>): void {
    this.scope = scope;
    this.earlier = new Map(
      [...this.places()].filter(([, value]) => isData(value)).map(([place, value]) => [place, keyOf(this.look(value))]),
    );
  }

  after(): void {
    for (const [expression, value] of this.places()) {
      const mock = callsOf(value);
      if (mock) {
        const calls = listValue(
          mock.calls.slice(0, 12).map((args) => listValue(args.map((arg) => this.lookAtArgument(arg)))),
        );
        this.sightings.push({
          sort: 'calls',
          expression,
          value: { ...calls, length: mock.calls.length } as Value,
          idiom: mock.idiom,
        });
      } else if (isData(value) && this.earlier.get(expression) !== keyOf(this.look(value)))
        this.at('state', expression, value);
    }
  }

  at(sort: Sighting['sort'], expression: string, value: unknown): void {
    const isLong = typeof value === 'string' && value.length > LONG_TEXT;
    if (!isLong) return void this.sightings.push({ sort, expression, value: this.look(value) });
    for (const phrase of this.phrases)
      this.sightings.push({ sort, expression, phrase, value: { kind: 'boolean', value: value.includes(phrase) } });
  }

  async atResult(name: string, result: unknown): Promise<void> {
    const response = Object(result) as Holder;
    // Of what Testing Library's renders give, only a hook's value is the code's own.
    if (typeof response.rerender === 'function')
      return 'result' in response
        ? this.at('result', 'result.current', (response.result as Holder).current)
        : undefined;
    const status = ['status', 'statusCode'].find((key) => typeof response[key] === 'number');
    if (!status || !('headers' in response || 'body' in response)) return this.at('result', name, result);
    this.at('status', `${name}.${status}`, response[status]);
    if (typeof response.clone === 'function') return this.atFetched(name, result as Response);
    for (const [key, value] of Object.entries(Object(response.headers) as Holder)) {
      if (!PLAIN_HEADERS.test(key)) this.at('header', `${name}.headers['${key}']`, value);
    }
    const parsed = typeof response.json === 'function' ? attempt(() => (response.json as () => unknown)()) : undefined;
    if (parsed !== undefined) return this.at('body', `${name}.json()`, parsed);
    const key = typeof response.text === 'string' && Object.keys(Object(response.body)).length === 0 ? 'text' : 'body';
    this.at('body', `${name}.${key}`, response[key]);
  }

  /** For an error that says what it has to say in its fields, and not in a text. */
  fieldsOf(error: unknown): Value | undefined {
    if (
      !types.isNativeError(error) ||
      (typeof error.message === 'string' && !/^(\[object Object\])?$/.test(error.message))
    )
      return undefined;
    const own = Object.entries({ ...error, message: error.message as unknown }).filter(
      ([name, value]) =>
        name !== 'name' &&
        (name !== 'message' || Object.keys(typeof value === 'object' ? Object(value) : {}).length > 0),
    );
    const fields = own.map(([name, value]): Field => [name, this.look(value)]).filter(([, value]) => isWhole(value));
    return fields.length > 0 ? { kind: 'record', fields } : undefined;
  }

  private async atFetched(name: string, response: Response): Promise<void> {
    for (const [key, value] of response.headers)
      if (!PLAIN_HEADERS.test(key)) this.at('header', `${name}.headers.get('${key}')`, value);
    // A stream may never end.
    const reading = attempt(() =>
      response
        .clone()
        .text()
        .catch(() => undefined),
    );
    const text = await Promise.race([
      reading,
      new Promise<undefined>((resolve) => wait(resolve, BODY_MS, undefined).unref?.()),
    ]);
    const parsed = response.headers.get('content-type')?.includes('json')
      ? attempt(() => JSON.parse(text ?? '') as unknown)
      : undefined;
    if (text !== undefined)
      this.at('body', `await ${name}.${parsed === undefined ? 'text' : 'json'}()`, parsed ?? text);
  }

  /** A query nests deeply. What it asks for is behaviour, and which columns it loads is not. */
  private lookAtArgument(argument: unknown): Value {
    const isQuery = attempt(() => ['where', 'data'].some((key) => key in Object(argument)));
    const value = this.look(argument, isQuery ? QUERY_DEPTH : undefined);
    if (!isQuery || value.kind !== 'record') return value;
    return {
      ...value,
      fields: value.fields.map(([name, field]) => [name, /^(select|include)$/.test(name) ? OPAQUE : field]),
    };
  }

  look(value: unknown, depth?: number): Value {
    return (
      attempt(() => snapshot(value, { root: this.root, isPublic, withGetters: false, ...(depth && { depth }) })) ?? {
        kind: 'opaque',
      }
    );
  }

  /** Each value that the test's variables lead to, by its shortest way. No getter is run. */
  private *places(): Iterable<[expression: string, value: unknown]> {
    const queue = Object.entries(this.scope).map(([name, read]): [string, unknown, number] => [name, attempt(read), 1]);
    const seen = new Set<unknown>();
    for (const [expression, value, depth] of queue) {
      if (Object(value) === value && seen.size === seen.add(value).size) continue;
      yield [expression, value];
      const isHolder = typeof value === 'object' ? value !== null && !Array.isArray(value) : types.isProxy(value);
      if (!isHolder || depth >= MAX_DEPTH || queue.length > MAX_PLACES) continue;
      for (const [name, { value: part }] of Object.entries(
        attempt(() => Object.getOwnPropertyDescriptors(value as Holder)) ?? {},
      )) {
        if (isPublic(name) && !/^(mock|prototype)$/.test(name)) queue.push([`${expression}.${name}`, part, depth + 1]);
      }
    }
  }
}

const isData = (value: unknown): boolean => value !== undefined && (Object(value) !== value || Array.isArray(value));

function callsOf(value: unknown): { idiom: string; calls: unknown[][] } | undefined {
  if (typeof value !== 'function') return undefined;
  return attempt(() => {
    const { mock, isSinonProxy, args } = value as unknown as {
      mock?: { calls: unknown[]; callCount?: unknown };
      isSinonProxy?: boolean;
      args: unknown[][];
    };
    if (isSinonProxy === true) return { idiom: 'sinon', calls: args };
    if (!Array.isArray(mock?.calls)) return undefined;
    const isNative = typeof mock.callCount === 'function';
    return {
      idiom: isNative ? 'node' : 'jest',
      calls: mock.calls.map((call) => (isNative ? (call as { arguments: unknown[] }).arguments : (call as unknown[]))),
    };
  });
}

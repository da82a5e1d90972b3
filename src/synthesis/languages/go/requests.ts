// An HTTP request as a record for the search, with a field for each part that the handler's code asks for.
import { type Shape, type Slot, unionOf } from '../../model/shapes.ts';
import { stringValue, type Value } from '../../model/values.ts';
import type { Pair, PlannedRequest } from './messages.ts';

type Part = 'query' | 'form' | 'headers' | 'cookies' | 'pathValues';

const METHODS = ['POST', 'HEAD', 'PUT', 'DELETE', 'OPTIONS', 'PATCH'];
const TEXT: Shape = { kind: 'string' };
const FORM: Pair = ['Content-Type', 'application/x-www-form-urlencoded'];

/** A call that names a part, as in `r.FormValue("q")` or `request.QueryIntParam(r, "page", 1)`. */
const NAMING_CALL = /([\w.()]+)[([](?:(?:r|req|request), )?"([\w.-]+)"/g;
const WRITING_CALL = /^w\.|\.(Set|Add|Del|With)\w*$/;
const HEADER_NAME = /"([A-Z][a-z]*(?:-[A-Z][A-Za-z]*)+|Authorization|Accept|Origin|Range|Upgrade|ETag|Referer)"/g;
const PARTS: [callee: RegExp, part: Part][] = [
  [/query/i, 'query'],
  [/form(?!at)/i, 'form'],
  [/cookie/i, 'cookies'],
  [/header/i, 'headers'],
  [/pathvalue|route\w*param/i, 'pathValues'],
];

export class Requests {
  /** Of all the file's handlers, by the record's name for each. */
  private readonly parts = new Map<string, [part: Part, name: string]>();
  /** `SetPathValue` came with Go 1.22. */
  private readonly hasPathValues: boolean;

  constructor(hasPathValues: boolean) {
    this.hasPathValues = hasPathValues;
  }

  /** `code` is the handler's, with what it uses in its file. `json` is what it decodes the body into. */
  shapeFor(code: string, json: Shape | undefined): Shape {
    const methods = METHODS.filter((method) => new RegExp(`Method${method}|"${method}"`, 'i').test(code));
    const method = unionOf([...methods, 'POST'].map((each): Shape => ({ kind: 'literal', value: stringValue(each) })));
    const standard: [name: string, shape: Shape | undefined, sign: RegExp][] = [
      ['method', method, /\.Method\b/],
      ['path', TEXT, /\.(URL|RequestURI|ServeHTTP)\b/],
      ['body', TEXT, /\.Body\b/],
      ['json', json, /\.Body\b/],
      ['user', TEXT, /\.BasicAuth\(/],
      ['password', TEXT, /\.BasicAuth\(/],
      ['remoteAddr', { kind: 'literal', value: stringValue('203.0.113.7:1234') }, /\.RemoteAddr\b/],
      ['canceled', { kind: 'boolean' }, /\.Done\(\)|\.Err\(\)/],
    ];
    const fields = [
      ...standard.flatMap(([name, shape, sign]) => (shape && sign.test(code) ? { name, shape } : [])),
      ...this.partsIn(code).map((name) => ({ name, shape: TEXT })),
    ];
    return { kind: 'record', fields: fields.map((field): Slot => ({ ...field, optional: true })) };
  }

  /** Undefined where it is no request that `httptest` could make. */
  planned(value: Value): PlannedRequest | undefined {
    if (value.kind !== 'record') return undefined;
    const fields = new Map(value.fields);
    const textOf = (name: string): string => {
      const field = fields.get(name);
      return field?.kind === 'string' ? field.value : '';
    };
    const pairs = (wanted: Part): Pair[] =>
      [...this.parts].flatMap(([field, [part, name]]): Pair[] =>
        part === wanted && textOf(field) ? [[name, textOf(field)]] : [],
      );
    const [query = '', form = ''] = [pairs('query'), pairs('form')].map((each) => String(new URLSearchParams(each)));
    const json = fields.get('json');
    const [method, path] = [
      textOf('method') || (form || json || textOf('body') ? 'POST' : 'GET'),
      textOf('path') || '/',
    ];
    const isWellTyped = value.fields.every(([name, { kind }]) => kind === 'string' || /^(json|canceled)$/.test(name));
    if (!isWellTyped || !/^\/(?!\/)[\w./~-]*$/.test(path) || !['GET', ...METHODS].includes(method)) return undefined;
    const canceled = fields.get('canceled');
    return {
      method,
      target: query ? `${path}?${query}` : path,
      body: form || (json ? JSON.stringify(dataOf(json)) : textOf('body')),
      remoteAddr: textOf('remoteAddr'),
      user: textOf('user'),
      password: textOf('user') && textOf('password'),
      headers: form ? [FORM, ...pairs('headers').filter(([name]) => name !== FORM[0])] : pairs('headers'),
      pathValues: pairs('pathValues'),
      cookies: pairs('cookies'),
      isCanceled: canceled?.kind === 'boolean' && canceled.value,
    };
  }

  private partsIn(code: string): string[] {
    const named = [...code.matchAll(NAMING_CALL)].flatMap(([, callee = '', name = '']): [Part, string][] => {
      const part = PARTS.find(([pattern]) => pattern.test(callee))?.[1];
      const isSent = part && !WRITING_CALL.test(callee) && (part !== 'pathValues' || this.hasPathValues);
      return isSent ? [[part, name]] : [];
    });
    const listed = [...code.replace(/\.(Set|Add|WithHeader)\(".*/g, '').matchAll(HEADER_NAME)];
    const all = [...named, ...listed.map(([, name = '']): [Part, string] => ['headers', name])];
    const fields = all.map(([part, name]) => {
      const isOther = /^(method|path|body|json|user|password|canceled)$/.test(name);
      const field = isOther || (this.parts.get(name)?.[0] ?? part) !== part ? `${part} ${name}` : name;
      this.parts.set(field, [part, name]);
      return field;
    });
    return [...new Set(fields)];
  }
}

function dataOf(value: Value): unknown {
  if (value.kind === 'record') return Object.fromEntries(value.fields.map(([name, field]) => [name, dataOf(field)]));
  if (value.kind === 'list') return value.items.map(dataOf);
  if (value.kind === 'number') return Number(value.text);
  return value.kind === 'string' || value.kind === 'boolean' ? value.value : null;
}

/** The response's headers that a test checks: those that the file names. In lower case and in order. */
export const headersIn = (text: string): string[] =>
  [...new Set(['location', ...(text.toLowerCase().match(/(?<=")[a-z][a-z-]+(?=")/g) ?? [])])].sort();

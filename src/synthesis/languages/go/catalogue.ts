// The package's functions and methods, as callees for the search.
import type { ParsedFile } from '../../../languages/parse.ts';
import { survey } from '../../../languages/syntax/survey.ts';
import { groupBy } from '../../../system/collections.ts';
import { alternativesOf, canBeFilled, NEVER, type Shape, type Slot } from '../../model/shapes.ts';
import type { Signature } from '../../model/subject.ts';
import type { Callee } from '../../model/values.ts';
import type { GoFunction, GoSignature, Inspection } from './messages.ts';
import { Requests } from './requests.ts';
import { Shapes } from './shapes.ts';
import { plain, TYPES } from './source.ts';
import { typeOfArgument, Types } from './types.ts';

export interface Callable {
  callee: Callee;
  go: GoFunction;
  /** An expression for it, which takes a receiver first. Undefined for a function that a call returned. */
  expression: string | undefined;
  /** As the search sees it: with no response writer, and with a request if it returns something to serve one. */
  signature: Signature;
  /** It is no function, but the type's own literal. */
  isLiteral: boolean;
  serves: boolean;
}

const MAX_MEMBERS = 24;

export class Catalogue {
  readonly inspection: Inspection;
  readonly types: Types;
  readonly shapes: Shapes;
  readonly requests: Requests;
  readonly entries: Callee[];
  /** The minor version of Go that the module asks for. */
  readonly version: number;
  readonly callables = new Map<string, Callable>();
  private readonly members = new Map<string, Callee[]>();
  private readonly file: ParsedFile;

  constructor(inspection: Inspection, file: ParsedFile, version: number) {
    this.inspection = inspection;
    this.file = file;
    this.version = version;
    this.types = new Types(inspection.types, version >= 18 ? 'any' : 'interface{}', file.text);
    const errors = inspection.sentinels.filter((name) => file.text.includes(plain(name)));
    this.shapes = new Shapes(this.types, inspection, errors);
    this.requests = new Requests(version >= 22);
    const functions = inspection.functions.filter(({ receiver }) => !receiver);
    this.entries = functions.map((go) => this.add(go, go.constructs ? 'construct' : 'function', go.name, go.name));
    const methods = inspection.functions.filter(({ receiver }) => receiver);
    for (const [receiver = '', all] of groupBy(methods, (method) => method.receiver)) this.addMethods(receiver, all);
    for (const { go, serves } of [...this.callables.values()]) if (go.line && !serves) this.addReturned(go);
  }

  of(callee: Callee): Callable {
    return this.callables.get(callee.source as string) as Callable;
  }

  membersOf = (type: string): Callee[] => this.members.get(type) ?? [];

  /** A fixture has a callee too, with no source. */
  signatureOf = (callee: Callee): Signature =>
    this.callables.get(callee.source ?? '')?.signature ?? { parameters: [], declared: false };

  private addMethods(receiver: string, all: GoFunction[]): void {
    const { kind } = this.types.of(receiver);
    const owner = kind === 'interface' ? receiver : `(*${receiver})`;
    const chosen = all.filter(({ line }, at) => line || at < MAX_MEMBERS);
    const callees = chosen.map((go) => this.add(go, 'method', `${owner}.${go.name}`, `${owner}.${go.name}`));
    this.members.set(plain(receiver), callees);
    if (kind === 'interface' || all.every(({ line }) => !line)) return;
    const type = kind === 'struct' ? this.types.pointerTo(receiver) : receiver;
    const literals = alternativesOf(this.shapes.of(type)).filter((shape) => !/^(instance|literal)$/.test(shape.kind));
    const isConstructed = this.entries.some(
      (entry) => this.of(entry).go.constructs === receiver && canBeFilled(this.signatureOf(entry).parameters),
    );
    const shape = literals.at(-1) ?? NEVER;
    if (shape.kind === 'never' && isConstructed) return;
    const signature: GoSignature = { params: [{ name: '', type }], results: [type], isVariadic: false };
    const go = { name: receiver, constructs: receiver, signature };
    const callee = this.add(go, 'construct', `${receiver}{}`, `func(value ${type}) ${type} { return value }`);
    const parameters = [{ name: plain(receiver), shape }];
    Object.assign(this.of(callee), { isLiteral: true, signature: { parameters, declared: false } });
    this.entries.push(callee);
  }

  private addReturned({ signature: { results }, line }: GoFunction): void {
    const [type = ''] = results;
    const { signature } = this.types.of(type);
    if (!signature || this.callables.has(`${type}()`)) return;
    const callee = this.add({ name: '', signature, line }, 'invoke', `${type}()`, undefined);
    this.members.set(plain(type), [...this.membersOf(plain(type)), callee]);
  }

  private add(go: GoFunction, kind: Callee['kind'], source: string, expression: string | undefined): Callee {
    const isEntry = kind === 'function' || kind === 'construct';
    const path = go.name ? [plain(go.name).replace(/\[.*/, '')] : [];
    const callee: Callee = { kind, ...(isEntry && { module: this.file.path }), path, source };
    const { params, results, isVariadic } = go.signature;
    const [result = ''] = results;
    const serves = results.length === 1 && (this.types.isHandler(result) || this.types.isMiddleware(result));
    const parameters = params.flatMap(({ name, type }, at): Slot[] => {
      if (type === TYPES.writer) return [];
      const rest = isVariadic && at === params.length - 1;
      const shape =
        type === TYPES.request ? this.requestFor(go) : this.shapes.of(typeOfArgument(go.signature, at) ?? '');
      return [{ name: name === '_' ? '' : name, shape, ...(rest && { rest }) }];
    });
    // It comes first, since a variadic parameter has to come last.
    if (serves) parameters.unshift({ name: 'request', shape: this.requestFor(go) });
    // Only what another package can call with literals has no contract but its types.
    const isPlain = params.every(({ type }) => /^(\[\])?(string|u?int\d*|float64|bool|byte)$/.test(type));
    const declared = kind === 'function' && isPlain && /^\p{Lu}/u.test(go.name);
    const signature = { parameters, declared, ...(go.line && { line: go.line }) };
    this.callables.set(source, { callee, go, expression, signature, isLiteral: false, serves });
    return callee;
  }

  /** From the function's code, that of the functions which it names, and the file's other declarations. */
  private requestFor({ line = 0 }: GoFunction): Shape {
    const { functions } = survey(this.file);
    const own = functions.find(({ node }) => node.line <= line && line <= node.endLine)?.node;
    const words = new Set(own?.text.match(/\w+/g));
    const used = functions.filter(({ symbol, node }) => node === own || words.has(symbol.replace(/.*\./, '')));
    const others = this.file.root.namedChildren.filter(({ type }) => /^(const|var)_declaration$/.test(type));
    const code = [...used.map(({ node }) => node), ...others].map(({ text }) => text).join('\n');
    const body = this.inspection.bodies.find((each) => own && own.line <= each.line && each.line <= own.endLine);
    const json = body && this.shapes.ofJson(body.type);
    return this.requests.shapeFor(code, json?.kind === 'never' ? undefined : json);
  }
}

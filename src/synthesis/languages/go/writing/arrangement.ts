// The statements of a test before its last call, and that call.
import type { Callable, Catalogue } from '../catalogue.ts';
import type { GoOutcome, PlannedCall, PlannedRequest, Term } from '../messages.ts';
import { CANCELED, NEXT, type Sample } from '../samples.ts';
import { camelCase, capitalized, pkg, plain, quoted, TYPES } from '../source.ts';
import { termsIn } from '../terms.ts';
import { signatureSource, typeOfArgument, zeroOf } from '../types.ts';
import type { Assertions } from './assertions.ts';
import { sourceOf, spelled, type Surroundings, typedSourceOf } from './literals.ts';
import { requestLines } from './request.ts';
import { failsWithError, isLocal, labelOf, type Row, valuesOf } from './rows.ts';
import type { Table } from './table.ts';

export class Arrangement implements Surroundings {
  readonly catalogue: Catalogue;
  readonly folder: string;
  readonly lines: string[] = [];
  /** Those that have a declaration, which stands before the table. */
  readonly samples = new Set<Sample>();
  private readonly rows: Row[];
  private readonly first: Row;
  private readonly table: Table;
  private readonly assertions: Assertions;

  constructor(rows: Row[], table: Table, catalogue: Catalogue, assertions: Assertions) {
    this.rows = rows;
    this.first = rows[0] as Row;
    this.table = table;
    this.catalogue = catalogue;
    this.assertions = assertions;
    this.folder = this.first.variables.folder;
  }

  variableFor({ kind, text = '' }: Term): string | undefined {
    const sample = kind === 'sample' ? this.catalogue.shapes.samples.get(text) : undefined;
    if (sample?.declaration) this.samples.add(sample);
    return kind === 'fake' ? this.first.variables.fakes.get(text) : undefined;
  }

  /** Fills `lines`, and gives the last call. */
  lastCall(): string {
    const { plan, callables } = this.first;
    this.arrangeSetting();
    this.arrangeFakes();
    for (const at of callables.slice(0, -1).keys()) this.setScene(at, this.callAt(at));
    return this.callAt(plan.calls.length - 1);
  }

  private arrangeSetting(): void {
    const { rows, table, first, folder } = this;
    const { plan, variables } = first;
    const texts = (name: string, read: (row: Row) => string | null | undefined): string =>
      table.cell(
        name,
        'string',
        rows.map((row) => quoted(read(row) ?? '')),
      );
    for (const name of (first.test.outcome as GoOutcome).globals ?? []) {
      const value = this.catalogue.inspection.globals.find((each) => each.name === name)?.value;
      const old = variables.claim(`old${capitalized(plain(name).replace(/.*\./, ''))}`);
      this.lines.push(`${old} := ${name}`, `${name} = ${value}`, `t.Cleanup(func() { ${name} = ${old} })`, '');
    }
    for (const [name, value] of Object.entries(plan.variables)) {
      this.lines.push(
        `t.Setenv(${quoted(name)}, ${texts(camelCase(name.toLowerCase()), (row) => row.plan.variables[name])})`,
      );
      if (value === null) this.lines.push(`_ = ${pkg('os')}.Unsetenv(${quoted(name)})`);
    }
    const isUsed = plan.calls.some(({ args }) => args.flatMap(termsIn).some(({ kind }) => kind === 'path'));
    if (isUsed || Object.keys(plan.files).length > 0) this.lines.push(`${folder} := t.TempDir()`);
    for (const name of Object.keys(plan.files)) {
      const path = spelled({ kind: 'path', type: 'string', text: name }, this);
      const content = texts('content', (row) => row.plan.files[name]);
      this.lines.push(
        `if err := ${pkg('os')}.WriteFile(${path}, []byte(${content}), 0o600); err != nil {`,
        't.Fatal(err)',
        '}',
      );
    }
  }

  /** The inner ones first, as one fake may answer with another. */
  private arrangeFakes(): void {
    for (const [key, variable] of [...this.first.variables.fakes].toReversed()) {
      const terms = this.rows.map(
        ({ plan }) => plan.calls.flatMap(({ args }) => args.flatMap(termsIn)).find(({ text }) => text === key) as Term,
      );
      const sources = terms.map((term) => spelled(term, this));
      this.lines.push(`${variable} := ${this.table.cell(variable, (terms[0] as Term).type, sources)}`);
    }
  }

  private setScene(at: number, call: string): void {
    const { callables, variables } = this.first;
    const callable = callables[at] as Callable;
    const names = valuesOf(callable).map((_, index) => (index === 0 && variables.results[at]) || '_');
    if (!failsWithError(callable)) {
      this.lines.push(variables.results[at] ? `${names.join(', ')} := ${call}` : call);
    } else if (variables.results[at]) {
      this.lines.push(`${[...names, 'err'].join(', ')} := ${call}`, ...this.assertions.noError(labelOf(callable)));
    } else this.lines.push(`if ${[...names, 'err'].join(', ')} := ${call}; err != nil {`, 't.Fatal(err)', '}');
  }

  private callAt(at: number): string {
    const { callables, variables, plan } = this.first;
    const [callable, call] = [callables[at] as Callable, plan.calls[at] as PlannedCall];
    const args = call.args.map((_, index) => this.argumentAt(at, index));
    if (callable.isLiteral) return args[0] as string;
    const receiver = call.on === undefined ? [] : [variables.results[call.on] as string];
    const source = `${[...receiver, ...(callable.go.name ? [callable.go.name] : [])].join('.')}(${args.join(', ')})`;
    if (!call.request) return source;
    const { types } = this.catalogue;
    const [result = ''] = callable.go.signature.results;
    const isMiddleware = types.isMiddleware(result);
    if (isMiddleware) this.samples.add(NEXT);
    const handler = isMiddleware ? types.of(result).signature?.results[0] : result;
    const request = this.requestAt(at, (row) => row.plan.calls[at]?.request as PlannedRequest);
    const serve = handler === TYPES.handler || handler === TYPES.handlerFunc ? '.ServeHTTP' : '';
    return `${source}${isMiddleware ? `(${NEXT.source})` : ''}${serve}(${this.recorder()}, ${request})`;
  }

  private argumentAt(at: number, index: number): string {
    const { first, rows, catalogue } = this;
    const terms = rows.map(({ plan }) => plan.calls[at]?.args[index] as Term);
    const [term, name] = [terms[0] as Term, first.variables.args[at]?.[index] as string];
    if (term.kind === 'writer') return this.recorder();
    if (term.kind === 'request')
      return this.requestAt(at, (row) => row.plan.calls[at]?.args[index]?.request as PlannedRequest);
    if (term.kind === 'recorder') return this.callback(term, name);
    const callable = first.callables[at] as Callable;
    const type = typeOfArgument(callable.go.signature, index) as string;
    const sources = terms.map((each) => (callable.isLiteral ? typedSourceOf : sourceOf)(each, this));
    const column = callable.isLiteral ? camelCase(plain(callable.go.name)) : callable.go.signature.params[index]?.name;
    const source = isLocal(term, first, catalogue)
      ? (sources[0] as string)
      : this.table.cell(column?.replace(/^_$/, '') || 'arg', type, sources);
    const isLookedAt = new RegExp(`^(len\\()?${name}\\b`);
    if (!rows.some(({ checks }) => checks.some(({ actual }) => isLookedAt.test(actual)))) return source;
    this.lines.push(`${name} := ${source.startsWith('tt.') ? source : typedSourceOf(term, this)}`);
    return name;
  }

  private recorder(): string {
    const { recorder } = this.first.variables;
    const line = `${recorder} := ${pkg('net/http/httptest')}.NewRecorder()`;
    if (!this.lines.includes(line)) this.lines.push(line);
    return recorder;
  }

  /** The checks speak of the last request. */
  private requestAt(at: number, read: (row: Row) => PlannedRequest): string {
    const { plan, variables } = this.first;
    const hasRequest = ({ request, args }: PlannedCall): boolean =>
      !!request || args.some(({ kind }) => kind === 'request');
    const isTaken = this.lines.some((line) => line.startsWith(`${variables.request} := `));
    const name =
      isTaken || plan.calls.findLastIndex(hasRequest) !== at ? variables.claim('earlier') : variables.request;
    if (read(this.first).isCanceled) this.samples.add(CANCELED);
    this.lines.push(...requestLines(this.rows.map(read), name, this.table));
    return name;
  }

  private callback({ type, text }: Term, name: string): string {
    const { types } = this.catalogue;
    const signature = types.of(type).signature as NonNullable<ReturnType<typeof types.of>['signature']>;
    const names = signature.params.map((_, at) => (at === Number(text) ? 'v' : '_'));
    const zeros = signature.results.map((result) => zeroOf(result, types));
    this.lines.push(
      `var ${name}Calls []${signature.params[Number(text)]?.type}`,
      `${name} := func${signatureSource(signature, names)} {`,
      `${name}Calls = append(${name}Calls, v)`,
      ...(zeros.length > 0 ? [`return ${zeros.join(', ')}`] : []),
      '}',
    );
    return name;
  }
}

// A case's fixtures as statements, with the mocks of the project's runner or else with Node's own.
import type { Observation } from '../../../model/cases.ts';
import { type Fixture, STUB_FAILURE } from '../../../model/setting.ts';
import { listValue, stringValue, type Value } from '../../../model/values.ts';
import type { Assertions } from './assertions.ts';
import type { ScriptImports } from './imports.ts';
import type { Style } from './style.ts';
import { type Pen, quoted, sourceOf } from './values.ts';

/** The statements that set a fixture up, and those that take it down again. */
type Arrangement = [setUp: string[], tearDown: string[]];

export class SettingWriter {
  private readonly runner: string;
  private readonly style: Style;
  private readonly imports: ScriptImports;
  private readonly pen: Pen;

  constructor(runner: string, style: Style, imports: ScriptImports, pen: Pen) {
    this.runner = runner;
    this.style = style;
    this.imports = imports;
    this.pen = pen;
  }

  /** node:test gives each test mocks that end with it, and a place for clean-up. */
  get usesContext(): boolean {
    return this.runner === 'node:test';
  }

  pathTo = (name: string): string =>
    name ? `${this.module('path')}.join(folder, ${quoted(name, this.pen.quote)})` : 'folder';

  arrange(setting: Fixture[]): Arrangement {
    const all = setting.map((fixture) => this[fixture.kind](fixture));
    return [all.flatMap(([setUp]) => setUp), all.flatMap(([, tearDown]) => tearDown)];
  }

  checksOf({ subject, value }: Observation, assertions: Assertions): string[] {
    if (subject === 'stub')
      return assertions.holds(`fetchMock.mock.calls${this.mocks() ? '' : '.map((call) => call.arguments)'}`, value);
    if (value.kind !== 'record') return [];
    const fs = this.module('fs');
    const names = [...new Set(value.fields.map(([name]) => name.replace(/\/.*/, '')))];
    return [
      ...assertions.holds(
        `${fs}.readdirSync(folder)${names.length > 1 ? '.sort()' : ''}`,
        listValue(names.map(stringValue)),
      ),
      ...value.fields.flatMap(([name, text]) =>
        assertions.holds(`${fs}.readFileSync(${this.pathTo(name)}, ${this.text(stringValue('utf8'))})`, text),
      ),
    ];
  }

  private clock({ value }: Fixture): Arrangement {
    const [mocks, now] = [this.mocks(), `new Date(${this.text(value)})`];
    const date = `[${this.text(stringValue('Date'))}]`;
    if (!mocks) return this.native(`.timers.enable({ apis: ${date}, now: ${now} })`);
    const only = this.runner === 'vitest' ? `toFake: ${date}` : 'advanceTimers: true';
    return [[`${mocks}.useFakeTimers({ ${only}, now: ${now} })`], [`${mocks}.useRealTimers()`]];
  }

  private variable({ name, value }: Fixture): Arrangement {
    const saved = `saved${name.toLowerCase().replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())}`;
    const variable = `process.env.${name}`;
    return [
      [
        `const ${saved} = ${variable}`,
        value.kind === 'undefined' ? `delete ${variable}` : `${variable} = ${this.text(value)}`,
      ],
      [`if (${saved} === undefined) delete ${variable}`, `else ${variable} = ${saved}`],
    ];
  }

  private folder(): Arrangement {
    const [fs, os, path] = ['fs', 'os', 'path'].map((name) => this.module(name));
    return [
      [`const folder = ${fs}.mkdtempSync(${path}.join(${os}.tmpdir(), ${this.text(stringValue('test-'))}))`],
      [`${fs}.rmSync(folder, { recursive: true, force: true })`],
    ];
  }

  private file({ name, value }: Fixture): Arrangement {
    return [[`${this.module('fs')}.writeFileSync(${this.pathTo(name)}, ${this.text(value)})`], []];
  }

  private stub({ value }: Fixture): Arrangement {
    const { body, status } = Object.fromEntries(value.kind === 'record' ? value.fields : []);
    const init = status ? `, { status: ${this.text(status)} }` : '';
    const answer =
      value.kind === 'undefined'
        ? `() => Promise.reject(new Error(${this.text(stringValue(STUB_FAILURE))}))`
        : `async () => new Response(JSON.stringify(${body ? this.text(body) : '{}'})${init})`;
    const [mocks, fetch] = [this.mocks(), `globalThis, ${this.text(stringValue('fetch'))}`];
    if (!mocks) return this.native(`.method(${fetch}, ${answer})`, 'const fetchMock = ');
    return [[`const fetchMock = ${mocks}.spyOn(${fetch}).mockImplementation(${answer})`], ['fetchMock.mockRestore()']];
  }

  private native(call: string, start = ''): Arrangement {
    const mock = this.usesContext ? 't.mock' : this.imports.need('node:test', 'mock');
    return [[start + mock + call], this.usesContext ? [] : [`${mock}.reset()`]];
  }

  /** `vi` or `jest`. */
  private mocks(): string | undefined {
    const name = { vitest: 'vi', jest: 'jest' }[this.runner];
    const module = this.style.runnerModule ?? (name === 'vi' ? 'vitest' : undefined);
    return name && module ? this.imports.need(module, name) : name;
  }

  private module(name: string): string {
    const { usesImport, hasInterop } = this.style;
    const known = this.imports.find(
      ({ specifier, imported }) => specifier.replace('node:', '') === name && /^(\*|default)$/.test(imported),
    );
    return known?.local ?? this.imports.need(`node:${name}`, usesImport && hasInterop ? 'default' : '*', name);
  }

  private text(value: Value): string {
    return sourceOf(value, this.pen);
  }
}

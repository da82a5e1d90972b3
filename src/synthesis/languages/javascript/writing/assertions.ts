import { escapeRegExp } from '../../../../system/wording.ts';
import { type Accessor, type Comparison, planChecks } from '../../../oracle/checks.ts';
import { isUnknown, isWhole } from '../../../oracle/expectations.ts';
import { leavesOf, partsOf, type Value } from '../../../model/values.ts';
import type { ScriptImports } from './imports.ts';
import type { Dialect, Style } from './style.ts';
import { accessOf, type Pen, quoted, sourceOf } from './values.ts';

export interface ExpectedError {
  /** The expression that fails. */
  call: string;
  isAsync: boolean;
  /** The error's class, unless it is plain or cannot be named. */
  type: string | undefined;
  /** Whether the error's `name` is that of its class. */
  isBuiltIn: boolean;
  message: string;
  /** The later lines of the message are not checked. */
  byFirstLine?: boolean;
}

interface Words {
  same(actual: string, expected: string): string;
  alike(actual: string, expected: string): string;
  there(actual: string, type: string | undefined): string;
  near(actual: string, expected: string, places: number): string;
  fails(failure: ExpectedError, message: string): string[];
}

/** Writes assertions in the project's dialect, importing what they need. */
export class Assertions {
  private readonly style: Style;
  private readonly imports: ScriptImports;
  private readonly pen: Pen;

  constructor(style: Style, imports: ScriptImports, pen: Pen) {
    this.style = style;
    this.imports = imports;
    this.pen = pen;
  }

  holds(actual: string, value: Value, mayBeAbsent = false, path: Accessor[] = []): string[] {
    return planChecks(value, (part) => this.comparisonOf(part), path).map((check) => {
      const words = this.words(this.style.dialect);
      const part = this.partOf(actual, check.path, mayBeAbsent);
      if (check.kind === 'near') return words.near(part, check.expected, check.places);
      const { kind, expected } = check;
      if (kind === 'subset') return `${this.expect()}(${part}).toMatchObject(${sourceOf(expected, this.pen)})`;
      const stated = this.mindsPrototypes() && isDictionary(expected) ? `{ ...${part} }` : part;
      return words[isObject(expected) ? 'alike' : 'same'](stated, sourceOf(expected, this.pen));
    });
  }

  private comparisonOf(value: Value): Comparison {
    if (leavesOf(value).every(isUnknown)) return 'none';
    if (value.kind === 'list' && value.of && (value.of === 'iterable' || !isWhole(value))) return 'as list';
    if (this.isStatable(value)) return 'equal';
    return this.style.dialect === 'expect' && isMatchable(value) ? 'subset' : 'by parts';
  }

  /** Whether a literal would equal it. */
  private isStatable(value: Value): boolean {
    return isWhole(value) && !hasIterable(value) && !(this.mindsPrototypes() && holdsDictionary(value));
  }

  /** Whether the comparison minds that a dictionary has no prototype. */
  private mindsPrototypes(): boolean {
    return !/^(expect|chai)$/.test(this.style.dialect);
  }

  /** TypeScript minds that a list's item may be missing, and so may all that lies inside it. */
  private partOf(whole: string, path: Accessor[], mayBeAbsent: boolean): string {
    let [part, isDoubtful] = [whole, mayBeAbsent];
    for (const step of path) {
      const chain = this.style.isTyped && isDoubtful ? '?.' : '';
      if (step.kind === 'items') [part, isDoubtful] = [`[...${part}${chain && '!'}]`, false];
      else if (step.kind === 'item') [part, isDoubtful] = [`${part}${chain}[${step.index}]`, true];
      else
        part += (chain + accessOf(step.kind === 'field' ? step.name : 'length', this.pen.quote)).replace('?..', '?.');
    }
    return part;
  }

  /** Only in the dialect `expect`. */
  matcher(actual: string, matcher: string): string {
    return `${this.expect()}(${actual}).${matcher}`;
  }

  isSame(actual: string, expected: string): string {
    return this.words(this.style.dialect).same(actual, expected);
  }

  /** Whether `holds` reads parts of the value, and so would crash, not fail, if there were none. */
  looksInside(expected: Value): boolean {
    const isCompared = this.isStatable(expected) || (this.style.dialect === 'expect' && isMatchable(expected));
    return (expected.kind === 'list' || expected.kind === 'record') && !isCompared;
  }

  isThere(actual: string, type: string | undefined): string {
    return this.words(this.style.dialect).there(actual, type);
  }

  fails(failure: ExpectedError): string[] {
    const dialect = failure.isAsync && this.style.dialect === 'chai' ? 'assert' : this.style.dialect;
    const [start = '', ...more] = failure.message.split('\n');
    const message =
      more.length > 0 && failure.byFirstLine ? `/${escapeRegExp(start)}/` : quoted(failure.message, this.pen.quote);
    return this.words(dialect).fails(failure, message);
  }

  /** The error has these fields, which are source text. */
  failsWith(call: string, isAsync: boolean, fields: string): string {
    if (this.style.dialect !== 'expect')
      return isAsync
        ? `await ${this.assert('rejects')}(${call}, ${fields})`
        : `${this.assert('throws')}(() => ${call}, ${fields})`;
    return isAsync
      ? `await ${this.expect()}(${call}).rejects.toMatchObject(${fields})`
      : `${this.expect()}(() => ${call}).toThrow(${this.expect()}.objectContaining(${fields}))`;
  }

  private expect(): string {
    const { imports, style } = this;
    const module = style.dialect === 'chai' ? 'chai' : style.runnerModule;
    return imports.isImported('expect') || imports.isHandedIn('expect') || !module
      ? 'expect'
      : imports.need(module, 'expect');
  }

  /** Node's own, whose loose form needs the strict methods by name. */
  private assert(method: string): string {
    const { imports, style } = this;
    const known = imports.find(
      ({ specifier, imported }) =>
        /^(node:)?assert(\/strict)?$/.test(specifier) && /^(\*|default|strict)$/.test(imported),
    );
    const isStrict = !known || known.specifier.endsWith('strict') || known.imported === 'strict';
    const name =
      known?.local ??
      imports.need('node:assert/strict', style.usesImport && style.hasInterop ? 'default' : '*', 'assert');
    return `${name}.${isStrict ? method : method.replace('equal', 'strictEqual').replace('deepEqual', 'deepStrictEqual')}`;
  }

  private words(dialect: Dialect): Words {
    const { quote } = this.pen;
    const of = (actual: string): string => `${this.expect()}(${actual})`;
    const expect: Words = {
      same: (actual, expected) =>
        `${of(actual)}.${{ null: 'toBeNull()', undefined: 'toBeUndefined()' }[expected] ?? `toBe(${expected})`}`,
      alike: (actual, expected) => `${of(actual)}.toEqual(${expected})`,
      there: (actual, type) => `${of(actual)}.${type ? `toBeInstanceOf(${type})` : 'toBeDefined()'}`,
      near: (actual, expected, places) => `${of(actual)}.toBeCloseTo(${expected}, ${places})`,
      fails: ({ call, isAsync, type }, message) =>
        [type, message].flatMap((wanted) =>
          wanted ? `${isAsync ? `await ${of(call)}.rejects` : of(`() => ${call}`)}.toThrow(${wanted})` : [],
        ),
    };
    const dialects: Record<Dialect, Words> = {
      expect,
      jasmine: {
        ...expect,
        same: (actual, expected) => (expected === 'NaN' ? `${of(actual)}.toBeNaN()` : expect.same(actual, expected)),
        fails: ({ call, isAsync, type }, message) => [
          `${isAsync ? `await expectAsync(${call}).toBeRejectedWithError` : `${of(`() => ${call}`)}.toThrowError`}(${type ? `${type}, ` : ''}${message})`,
        ],
      },
      ava: AVA,
      tap: TAP,
      chai: {
        same: (actual, expected) =>
          expected === 'NaN' ? `${of(actual)}.to.deep.equal(NaN)` : `${of(actual)}.to.equal(${expected})`,
        alike: (actual, expected) => `${of(actual)}.to.deep.equal(${expected})`,
        there: (actual, type) => `${of(actual)}.to.${type ? `be.instanceOf(${type})` : 'not.equal(undefined)'}`,
        near: (actual, expected, places) => `${of(actual)}.to.be.closeTo(${expected}, 1e-${places})`,
        fails: ({ call, type }, message) => [`${of(`() => ${call}`)}.to.throw(${type ? `${type}, ` : ''}${message})`],
      },
      assert: {
        same: (actual, expected) => `${this.assert('equal')}(${actual}, ${expected})`,
        alike: (actual, expected) => `${this.assert('deepEqual')}(${actual}, ${expected})`,
        there: (actual, type) => `${this.assert('ok')}(${actual}${type ? ` instanceof ${type}` : ''})`,
        near: (...values) => `${this.assert('ok')}(${nearness(...values)})`,
        fails: ({ call, isAsync, type, isBuiltIn }, message) => {
          const fields = `{ ${type && isBuiltIn ? `name: ${quoted(type, quote)}, ` : ''}message: ${message} }`;
          const start = isAsync ? `await ${this.assert('rejects')}(${call}` : `${this.assert('throws')}(() => ${call}`;
          return [...(type && !isBuiltIn ? [type] : []), fields].map((wanted) => `${start}, ${wanted})`);
        },
      },
    };
    return dialects[dialect];
  }
}

function nearness(actual: string, expected: string, places: number): string {
  const offset = expected.startsWith('-') ? ` + ${expected.slice(1)}` : ` - ${expected}`;
  return `Math.abs(${actual}${expected === '0' ? '' : offset}) < 1e-${places}`;
}

const AVA: Words = {
  same: (actual, expected) =>
    /^(true|false)$/.test(expected) ? `t.${expected}(${actual})` : `t.is(${actual}, ${expected})`,
  alike: (actual, expected) => `t.deepEqual(${actual}, ${expected})`,
  there: (actual, type) => (type ? `t.true(${actual} instanceof ${type})` : `t.truthy(${actual})`),
  near: (...values) => `t.true(${nearness(...values)})`,
  fails: ({ call, isAsync, type }, message) => [
    `${isAsync ? 'await t.throwsAsync(' : 't.throws(() => '}${call}, { ${type ? `instanceOf: ${type}, ` : ''}message: ${message} })`,
  ],
};

const TAP: Words = {
  same: (actual, expected) =>
    expected === 'NaN' ? `t.ok(Number.isNaN(${actual}))` : `t.equal(${actual}, ${expected})`,
  alike: (actual, expected) => `t.strictSame(${actual}, ${expected})`,
  there: (actual, type) => `t.ok(${actual}${type ? ` instanceof ${type}` : ''})`,
  near: (...values) => `t.ok(${nearness(...values)})`,
  fails: ({ call, isAsync, type }, message) =>
    [...(type ? [type] : []), `{ message: ${message} }`].map(
      (wanted) => `${isAsync ? 'await t.rejects(' : 't.throws(() => '}${call}, ${wanted})`,
    ),
};

const isObject = (value: Value): boolean =>
  /^(list|record)$/.test(value.kind) || (value.kind === 'code' && value.of !== 'bigint');

const hasIterable = (value: Value): boolean =>
  (value.kind === 'list' && value.of === 'iterable') || partsOf(value).some(hasIterable);

const isDictionary = (value: Value): boolean => value.kind === 'record' && value.of === 'dictionary';

const holdsDictionary = (value: Value): boolean =>
  partsOf(value).some((part) => isDictionary(part) || holdsDictionary(part));

/** Whether `toMatchObject` can state it: it allows for other fields, but not for rounding or unknown items. */
function isMatchable(value: Value): boolean {
  if (value.kind === 'record') return value.fields.every(([, field]) => field.kind === 'opaque' || isMatchable(field));
  if (value.kind === 'list' && !value.of) return value.length === undefined && value.items.every(isMatchable);
  return isWhole(value) && !hasIterable(value);
}

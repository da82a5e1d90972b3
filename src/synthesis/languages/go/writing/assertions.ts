// The statements that compare, with the standard library alone or with testify.
import type { Term } from '../messages.ts';
import { pkg, quoted } from '../source.ts';
import type { Types } from '../types.ts';
import type { Check } from './checks.ts';

/** The expected value: an expression, with its type spelt out where a constant needs that. */
export interface Wanted {
  source: string;
  /** It is a column, so it can stand twice. */
  isColumn: boolean;
  term: Term;
}

export interface Assertions {
  /** `variable` gives a free name for one. */
  equal(check: Check, wanted: Wanted, variable: (name: string) => string): string[];
  isSet(check: Check): string[];
  noError(label: string): string[];
  errorIs(label: string, sentinel: string): string[];
  errorText(label: string, message: string): string[];
}

const format = (label: string, rest: string): string => quoted(`${label.replaceAll('%', '%%')} ${rest}`);
const when = (condition: string, report: string): string[] => [`if ${condition} {`, report, '}'];

function comparison(check: Check, wanted: Wanted, variable: (name: string) => string, types: Types): string[] {
  const { actual, label, column, isVital, type = wanted.term.type } = check;
  const { source, isColumn } = wanted;
  const isBasic = types.of(type).kind === 'basic';
  const verb = types.of(type).basic === 'string' || types.isBytes(type) ? '%q' : isBasic ? '%v' : '%+v';
  const fail = (rest: string, ...args: string[]): string =>
    `t.${isVital ? 'Fatalf' : 'Errorf'}(${[format(label, rest), ...args].join(', ')})`;
  if (wanted.term.kind === 'zero' && !isColumn) return when(`${actual} != nil`, fail(`= ${verb}, want nil`, actual));
  if (isBasic && /^(true|false)$/.test(source))
    return when(
      source === 'true' ? `!${actual}` : actual,
      `t.Error(${quoted(`${label} = ${source !== 'true'}, want ${source}`)})`,
    );
  // A call is made once, and a short literal is written once.
  const bound = new Map<string, string>();
  if (/^(?!len\().*\)$/.test(actual)) bound.set('got', actual);
  if (!isColumn && isBasic) bound.set('want', source);
  const [got, want] = [
    bound.has('got') ? 'got' : actual,
    isColumn ? source : variable(isBasic ? 'want' : `want${column}`),
  ];
  const head = bound.size > 0 ? `${[...bound.keys()].join(', ')} := ${[...bound.values()].join(', ')}; ` : '';
  const lines = when(
    head + difference(got, want, { ...check, type }, types),
    fail(`= ${verb}, want ${verb}`, got, want),
  );
  return isColumn || isBasic ? lines : [`${want} := ${source}`, ...lines];
}

function difference(got: string, want: string, { type = '', places }: Check, types: Types): string {
  const gap = type === 'float64' ? `${got} - ${want}` : `float64(${got} - ${want})`;
  if (places !== undefined) return `${pkg('math')}.Abs(${gap}) > 1e-${places}`;
  if (types.of(type).kind === 'basic') return `${got} != ${want}`;
  return `!${types.isBytes(type) ? `${pkg('bytes')}.Equal` : `${pkg('reflect')}.DeepEqual`}(${got}, ${want})`;
}

export const standard = (types: Types): Assertions => ({
  equal: (check, wanted, variable) => comparison(check, wanted, variable, types),
  isSet: ({ actual, label }) => when(`${actual} == nil`, `t.Fatal(${quoted(`${label} = nil`)})`),
  noError: (label) => when('err != nil', `t.Fatalf(${format(label, 'failed: %v')}, err)`),
  errorIs: (label, sentinel) =>
    when(
      `!${pkg('errors')}.Is(err, ${sentinel})`,
      `t.Errorf(${format(label, 'error = %v, want %v')}, err, ${sentinel})`,
    ),
  errorText(label, message) {
    const [head, want] = message.startsWith('tt.') ? ['', message] : [`want := ${message}; `, 'want'];
    return when(
      `${head}err == nil || err.Error() != ${want}`,
      `t.Errorf(${format(label, 'error = %v, want %q')}, err, ${want})`,
    );
  },
});

/** `packages` are those of testify's that the project's tests import. */
export function testify(packages: string[]): Assertions {
  const from = (name: string): string => pkg(packages.find((path) => path.endsWith(name)) ?? (packages[0] as string));
  const [assert, require] = [from('/assert'), from('/require')];
  // Only require ends the test.
  const vital = (call: string): string[] =>
    require.includes('/require') ? [`${require}.${call}`] : when(`!${assert}.${call}`, 'return');
  const checked = (call: string, isVital = false): string[] => (isVital ? vital(call) : [`${assert}.${call}`]);
  return {
    equal({ actual, places, isVital }, { source, isColumn, term }) {
      if (places !== undefined) return checked(`InDelta(t, ${source}, ${actual}, 1e-${places})`);
      if (term.kind === 'zero' && !isColumn) return checked(`Nil(t, ${actual})`);
      const counted = /^len\((.*)\)$/.exec(actual)?.[1];
      if (counted) return checked(`Len(t, ${counted}, ${source})`, isVital);
      if (/^(true|false)$/.test(source)) return checked(`${source === 'true' ? 'True' : 'False'}(t, ${actual})`);
      return checked(`Equal(t, ${source}, ${actual})`, isVital);
    },
    isSet: ({ actual }) => vital(`NotNil(t, ${actual})`),
    noError: () => vital('NoError(t, err)'),
    errorIs: (_, sentinel) => checked(`ErrorIs(t, err, ${sentinel})`),
    errorText: (_, message) => checked(`EqualError(t, err, ${message})`),
  };
}

/** It stands before the call. */
export const panicCheck = (label: string, message: string): string[] => [
  'defer func() {',
  ...when(
    `got, want := ${pkg('fmt')}.Sprint(recover()), ${message}; got != want`,
    `t.Errorf(${format(label, 'panicked with %q, want %q')}, got, want)`,
  ),
  '}()',
];

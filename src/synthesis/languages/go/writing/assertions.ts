// The statements that compare, with the standard library alone or with testify.
import type { Catalogue } from '../catalogue.ts';
import type { Term } from '../messages.ts';
import { pkg, quoted } from '../source.ts';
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

export const standard = ({ types }: Catalogue): Assertions => ({
  equal({ actual, label, column, places, isVital, type }, { source, isColumn, term }, variable) {
    const { kind, basic } = types.of(type ?? term.type);
    const fail = isVital ? 't.Fatalf' : 't.Errorf';
    const verb = basic === 'string' || types.isBytes(term.type) ? '%q' : kind === 'basic' ? '%v' : '%+v';
    if (term.kind === 'zero' && !isColumn)
      return when(`${actual} != nil`, `${fail}(${format(label, `= ${verb}, want nil`)}, ${actual})`);
    const isLong = actual.endsWith(')') && !actual.startsWith('len(');
    const isInHead = kind === 'basic';
    const got = isLong ? 'got' : actual;
    const want = isColumn ? source : isInHead ? 'want' : variable(`want${column}`);
    const bound = [...(isLong ? [[got, actual]] : []), ...(!isColumn && isInHead ? [[want, source]] : [])];
    const head =
      bound.length > 0
        ? `${bound.map(([name]) => name).join(', ')} := ${bound.map(([, value]) => value).join(', ')}; `
        : '';
    const gap = term.type === 'float64' ? `${got} - ${want}` : `float64(${got} - ${want})`;
    const differs =
      places === undefined
        ? isInHead
          ? `${got} != ${want}`
          : `!${types.isBytes(term.type) ? `${pkg('bytes')}.Equal` : `${pkg('reflect')}.DeepEqual`}(${got}, ${want})`
        : `${pkg('math')}.Abs(${gap}) > 1e-${places}`;
    return [
      ...(isColumn || isInHead ? [] : [`${want} := ${source}`]),
      ...when(head + differs, `${fail}(${format(label, `= ${verb}, want ${verb}`)}, ${got}, ${want})`),
    ];
  },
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

// Values that no literal spells: contexts, times, callbacks and the like, and the names of constants.
import { STUB_FAILURE } from '../../model/setting.ts';
import type { GoSignature } from './messages.ts';
import { HTTP, pkg, plain, quoted, TYPES } from './source.ts';
import { signatureSource, type Types, typesIn, zeroOf } from './types.ts';

export interface Sample {
  /** What a test's name calls it. */
  key: string;
  of: string;
  source: string;
  /** The statements that give `source` its value, if that is a variable. */
  declaration?: string[];
  /** The call may change it, so a test keeps it in a variable of this name, to look at. */
  variable?: string;
}

const [CONTEXT, TIME, IO] = [pkg('context'), pkg('time'), pkg('io')];
const some = (of: string, ...sources: string[]): Sample[] =>
  sources.map((source) => ({ key: plain(source), of, source }));

export const NEXT: Sample = {
  key: 'next',
  of: 'handler',
  source: 'next',
  declaration: [
    `next := ${TYPES.handlerFunc}(func(w ${TYPES.writer}, _ ${TYPES.request}) {`,
    '_, _ = w.Write([]byte("next"))',
    '})',
  ],
};

export const CANCELED: Sample = {
  key: 'canceled',
  of: 'canceled context',
  source: 'canceled',
  declaration: [`canceled, cancel := ${CONTEXT}.WithCancel(${CONTEXT}.Background())`, 'cancel()'],
};

const BUFFER: Sample = { key: 'buf', of: 'buffer', source: `&${pkg('bytes')}.Buffer{}`, variable: 'buf' };
const FAILURE = `${pkg('errors')}.New(${quoted(STUB_FAILURE)})`;
const dates = ['2024, 3, 15, 12, 0', '2024, 3, 17, 23, 30', '2023, 12, 31, 6, 0', '2100, 1, 1, 0, 0'];

const KNOWN: Record<string, Sample[]> = {
  [TYPES.context]: [...some('context', `${CONTEXT}.Background()`), CANCELED],
  [`${TIME}.Time`]: some('time', ...dates.map((date) => `${TIME}.Date(${date}, 0, 0, ${TIME}.UTC)`), `${TIME}.Time{}`),
  [`*${TIME}.Location`]: some('time zone', `${TIME}.UTC`, `${TIME}.FixedZone("CET", 3600)`),
  [`${IO}.Writer`]: [BUFFER],
  [`*${pkg('bytes')}.Buffer`]: [BUFFER],
  [`*${pkg('strings')}.Builder`]: [{ ...BUFFER, key: 'builder', source: `&${pkg('strings')}.Builder{}` }],
  [`*${pkg('regexp')}.Regexp`]: some('pattern', `${pkg('regexp')}.MustCompile("[a-z]+")`),
  [`*${pkg('log')}.Logger`]: some('logger', `${pkg('log')}.Default()`),
  [`*${pkg('log/slog')}.Logger`]: some('logger', `${pkg('log/slog')}.Default()`),
  [`*${pkg('math/big')}.Int`]: some('number', ...[3, 0, -5].map((each) => `${pkg('math/big')}.NewInt(${each})`)),
  [`${pkg('net')}.IP`]: some(
    'address',
    ...['192.0.2.1', '10.0.0.1', '127.0.0.1', '2001:db8::1'].map((each) => `${pkg('net')}.ParseIP("${each}")`),
  ),
  [`*${HTTP}.ServeMux`]: some('router', `${HTTP}.NewServeMux()`),
};

/** `errors` are those that the target's file names. */
export function samplesOf(key: string, types: Types, errors: string[]): Sample[] {
  if (key === 'error') return some('error', FAILURE, ...errors);
  if (types.isHandler(key)) return [NEXT];
  const { signature } = types.of(key);
  return KNOWN[key] ?? (signature && typesIn(signature).every(types.isNameable) ? callbacksOf(signature, types) : []);
}

/** One that gives nothing, one that gives something, and one that fails. */
function callbacksOf(signature: GoSignature, types: Types): Sample[] {
  const { params, results } = signature;
  const zeros = results.map((type) => zeroOf(type, types));
  const returning = (values: string[], names?: string[]): string =>
    `func${signatureSource(signature, names)} {${values.length > 0 ? ` return ${values.join(', ')} ` : ''}}`;
  const passed = signature.isVariadic ? -1 : params.findIndex(({ type }) => type === results[0]);
  const names = params.map((_, at) => (at === passed ? 'v' : '_'));
  const given = { false: 'true', '0': '7', '""': '"pear"' }[zeros[0] ?? ''];
  return some(
    'function',
    ...(passed >= 0 ? [returning(zeros.with(0, 'v'), names)] : []),
    ...(given ? [returning(zeros.with(0, given))] : []),
    returning(zeros),
    ...(results.at(-1) === 'error' ? [returning(zeros.with(-1, FAILURE))] : []),
  );
}

const UNITS = Object.entries({ Hour: 3600e9, Minute: 60e9, Second: 1e9, Millisecond: 1e6 });
const DURATIONS = [1e9, 90e9, 5e6, 7200e9, 0, -1e9];

/** The values of a type that have a name or a usual spelling, as text. */
export const namedValuesOf = (key: string, types: Types): string[] =>
  key === TYPES.duration ? DURATIONS.map(String) : (types.of(key).constants ?? []).map(({ value }) => value);

/** `StatusOpen`, or `90 * time.Second`. */
export function nameOfValue(text: string, key: string, types: Types): string | undefined {
  if (key !== TYPES.duration) return types.of(key).constants?.find(({ value }) => value === text)?.name;
  const [unit, size = 1] = (text !== '0' && UNITS.find(([, each]) => Number(text) % each === 0)) || [];
  return unit && `${Number(text) / size} * ${TIME}.${unit}`.replace(/^1 \* /, '');
}

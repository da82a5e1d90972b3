// What a test asserts, from what was observed and the types.
import type { Observation } from '../../../model/cases.ts';
import { numberValue, type Value } from '../../../model/values.ts';
import { isWhole, placesOf, roundedText } from '../../../oracle/expectations.ts';
import type { Catalogue } from '../catalogue.ts';
import type { Term } from '../messages.ts';
import { capitalized, camelCase, pkg, quoted } from '../source.ts';
import { termOf } from '../terms.ts';

export interface Check {
  /** An expression. */
  actual: string;
  /** For a failure's message, and after `want` for a column. The column of a lone result has none. */
  label: string;
  column: string;
  /** Where it is not that of `want`, as for an interface. */
  type?: string;
  /** Undefined where it only has to be other than nil. */
  want: Term | undefined;
  /** The decimal places to which it is compared. */
  places?: number | undefined;
  /** The later checks cannot run if it fails. */
  isVital?: boolean;
  /** A row that lacks this check expects the zero value here. */
  isImplied?: boolean;
}

/** Something that a test can look at. */
export interface Place {
  actual: string;
  label: string;
  column: string;
  type: string;
}

const textTerm = (text: string): Term => ({ kind: 'string', type: 'string', text });

export function checksOf(value: Value, place: Place, catalogue: Catalogue): Check[] {
  const { type } = place;
  const { types } = catalogue;
  if (value.kind === 'opaque') return [];
  const isPointer = types.baseOf(type) !== type;
  const whole = isWhole(value) || value.kind === 'number' ? termOf(rounded(value), type, catalogue) : undefined;
  if (whole && isWhole(value)) return [{ ...place, want: whole }];
  if (value.kind === 'number')
    return whole && !isPointer && whole.type === type ? [{ ...place, want: whole, places: placesOf(value.text) }] : [];
  if (value.kind === 'list') return checksOfList(value, place, catalogue);
  if (value.kind !== 'record') return [];
  const isSet: Check[] = types.canBeNil(type) ? [{ ...place, want: undefined, isVital: true }] : [];
  const { fields = [] } = types.of(types.baseOf(type));
  const inner = value.fields.flatMap(([name, field]) => {
    const isView = name.endsWith(')');
    const own = isView ? 'string' : (fields.find((each) => each.name === name)?.type ?? '');
    const column = isView ? place.column : place.column + capitalized(name);
    return checksOf(
      field,
      { actual: `${place.actual}.${name}`, label: `${place.label}.${name}`, column, type: own },
      catalogue,
    );
  });
  return [...isSet, ...inner];
}

const rounded = (value: Value): Value =>
  value.kind === 'number' ? { ...value, text: roundedText(value.text) } : value;

function checksOfList(value: Value & { kind: 'list' }, place: Place, catalogue: Catalogue): Check[] {
  const { actual, label, column } = place;
  const { kind, elem = '' } = catalogue.types.of(place.type);
  if (!/^(slice|array|map)$/.test(kind)) return [];
  const want = termOf(numberValue(value.length ?? value.items.length), 'int', catalogue);
  const length: Check = {
    actual: `len(${actual})`,
    label: `len(${label})`,
    column: `${column}Len`,
    want,
    isVital: true,
  };
  const items = value.items.flatMap((item, index) => {
    const [key, held] = kind === 'map' && item.kind === 'list' ? item.items : [numberValue(index), item];
    const word = key?.kind === 'string' ? key.value : key?.kind === 'number' ? key.text : undefined;
    const step = `[${key?.kind === 'string' ? quoted(key.value) : word}]`;
    const own = {
      actual: actual + step,
      label: label + step,
      column: column + (word?.replace(/\W/g, '') ?? ''),
      type: elem,
    };
    return held && word !== undefined ? checksOf(held, own, catalogue) : [];
  });
  return [length, ...items];
}

/** `recorder` and `request` are variables. */
export function checksOfResponse({ value }: Observation, recorder: string, request: string): Check[] {
  return (value.kind === 'record' ? value.fields : []).flatMap(([name, field]): Check[] => {
    if (field.kind === 'number') {
      const want: Term = { kind: 'int', type: 'int', text: statusOf(field.text) };
      return [{ actual: `${recorder}.Code`, label: 'status', column: 'Status', want }];
    }
    if (field.kind !== 'string') return [];
    const want = textTerm(field.value);
    if (name === 'body') return [{ actual: `${recorder}.Body.String()`, label: 'body', column: 'Body', want }];
    const [, isRequest, header, part = ''] = /^(request )?(header )?(.*)/.exec(name) ?? [];
    const column = capitalized(camelCase(name.replace('header ', '')));
    if (!header) return [{ actual: `${request}.${part}`, label: name, column, want }];
    const actual = `${isRequest ? `${request}.Header` : `${recorder}.Header()`}.Get(${quoted(part)})`;
    return [{ actual, label: name, column, want, isImplied: !isRequest }];
  });
}

const STATUSES = Object.fromEntries(
  `200 OK,201 Created,202 Accepted,204 NoContent,301 MovedPermanently,302 Found,303 SeeOther,304 NotModified,
  307 TemporaryRedirect,308 PermanentRedirect,400 BadRequest,401 Unauthorized,403 Forbidden,404 NotFound,
  405 MethodNotAllowed,406 NotAcceptable,409 Conflict,410 Gone,413 RequestEntityTooLarge,415 UnsupportedMediaType,
  422 UnprocessableEntity,429 TooManyRequests,500 InternalServerError,501 NotImplemented,502 BadGateway,
  503 ServiceUnavailable,504 GatewayTimeout`
    .split(',')
    .map((each) => each.trim().split(' ') as [string, string]),
);

const statusOf = (code: string): string => (STATUSES[code] ? `${pkg('net/http')}.Status${STATUSES[code]}` : code);

/** Each file's content is read into a variable first. `folder` is a variable. */
export function checksOfFiles({ value }: Observation, folder: string): { reads: string[]; checks: Check[] } {
  const found: ReturnType<typeof checksOfFiles> = { reads: [], checks: [] };
  for (const [name, content] of value.kind === 'record' ? value.fields : []) {
    const path = `${pkg('path/filepath')}.Join(${folder}, ${quoted(name)})`;
    const [variable, column] = [`${camelCase(name)}File`, capitalized(camelCase(name))];
    if (content.kind === 'string') {
      found.reads.push(`${variable}, _ := ${pkg('os')}.ReadFile(${path})`);
      found.checks.push({ actual: `string(${variable})`, label: name, column, want: textTerm(content.value) });
    } else if (content.kind === 'null') {
      found.reads.push(`_, ${variable}Err := ${pkg('os')}.Stat(${path})`);
      const want: Term = { kind: 'bool', type: 'bool', text: 'true' };
      found.checks.push({ actual: `${pkg('os')}.IsNotExist(${variable}Err)`, label: `${name} is gone`, column, want });
    }
  }
  return found;
}

export const EMPTY_TEXT = textTerm('');

// The first half of a test's name: what the call does. Each function gives its wordings, the most telling first.
import { type Case, lastCall, type Thrown } from '../../../model/cases.ts';
import type { Slot } from '../../../model/shapes.ts';
import { type Callee, keyOf, partsOf, type Value } from '../../../model/values.ts';
import type { PythonOutcome, Use } from '../messages.ts';
import type { Argument } from '../writing/source.ts';
import { described, gistOf, itemCount, spelled, viewIn, withoutLooseEnd } from './words.ts';

const MAX_LISTED = 16;
const MAX_COMPLAINT = 5;

/** `given` are the arguments of the last call. */
export function outcomesOf(calls: Case, outcome: PythonOutcome, given: Argument[]): string[] {
  const { thrown, warning, observed, steps } = outcome;
  const [first] = observed;
  if (thrown) return [`raises ${thrown.name}`, 'raises'];
  if (warning) return ['warns'];
  if (!first || first.unchanged) return ['changes nothing'];
  const { subject, value } = first;
  const changed = given.find(({ index }) => index === subject);
  if (changed) return [effectOn(changed, value)];
  if (subject === 'output') return [`prints ${contentOf(value)}`, 'prints'];
  if (subject === 'receiver') return stateOf(value, 'leaves');
  return resultOf(value, lastCall(calls).callee, given, steps.at(-1)?.use);
}

/** What an error's message adds to its class: `fails with wrong number of parts`, `fails on commit_id`. */
export function complaintsOf({ name, message }: Thrown): string[] {
  const clause = /^[^:]*?\(([a-z]+ [a-z][^)]*)\)/i.exec(message)?.[1] ?? message;
  const words = /^[a-z_][\w ]*(?:'[\w.]+')?/i.exec(clause.replace(/^["']/, ''))?.[0].split(' ') ?? [];
  const complaint = withoutLooseEnd(words.slice(0, MAX_COMPLAINT).join(' ').trim().toLowerCase());
  const isNews = complaint.includes(' ') && complaint.replaceAll(' ', '') !== name.toLowerCase();
  const culprit = /([a-z][\w-]+)'$/i.exec(message)?.[1];
  return [...(isNews ? [`fails with ${complaint}`] : []), ...(culprit ? [`raises ${name} on ${culprit}`] : [])];
}

function effectOn({ slot, value }: Argument, seen: Value): string {
  if (value.kind !== 'recorder') return `changes ${slot.name.length > 1 ? slot.name : 'its argument'} in place`;
  const callback = slot.name.length > 2 ? slot.name : 'the callback';
  return partsOf(seen).length === 0 ? `never calls ${callback}` : `passes ${contentOf(seen)} to ${callback}`;
}

function stateOf(value: Value, verb: string): string[] {
  const view = viewIn(value);
  if (value.kind === 'record' && value.fields[0]?.[0] === 'vars({})') return ['stores its arguments'];
  if (view) return [`${verb} ${contentOf(view)}`];
  const [name = 'its state', field] = (value.kind === 'record' && value.fields[0]) || [];
  const content = field && (spelled(field) ?? listed(partsOf(field)));
  return [...(content ? [`sets ${name} to ${content}`] : []), `sets ${name}`];
}

function resultOf(value: Value, { kind, path }: Callee, given: Argument[], use: Use | undefined): string[] {
  if (kind === 'construct') return stateOf(value, viewIn(value)?.kind === 'string' ? 'reads as' : 'holds');
  const shown = path[0] === '__repr__' && value.kind === 'string' && gistOf(value.value.replace(/^<?\w+/, ''));
  return shown ? [`shows ${shown}`] : returned(value, given, use && use !== 'enter' ? 'yields' : 'returns');
}

function returned(value: Value, given: Argument[], verb: string): string[] {
  const view = viewIn(value);
  const change = given.map((argument) => relationTo(argument, view ?? value, verb, given.length === 1)).find(Boolean);
  const truth = value.kind === 'boolean' && `is ${value.value}`;
  const wordings = [truth || change, `${verb} ${contentOf(view ?? value)}`, `${verb} ${described(value)}`];
  return wordings.filter((wording) => typeof wording === 'string');
}

/** Where the result is one of the arguments, or a rearrangement of it, that says more than its value. */
function relationTo({ slot, value }: Argument, result: Value, verb: string, isAlone: boolean): string | undefined {
  if (keyOf(value) === keyOf(result)) return echoOf(slot, value, isAlone)?.replace(/^/, `${verb} `);
  return value.kind === 'list' && result.kind === 'list' ? rearrangementOf(value.items, result.items) : undefined;
}

function echoOf({ name, optional }: Slot, value: Value, isAlone: boolean): string | undefined {
  if (optional && name.length > 1) return `the ${name}`;
  // Two numbers are often equal by chance.
  return value.kind === 'number' ? undefined : `${isAlone || name.length < 2 ? 'its input' : name} unchanged`;
}

function rearrangementOf(input: Value[], result: Value[]): string | undefined {
  const [before = [], after = []] = [input, result].map((items) => items.map(keyOf));
  if (after.length === 0 || !after.every((item) => before.includes(item))) return undefined;
  if (after.length < before.length) return `keeps ${after.length} of ${before.length} items`;
  return before.length > 2 && keyOf(before.toReversed()) === keyOf(after) ? 'reverses the order' : undefined;
}

/** A result is best known by what it holds, where an input is by its sort. */
function contentOf(value: Value): string {
  if (value.kind === 'string') return spelled(value) ?? gistOf(value.value) ?? (value.value ? 'text' : 'empty text');
  return value.kind === 'list' ? itemsOf(value) : described(value);
}

function itemsOf(list: Value & { kind: 'list' }): string {
  const { items, length = items.length } = list;
  const [only] = length === 1 ? items : [];
  if (only?.kind === 'string') return contentOf(only);
  const count = described(list).includes('pair') ? described(list) : itemCount(length);
  return (length === items.length && listed(items)) || count;
}

function listed(items: Value[]): string | undefined {
  const words = items.map(spelled);
  const text = words.join(words.length === 2 ? ' and ' : ' ');
  return words.every(Boolean) && text.length <= MAX_LISTED ? text : undefined;
}

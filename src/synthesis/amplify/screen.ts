// What a rendered component shows, as facts. Unlike any other sighting, an element that is not there can be asserted too.
import { linesOf } from '../../targets/target.ts';
import { NULL, stringValue, type Value } from '../model/values.ts';
import { isEdited, textOf } from './draft.ts';
import { type Fact, holdsIn } from './facts.ts';
import type { Probe } from './probe.ts';
import type { Recording, ScreenElement } from './recording.ts';
import type { Wants } from './wants.ts';

const MAX_TELLING = 2;
const MAX_SHOWN = 40;
/** It depends on the time zone. */
const TIME_OF_DAY = /\d:\d\d/;

/** The facts, with those of the screen in the order of their interest, and with what only the `others` showed. */
export function withScreen(
  facts: Fact[],
  probe: Probe,
  wants: Wants,
  [before, ...mutated]: (Recording | undefined)[],
  isFleeting: (text: string) => boolean,
): Fact[] {
  const { draft, recording } = probe;
  const lines = wants.file.text.split('\n');
  const gaps = linesOf(wants.aim.target).map((line) => lines[line - 1]);
  const places = [gaps.join('\n'), textOf(draft), wants.node.text, wants.file.text];
  const distanceOf = ({ sighting: { element } }: Fact): number => {
    const at = places.findIndex((text) => text.includes(element?.label ?? ''));
    return at < 0 ? places.length : at;
  };
  const seen = new Set(recording.sightings.map(({ expression }) => expression));
  const absent = [before, ...mutated]
    .flatMap((run) => run?.sightings ?? [])
    .filter(({ element, expression }) => element && !element.aspect && seen.size < seen.add(expression).size)
    .map((sighting): Fact => ({ sighting: { ...sighting, isLate: false }, path: [], value: NULL }));
  const isAbsence = ({ value }: Fact): boolean => value.kind === 'null';
  const onScreen = [...facts.filter(({ sighting }) => sighting.element), ...absent]
    .filter(({ sighting: { element } }) => !isFleeting(element?.label ?? '') && !TIME_OF_DAY.test(element?.label ?? ''))
    .filter((fact) => !isAbsence(fact) || distanceOf(fact) < places.length)
    .sort((one, other) => +isAbsence(one) - +isAbsence(other) || distanceOf(one) - distanceOf(other));
  const telling = onScreen
    .filter((fact) => (isEdited(draft) ? before && !holdsIn(before, fact) : !isAbsence(fact)))
    .filter((fact) => distanceOf(fact) < places.length && /^(text)?$/.test(fact.sighting.element?.aspect ?? ''))
    .slice(0, MAX_TELLING);
  return [
    ...facts.filter(({ sighting }) => !sighting.element),
    ...onScreen.map((fact) => ({ ...fact, isTelling: telling.includes(fact) })),
  ];
}

export function screenInWords(
  { role, label, aspect }: ScreenElement,
  value: Value,
  show: (value: Value) => string,
): string {
  const text = aspect === 'text' && value.kind === 'string' ? value.value.trim().replace(/\s+/g, ' ') : label;
  const quote = text && text.length <= MAX_SHOWN ? show(stringValue(text)) : undefined;
  const isControl = /^(button|link|checkbox|switch|dialog|tab)$/.test(role ?? '');
  const it = !quote ? `the ${role ?? 'text'}` : isControl ? `the ${quote} ${role}` : quote;
  const isOn = value.kind === 'boolean' && value.value;
  if (value.kind === 'null') return `does not show ${it}`;
  if (aspect === 'href') return `points ${it} to ${show(value)}`;
  if (aspect === 'disabled') return `${isOn ? 'disables' : 'enables'} ${it}`;
  if (aspect === 'checked') return `${isOn ? 'checks' : 'unchecks'} ${it}`;
  return aspect === 'value' ? `fills ${it} with ${show(value)}` : `shows ${it}`;
}

// A Go build constraint or a Rust `cfg`, and the tags or features that would meet it.
import type { Unbuilt } from '../result.ts';

/** A `name` is a switch. A `fact` is about the platform, and `holds` is undefined where heal cannot tell. */
export type SkipCondition =
  | { name: string }
  | { fact: string; holds: boolean | undefined }
  | { not: SkipCondition }
  | { all: SkipCondition[] }
  | { any: SkipCondition[] };

export interface Switches {
  noun: 'build tag' | 'feature';
  /** Its key in heal.toml. */
  setting: string;
  on: ReadonlySet<string>;
  /** Whether heal may switch it on unasked. */
  isFree(name: string): boolean;
}

/** By these names, projects keep out of a plain run what needs services, time or another toolchain. */
const OPT_IN =
  /integ|e2e|end.?to.?end|acceptance|functional|smoke|network|online|external|docker|container|database|postgres|mysql|mongo|redis|staging|destructive|manual|stress|nightly|unstable|(^|[-_.])(it|db|live|prod|production|system|cloud|aws|gcp|azure|slow|long|bench|ignore|tools|mage)(.?tests?)?($|[-_.])/i;
const MOST_NAMES = 8;

export function isOptIn(name: string): boolean {
  return OPT_IN.test(name);
}

/** Undefined unless the condition fails for certain. */
export function whyUnbuilt(
  condition: SkipCondition,
  switches: Switches,
): Pick<Unbuilt, 'reason' | 'needs'> | undefined {
  const { noun, setting, on, isFree } = switches;
  if (holds(condition, on) !== false) return undefined;
  const off = [...new Set(namesIn(condition))].filter((name) => !on.has(name)).slice(0, MOST_NAMES);
  const enough = off
    .reduce<string[][]>((sets, name) => [...sets, ...sets.map((set) => [...set, name])], [[]])
    .filter((set) => holds(condition, new Set([...on, ...set])) !== false)
    .sort((a, b) => a.length - b.length);
  const needs = enough.find((set) => set.every(isFree));
  const least = needs ?? enough[0];
  if (!least) return { reason: `it is only for ${textOf(condition)}` };
  const names = `${noun}${least.length > 1 ? 's' : ''} ${least.join(' and ')}`;
  return { reason: `it needs the ${names}, which ${setting} in heal.toml switches on`, needs };
}

function holds(condition: SkipCondition, on: ReadonlySet<string>): boolean | undefined {
  if ('name' in condition) return on.has(condition.name);
  if ('fact' in condition) return condition.holds;
  const values = partsOf(condition).map((part) => holds(part, on));
  const decisive = 'any' in condition;
  if (values.includes(decisive)) return !('all' in condition);
  return values.includes(undefined) ? undefined : 'all' in condition;
}

function partsOf(condition: SkipCondition): SkipCondition[] {
  if ('not' in condition) return [condition.not];
  if ('all' in condition) return condition.all;
  return 'any' in condition ? condition.any : [];
}

function namesIn(condition: SkipCondition): string[] {
  return 'name' in condition ? [condition.name] : partsOf(condition).flatMap(namesIn);
}

function textOf(condition: SkipCondition, isInner = false): string {
  if ('name' in condition) return condition.name;
  if ('fact' in condition) return condition.fact;
  if ('not' in condition) return `!${textOf(condition.not, true)}`;
  const parts = partsOf(condition);
  const text = parts
    .map((part) => textOf(part, isInner || parts.length > 1))
    .join('all' in condition ? ' && ' : ' || ');
  return isInner && parts.length > 1 ? `(${text})` : text;
}

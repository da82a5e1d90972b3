// A case that reached for the clock, a variable, a file or the network is tried again with a fixture for it.
import path from 'node:path';
import type { Case, Outcome } from '../model/cases.ts';
import { type Fixture, fixtureOf, type Need, type NeedRule } from '../model/setting.ts';
import { ANY, type Shape } from '../model/shapes.ts';
import type { Subject } from '../model/subject.ts';
import { leavesOf, stringValue, UNDEFINED, type Value } from '../model/values.ts';
import type { Sampler } from './sampler.ts';
import { slotOfFixture, spotsOf, TIMES } from './spots.ts';
import { wordsOf } from './vocabulary.ts';

const FOLDER_NAME = /\b(dir|directory|folder|root|cwd)$/;
const FILE_NAME = /\b(file|filename|filepath|path|src|dest|destination)$/;
const CONTENTS = ['hello world\n', '{"name": "Ada"}'].map(stringValue);
const MAX_FIELDS = 24;

export const isPathName = (name: string): boolean => [FOLDER_NAME, FILE_NAME].some((sort) => sort.test(wordsOf(name)));

export function needsIn(text: string, rules: NeedRule[]): Need[] {
  const read = [...text.matchAll(/\.([a-z]\w*)\b(?!\()|(?:\[|\.get\()['"](\w+)['"]/g)];
  const names = [...new Set(read.map(([, field, key]) => field ?? (key as string)))].slice(0, MAX_FIELDS);
  const data: Shape = { kind: 'record', fields: names.map((name) => ({ name, shape: ANY, optional: true })) };
  return text.split('\n').flatMap((code, at) =>
    rules.flatMap(({ kind, pattern, answer }) =>
      [...code.matchAll(pattern)].map(([, name = '']) => ({
        kind,
        name,
        line: at + 1,
        answer: answer?.(data, text),
      })),
    ),
  );
}

/** The same calls with the fixtures that they turned out to lack. None if there is no such fixture. */
export function withFixtures(tried: Case, outcome: Outcome, sampler: Sampler): Case[] {
  const isHidden = outcome.observed.some(({ value }) => leavesOf(value).some(({ kind }) => kind === 'opaque'));
  if (outcome.ending !== 'blocked' && outcome.ending !== 'unsteady' && !isHidden) return [];
  const { subject } = sampler.seedPool;
  const { setting, calls } = tried;
  const isMet = ({ kind, name }: Need): boolean =>
    setting.some((fixture) => fixture.kind === kind && (fixture.name === name || kind === 'stub'));
  const need = subject.needs.find((each) => outcome.lines.includes(each.line) && !isMet(each));
  if (!need) return outcome.ending === 'blocked' ? inFolder(tried, outcome, subject) : [];
  const { kind, name } = need;
  const values = kind === 'clock' ? TIMES.slice(0, 1) : [sampler.value(slotOfFixture(need, subject)), UNDEFINED];
  return values.map((value) => ({ calls, setting: [...setting, { kind, name, value }] }));
}

/** With each argument that is named like a path leading into a temporary folder: empty, and with the files that it may want. */
function inFolder(tried: Case, { lines }: Outcome, subject: Subject): Case[] {
  const names: string[] = [];
  let moved = tried;
  for (const [at, { value, slot }] of spotsOf(tried, subject).entries()) {
    const isText = value.kind === 'string';
    if (!isPathName(slot.name) || !(isText || (value.kind === 'code' && value.of === 'Path'))) continue;
    const name = nameInFolder(slot.name, isText ? value.value : '', names);
    names.push(name);
    moved = spotsOf(moved, subject)[at]?.put({ kind: 'path', name, isText }) ?? moved;
  }
  if (names.length === 0) return [];
  if (fixtureOf(tried.setting, 'folder')) return [moved];
  const named = subject.constants.flatMap(({ value, line }) =>
    value.kind === 'string' && lines.includes(line) ? value.value : [],
  );
  const file = [...names, ...named].find(isFileName) ?? 'notes.txt';
  const folder: Fixture = { kind: 'folder', name: '', value: UNDEFINED };
  const holding = (value: Value): Fixture[] => [folder, { kind: 'file', name: file, value }];
  return [[folder], ...CONTENTS.map(holding)].map((added) => ({ ...moved, setting: [...moved.setting, ...added] }));
}

const isFileName = (text: string): boolean => /^[\w-]*(\.[a-z]\w*)+$/i.test(text);

/** The first folder is the temporary one itself. */
function nameInFolder(parameter: string, given: string, taken: string[]): string {
  const own = wordsOf(parameter).replaceAll(' ', '-');
  const options = FOLDER_NAME.test(wordsOf(parameter))
    ? ['', own]
    : [path.posix.basename(given), 'notes.txt', `${own}.txt`].filter(isFileName);
  return options.find((name) => !taken.includes(name)) ?? own;
}

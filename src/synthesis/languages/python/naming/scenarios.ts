// The second half of a test's name: the condition that it meets, or what it is given.
import type { Case } from '../../../model/cases.ts';
import type { Slot } from '../../../model/shapes.ts';
import type { Call } from '../../../model/values.ts';
import type { Catalogue } from '../catalogue.ts';
import { type Argument, passing } from '../writing/source.ts';
import { described, spelled } from './words.ts';

const MAX_SAID = 2;

/** Every wording that is true of `focus`, the most telling first. `before` are the calls that set its scene. */
export function scenariosOf(focus: Call, before: Case, condition: string | undefined, catalogue: Catalogue): string[] {
  const given = passing(focus, catalogue);
  const when = condition ? whenOf(condition, focus, catalogue) : '';
  const [first, all, options] = [dataOf(given, 1), dataOf(given, MAX_SAID), optionsOf(given)];
  const scene = sceneOf(before, catalogue);
  const parts = [[when], [first, options], [options], [first], [scene], [all, options], [first, scene], [when, first]];
  return parts.map((some) => some.join(' ').trim()).filter(Boolean);
}

function whenOf(condition: string, focus: Call, catalogue: Catalogue): string {
  // A mark has no word, and would leave the condition hanging.
  if (/(['"])[^a-z\d]*\1|\b(kw|kwargs)\b/i.test(condition)) return '';
  const [subject] = condition.split(' ');
  const isParameter = catalogue.signatureOf(focus.callee).parameters.some(({ name }) => name === subject);
  const isPassed = passing(focus, catalogue).some(({ slot }) => slot.name === subject);
  // What the code later made of a parameter that the test leaves out would only puzzle a reader.
  if (isParameter && !isPassed) return / is (None|not given)$/.test(condition) ? `without ${subject}` : '';
  return `when ${condition.replace(/^the length of (\w+) is/, '$1 length is')}`;
}

const isOption = ({ slot }: Argument): boolean => slot.keyword === true && slot.optional === true;

const isCallback = ({ value }: Argument): boolean =>
  value.kind === 'recorder' || (value.kind === 'code' && value.of === 'function');

/** `for three keys` says more than `for three items`. */
const inOwnWords = (words: string, { name }: Slot): string =>
  /^[a-z]{3,}s$/.test(name) && !/^(args|values)$/.test(name) ? words.replace(/ items$/, ` ${name}`) : words;

function dataOf(given: Argument[], most: number, link = 'for'): string {
  const data = given.filter((argument) => !isOption(argument) && !isCallback(argument)).slice(0, most);
  const words = data.map(({ slot, value }) => {
    const isLabelled = value.kind === 'number' && spelled(value) && slot.name.length > 1 && !slot.rest;
    return isLabelled && !/^(val|value|number|num|other)$/.test(slot.name)
      ? `${slot.name} ${spelled(value)}`
      : inOwnWords(described(value), slot);
  });
  return words.length > 0 ? `${link} ${words.join(' and ')}` : '';
}

/** `with strict and limit 5`, `without lower`. */
function optionsOf(given: Argument[]): string {
  const options = given.filter(isOption);
  const isOff = ({ value }: Argument): boolean => value.kind === 'boolean' && !value.value;
  const said = ({ slot, value }: Argument): string => {
    const setting = value.kind === 'boolean' ? undefined : spelled(value);
    return setting && setting.length <= 8 ? `${slot.name} ${setting}` : slot.name;
  };
  const on = options.filter((option) => !isOff(option));
  const [link, named] = on.length > 0 ? ['with', on] : ['without', options];
  return named.length > 0 ? `${link} ${named.slice(0, MAX_SAID).map(said).join(' and ')}` : '';
}

function sceneOf([origin, ...steps]: Case, catalogue: Catalogue): string {
  const names = new Set(steps.map(({ callee }) => callee.path.at(-1) ?? 'a call'));
  if (names.size > 0) return `after ${[...names].slice(-MAX_SAID).join(' and ')}`;
  if (!origin) return '';
  if (origin.callee.kind === 'constant') return `on ${origin.callee.path.at(-1)}`;
  const given = passing(origin, catalogue);
  return dataOf(given, 1, 'given') || optionsOf(given) || 'when new';
}

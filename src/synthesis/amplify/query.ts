// Edits that add to a request's URL a parameter that the target reads from the query string.
import { kindByName, usualNumbers, usualStrings, wordsOf } from '../inputs/vocabulary.ts';
import { stringValue } from '../model/values.ts';
import { type Draft, type Edit, enteredIn, textOf } from './draft.ts';
import { interestIn } from './edits/context.ts';
import type { Amplifier } from './language.ts';
import type { Probe } from './probe.ts';
import type { Wants } from './wants.ts';

const READS = [
  /\b(?:request\.(?:args|GET|values|query_params)|\w\.query|searchParams)(?:\.(?:get|getlist|getAll|has)\(|\[|\()['"]([\w-]+)['"]/g,
  /\b(?:req|request|ctx)\.query\.(\w+)\b(?!\()/g,
  /['"]([\w-]+)['"] (?:not )?in request\.(?:args|GET|values|query_params)\b/g,
];
const TAKEN_APART = /\{([^{}]+)\} = (?:req|request|ctx)\.query\b/g;
const URL = /(['"`])(?:\/|https?:\/\/)[^'"`\n]*(?=\1)/;
const URL_BY_NAME = /\b(reverse|url_for)\([^()]*\)/;
const PLAIN = /^[\w.:-]+$/;
const MAX_VALUES = 3;

/** Made from one probe, whose set-up gives a filter the most to choose from. A shorter one would win, and show nothing. */
export function queryEdits(probes: Probe[], wants: Wants, language: Amplifier): (Edit & Pick<Probe, 'origin'>)[] {
  const names = namesIn(wants.node.text);
  const words = [...new Set(names.flatMap((name) => wordsOf(name).split(/[ -]/)))];
  const scoreOf = ({ draft }: Probe): number =>
    // A redirect that is followed would lose the query.
    (/\bget\(/.test(draft.act.expression) ? words.length + 1 : 0) +
    words.filter((word) => draft.setUp.some(({ text }) => new RegExp(`\\b${word}['"]?[:=]`).test(text))).length;
  const [parent] = probes
    .filter(({ draft: { act, seed } }) => !seed.vary && (URL.test(act.expression) || URL_BY_NAME.test(act.expression)))
    .sort((one, other) => scoreOf(other) - scoreOf(one) || textOf(one.draft).length - textOf(other.draft).length);
  if (!parent) return [];
  const { draft, origin } = parent;
  return names
    .filter((name) => !new RegExp(`[?&]${name}=`).test(draft.act.expression))
    .flatMap((name) =>
      valuesFor(name, names, wants).map((value, at) => ({
        draft: withParameter(draft, `${name}=${value}`, language),
        says: `when ${name} is ${language.literal(stringValue(value), draft.seed)}`,
        weight: 2 * interestIn(name, wants.guards) + 4 - at,
        origin,
      })),
    );
}

/** Whether this step of the set-up enters what the query then keeps off the page. Without it there is nothing to see. */
export function isFilteredOut({ draft, recording }: Probe, step: number): boolean {
  const entered = enteredIn({ ...draft, setUp: draft.setUp.slice(step, step + 1) });
  return (
    /\?[\w-]+=/.test(draft.act.expression) &&
    recording.sightings.some(
      ({ phrase = '', value }) => entered.includes(phrase) && value.kind === 'boolean' && !value.value,
    )
  );
}

function namesIn(code: string): string[] {
  const read = READS.flatMap((pattern) => [...code.matchAll(pattern)].flatMap(([, name]) => name ?? []));
  const fields = [...code.matchAll(TAKEN_APART)].flatMap(([, list = '']) => list.match(/(?<=(^|,)\s*)\w+/g) ?? []);
  return [...new Set([...read, ...fields])];
}

/** What the conditions hold it against, and then what a person would write. */
function valuesFor(name: string, keys: string[], { guards }: Wants): string[] {
  const compared = guards
    .filter(({ names }) => names.includes(name))
    .flatMap(({ values }) =>
      values.flatMap((value) => (value.kind === 'string' ? value.value : value.kind === 'number' ? value.text : [])),
    );
  const isNumber = kindByName(name) === 'number' || /^(page|per.?page|limit|offset)$/i.test(name);
  const usual = isNumber ? usualNumbers(name).map(String) : [...usualStrings(name), ...usualStrings('')];
  const isFit = (value: string): boolean => PLAIN.test(value) && !keys.includes(value);
  return [...new Set([...compared.filter(isFit).slice(0, MAX_VALUES), ...usual.filter(isFit).slice(0, 1)])];
}

function withParameter(draft: Draft, pair: string, language: Amplifier): Draft {
  const { expression: old } = draft.act;
  const expression = URL.test(old)
    ? old.replace(URL, (url) => `${url}${url.includes('?') ? '&' : '?'}${pair}`)
    : old.replace(URL_BY_NAME, (url) => `${url} + ${language.literal(stringValue(`?${pair}`), draft.seed)}`);
  return { ...draft, act: { ...draft.act, expression } };
}

// An amplified test's name in words: the outcome, then the scenario. Its language gives it the form of its neighbours.
import { STUB_FAILURE } from '../model/setting.ts';
import type { Branch } from '../model/subject.ts';
import { isAbsent, leavesOf, type Value } from '../model/values.ts';
import { wordsOf } from '../inputs/vocabulary.ts';
import { counted } from '../../system/wording.ts';
import { nounOf } from '../naming/describe.ts';
import { clausesOf, textOf } from './draft.ts';
import { givenBy } from './driven.ts';
import { type Fact, isCount } from './facts.ts';
import type { Winner } from './finish.ts';
import { screenInWords } from './screen.ts';

const MAX_SHOWN = 30;
const MAX_SCENARIO = 56;

export function wordsFor(winner: Winner, branches: Branch[], show: (value: Value) => string): string {
  const { quest, probe, verdict } = winner;
  const { name } = quest.wants;
  const { seed } = probe.draft;
  const around = [seed.file.path, ...seed.test.suites.map((suite) => suite.name)].join(' ');
  const scenario = scenarioOf(winner, branches);
  const isPlain =
    (verdict.facts[0]?.sighting.sort === 'status' && !textOf(probe.draft).includes(`${name}(`)) ||
    scenario.includes(name) ||
    seed.vary !== undefined ||
    !/^[a-z]\w+$/i.test(name) ||
    wordsOf(around).replace(/\W/g, ' ').includes(wordsOf(name));
  const outcome = givenBy(name, probe.draft, verdict) ?? outcomeOf(winner, show);
  const link = /^(returns|throws|rejects|passes|gives|responds)/.test(outcome) ? 'from' : 'in';
  return [outcome, isPlain ? '' : `${link} ${name}`, scenario].filter(Boolean).join(' ');
}

/** A message's first clause, if that is short and has words. */
function gistOf(message: string): string | undefined {
  const [clause = ''] = message.split(/[.,;:!](?:\s|$)|\n|\s\(/);
  return /^[\w .-]{8,48}$/.test(clause) && clause.includes(' ') ? clause : undefined;
}

function outcomeOf({ verdict: { thrown, isAwaited, headline } }: Winner, show: (value: Value) => string): string {
  if (thrown?.message.includes(STUB_FAILURE)) return 'passes on the error';
  const code = thrown?.fields && leavesOf(thrown.fields).find(({ kind }) => kind === 'number');
  if (code) return `${isAwaited ? 'rejects with' : 'throws'} ${show(code)}`;
  if (thrown) {
    const gist = gistOf(thrown.message);
    return `${isAwaited ? 'rejects with' : 'throws'} ${gist ? show({ kind: 'string', value: gist }) : thrown.name || 'an error'}`;
  }
  return headline ? factInWords(headline, show) : 'returns';
}

function factInWords(fact: Fact, show: (value: Value) => string): string {
  const { sighting, path, value } = fact;
  if (sighting.element) return screenInWords(sighting.element, value, show);
  if (sighting.sort === 'calls' && !sighting.phrase) return callsInWords(fact, show);
  const field = path.findLast((step) => step.kind === 'field')?.name;
  const name = field ?? /([\w$-]+)['")\]]*(?:\(\))?$/.exec(sighting.expression)?.[1] ?? 'it';
  const said = shortly(value, show);
  if (sighting.phrase) return phraseInWords(sighting.phrase, value, show);
  if (sighting.sort === 'status') return `responds with ${said}`;
  if (isCount(fact) && value.kind === 'number') return `gives ${counted(Number(value.text), nounOf(name) ?? 'item')}`;
  if (sighting.sort === 'result' || sighting.sort === 'body')
    return `returns ${[field, said].filter(Boolean).join(' ') || (value.kind === 'string' && gistOf(value.value)) || 'the result'}`;
  if (isEmpty(value)) return `clears ${name}`;
  return said ? `sets ${name} to ${said}` : `sets ${name}`;
}

const isEmpty = (value: Value): boolean => isAbsent(value) || (value.kind === 'string' && value.value === '');

const phraseInWords = (phrase: string, isThere: Value, show: (value: Value) => string): string =>
  `${isThere.kind === 'boolean' && isThere.value ? 'shows' : 'omits'} ${show({ kind: 'string', value: phrase })}`;

/** The value, or one field of it, if that is short. */
function shortly(value: Value, show: (value: Value) => string): string | undefined {
  // A member of an enumeration says enough by its own name.
  const member = value.kind === 'code' ? /\.([A-Z][A-Z_]+)$/.exec(value.text)?.[1] : undefined;
  if (member) return member;
  if (value.kind !== 'record') return show(value).length <= MAX_SHOWN ? show(value) : undefined;
  const detail = value.fields.find(([, part]) => leavesOf(part).length === 1 && show(part).length <= MAX_SHOWN);
  return detail && `${detail[0]} ${show(detail[1])}`;
}

function callsInWords(fact: Fact, show: (value: Value) => string): string {
  const { sighting, value } = fact;
  const gist = leavesOf(value).flatMap((leaf) => (leaf.kind === 'string' && gistOf(leaf.value)) || [])[0];
  const verb = /\b(warn|log)(?:ing)?$/.exec(sighting.expression)?.[1];
  if (verb && gist) return `${verb}s ${show({ kind: 'string', value: gist })}`;
  const callee = sighting.expression
    .split('.')
    .slice(-2)
    .join('.')
    .replace(/^mock_?|_?Mock$/, '');
  return isCount(fact) && value.kind === 'number' && value.text === '0' ? `does not call ${callee}` : `calls ${callee}`;
}

/** What the edits did, or else the condition that only this draft meets. */
function scenarioOf({ probe, lines, quest }: Winner, branches: Branch[]): string {
  // A later value for a name takes the place of an earlier one.
  const clauses = [...new Map(clausesOf(probe.draft).map((says) => [says.replace(/ is .*/, ''), says])).values()];
  const told = clauses
    .map((clause, at) => (at > 0 && clause.startsWith('when ') ? clause.replace('when', 'and') : clause))
    .join(' ');
  const condition = probe.branches
    .map((id) => branches[id])
    .findLast((branch) => branch?.telling && branch.phrase && lines.includes(branch.line));
  const isVague = told === '' || told.length > MAX_SCENARIO || /^(for|with another) /.test(told);
  const failing = quest.wants.calls.find(
    ({ handlers: [handler] }) => handler && lines.some((line) => handler.line <= line && line <= handler.endLine),
  );
  if (isVague && failing) return `when ${failing.callee.replace(/^(this|self)\./, '')} fails`;
  if (isVague && condition) return `when ${condition.phrase}`;
  return told.length > MAX_SCENARIO ? (clauses.findLast(({ length }) => length <= MAX_SCENARIO) ?? '') : told;
}

/** For a name that another test has already: what the draft gives the guards around its lines. */
export function distinctionsOf({ probe, lines, quest }: Winner): string[] {
  const given = textOf(probe.draft).split(/[^\w-]+/);
  const around = quest.wants.guards.filter(
    ({ node: { parent } }) => parent && lines.some((line) => parent.line <= line && line <= parent.endLine),
  );
  return around.flatMap(({ names }) => names.filter((name) => given.includes(name))).map((name) => `with ${name}`);
}

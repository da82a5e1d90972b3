import { diff } from '../../api/diff.ts';
import { type BehaviourChange, OUT_OF_TIME } from '../../compare/diff/document.ts';
import { behaviourSentence, noticeOf, untriedIn } from '../../output/behaviour-wording.ts';
import { code, words } from '../../output/formats/fitting.ts';
import { counted } from '../../system/wording.ts';
import type { Check, Remark } from './check.ts';

export const behaviour: Check = {
  title: 'Changed behaviour',
  weight: 2,
  columns: ['Call', 'Before', 'After', 'Tests'],
  isEnforced: ({ failOn }) => failOn.includes('changed-behaviour'),
  async run(call, { base, within, unconfined }, seconds) {
    const document = await diff(call, { ref: base, within, unconfined, behaviour: true, timeBudget: seconds });
    const changes = document.behaviour_changes ?? [];
    const unnoticed = changes.filter(({ noticed }) => noticed === false).length;
    const unasked = changes.filter(({ noticed }) => noticed === null).length;
    const untried = untriedIn(document);
    const late = untried.filter(({ reason }) => reason === OUT_OF_TIME);
    const sentence = (behaviourSentence(document) ?? '').replace(/^Behaviour: (.)/, (_, first) => first.toUpperCase());
    return {
      headline: [
        sentence,
        unnoticed > 0 && `No test notices ${changes.length > 1 ? `${unnoticed} of them` : 'it'}.`,
        changes.length === 0 &&
          document.behaviour_searches?.some(({ inputs }) => inputs > 0) &&
          'Other inputs may show one.',
      ]
        .filter(Boolean)
        .join(' '),
      fallsShort: unnoticed > 0,
      remarks: changes.map(remarkOn),
      gaps: [
        late.length > 0 && `The time ran out before ${counted(late.length, 'function')}. Raise \`time-budget\`.`,
        unasked > 0 && `The suite could not be run on ${counted(unasked, 'difference')}.`,
      ].filter((gap) => gap !== false),
      limits: untried.filter((each) => !late.includes(each)).map(({ target, reason }) => `\`${target}\`: ${reason}`),
      advice: unnoticed > 0 ? 'If a difference is meant, add its call to the tests.' : undefined,
      outputs: { 'behaviour-changes': unasked + late.length > 0 ? null : unnoticed },
    };
  },
};

function remarkOn(change: BehaviourChange): Remark {
  const { file, line, call, before, after, noticed } = change;
  return {
    file,
    line,
    isFault: noticed !== true,
    title: 'Changed behaviour',
    message: `${call}\nBefore: ${before}\nAfter: ${after}\n${noticeOf(change)}`,
    cells: [code(call), code(before), code(after), words(noticeOf(change))],
  };
}

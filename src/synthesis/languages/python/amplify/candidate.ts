// A draft as a test that reports to the recorder, executor/heal_recorder.py.
import { cleanUpOf, looksOf, resultNameOf } from '../../../amplify/afterwards.ts';
import { type Draft, type Heading, linesOf, type Seed } from '../../../amplify/draft.ts';
import type { Orders } from '../../../amplify/recording.ts';
import { packagePath } from '../../../../system/paths.ts';
import { quoted } from '../writing/source.ts';

const MAX_PHRASES = 40;
const NEEDLE = /(?:assertContains\(\w+, |assertIn\(|assert (?=['"].* in ))(['"])([^'"\\\n]{6,60})\1(?! [*+%])/g;
export const INDENT = '    ';
export const RULES = {
  stubs: /\b(patch|monkeypatch|mocker|[mM]ock\w*|setenv|environ|return_value|side_effect|responses|chdir)\b/,
  answers: /^\w+\.(?!.*side_effect)[\w.]+ = |^override_settings\(/,
  cleansUp: /\.(close|stop|cleanup|unlink|rmtree|shutdown|disconnect|undo)\(/,
  refreshes: /\.(refresh_from_db|refresh|expire_all)\(/,
};

/** An expression for the recorder's module, which is on no path of the project's. */
export const RECORDER = `(__import__("sys").path.append(${quoted(packagePath('dist'))}) or __import__("heal_recorder"))`;

export const declarationOf = ({ decorators, opener, parameters, tail }: Heading, name: string): string[] => [
  ...decorators.map((text) => `@${text}`),
  `${opener} ${name}(${parameters.join(', ')})${tail}:`,
];

/** The texts that the seed and its neighbours look for in a page or an output. */
const needlesIn = ({ test, file }: Seed): string[] =>
  [...`${test.node.text}\n${file.text}`.matchAll(NEEDLE)].map(([, , text]) => text as string);

export function candidateOf(draft: Draft, orders: Orders): string {
  const { heading, setUp, act, depth } = draft;
  const name = resultNameOf(draft);
  const quietly = (lines: string[]): string =>
    linesOf(
      [
        { text: 'with _h.quietly():', depth: 0 },
        { text: [...lines, 'pass'].join('\n'), depth: 1 },
      ],
      INDENT,
    ).join('\n');
  const steps = setUp.map((step, at) => ({
    ...step,
    text: `_h.step(${at})\n${step.isRead ? quietly([`(${step.text})`]) : step.text}`,
  }));
  const looks = looksOf(draft, RULES).map(({ text, isRead }) =>
    quietly([isRead ? `_h.see(${quoted(text)}, (${text}))` : text]),
  );
  const last = [
    `_h.before(${setUp.length}, locals(), globals())`,
    `with _h.acting():\n${INDENT}${name} = _h.acted(${act.isAwaited ? 'await ' : ''}${act.expression}\n)`,
    `_h.after(${quoted(name)})`,
    ...looks,
    quietly(cleanUpOf(draft, RULES)),
  ];
  // A driver's test has no seed to vouch for what it reaches.
  const border = draft.seed.madeUp && { allowed: [] };
  const phrases = [...new Set([...orders.phrases, ...needlesIn(draft.seed)])].slice(0, MAX_PHRASES);
  const opening = {
    text: `with ${RECORDER}.candidate(${quoted(JSON.stringify({ ...orders, phrases, ...border }))}) as _h:`,
    depth: 1,
  };
  const body = [
    opening,
    ...[...steps, { text: last.join('\n'), depth }].map((step) => ({ ...step, depth: step.depth + 2 })),
  ];
  return [...declarationOf(heading, `test_heal_${String(orders.id).padStart(4, '0')}`), ...linesOf(body, INDENT)].join(
    '\n',
  );
}

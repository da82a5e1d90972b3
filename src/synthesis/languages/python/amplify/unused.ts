import type { Draft, Step } from '../../../amplify/draft.ts';
import { decoratorsAround, givesMock } from './patches.ts';

export const mentions = (text: string, name: string): boolean =>
  new RegExp(`(?<![.\\w'"-])${name}\\b(?!=[^=])`).test(text);

/** Before any of the statements gives it a new value. */
function isReadIn(statements: string[], name: string): boolean {
  const first = statements.find((text) => mentions(text, name));
  return first !== undefined && mentions(first.replace(new RegExp(`^${name} = `), ''), name);
}

/** Without the variables that nothing reads, and pytest's own fixtures where only dropped steps named them. `rest` follows the set-up. */
export function withoutUnused(draft: Draft, rest: string[]): Draft {
  const { heading, seed } = draft;
  const setUp = draft.setUp.reduceRight<Step[]>((kept, step) => {
    const later = [...kept.map(({ text }) => text), ...rest];
    const [, start = '', name] = /^([\w.]+\.\w+ = |)(\w+) = /.exec(step.text) ?? [];
    if (name === undefined || isReadIn(later, name)) return [step, ...kept];
    const text = start + step.text.slice(`${start}${name} = `.length);
    return start || /\w\(/.test(text) ? [{ ...step, text }, ...kept] : kept;
  }, []);
  const body = [...setUp.map(({ text }) => text), ...rest].join('\n');
  const fixed = [...decoratorsAround(seed), ...heading.decorators].filter(givesMock).length;
  const before = seed.test.callback?.childForFieldName('body')?.text ?? '';
  const parameters = heading.parameters.filter((text, at) => {
    const name = /^\w+/.exec(text)?.[0] ?? 'self';
    const isGiven = name === 'self' || at < fixed + Number(heading.parameters[0] === 'self');
    // A fixture of the project's may work by being there.
    return (
      isGiven ||
      mentions(body, name) ||
      !(/^(capsys|capfd|caplog|tmp_path|tmpdir|monkeypatch|mocker)$/.test(name) && mentions(before, name))
    );
  });
  return { ...draft, setUp, heading: { ...heading, parameters } };
}

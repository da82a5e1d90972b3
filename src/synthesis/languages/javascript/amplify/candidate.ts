// A draft as a test that reports to the recorder.
import type { ParsedFile } from '../../../../languages/parse.ts';
import { cleanUpOf, looksOf, resultNameOf } from '../../../amplify/afterwards.ts';
import { type Draft, linesOf, textOf } from '../../../amplify/draft.ts';
import type { Orders } from '../../../amplify/recording.ts';
import { PROBES } from '../executor/messages.ts';

const UNDOING =
  /\.(\w*[rR]estore\w*|close\w*|destroy|stop|unstub\w*|useRealTimers|rmSync|disconnect)\(|^delete process\.|^process\.(env\.\w+ =|chdir)/;
const RESET = /^[\w$]+(\.\w+)+ = (\[\]|0);?$/;

export const RULES = {
  resets: RESET,
  stubs: /\b(mock\w*|spyOn|stub\w*|nock|intercept\w*|useFakeTimers|chdir)\b/i,
  cleansUp: new RegExp(`${UNDOING.source}|${RESET.source}`),
};
/** A body can be read once, and the recorder has its own look at it. */
const READS_BODY = /\.(json|text|arrayBuffer|blob|formData)\(\)/;
const NOT_THE_TESTS =
  /^(expect|assert|vi|jest|require|undefined|arguments|process|globalThis|global|console|window|document|screen|userEvent|fireEvent)$/;

export function candidateOf(draft: Draft, orders: Orders, renders: boolean): string {
  const { heading, setUp, act, depth, seed } = draft;
  const name = resultNameOf(draft);
  const steps = setUp.map((step, at) => ({
    ...step,
    text: `__h.step(${at});\n${step.isRead ? `try { await (${step.text}\n) } catch {}` : step.text}${step.closer ? '' : '\n;'}`,
  }));
  const looks = looksOf(draft, RULES)
    .filter(({ text }) => !READS_BODY.test(text))
    .map(({ text, isRead }) =>
      isRead ? `await __h.see(${JSON.stringify(text)}, async () => (${text}\n));` : `${text}\n;`,
    );
  const scope = namesIn(textOf(draft), seed.file).map((each) => `${each}: () => ${each}`);
  const last = [
    `${act.binding?.isNew === false ? '' : `let ${name};`} __h.before(${setUp.length}, { ${scope.join(', ')} });`,
    `try { ${name} = await __h.acted(${act.expression}\n) } catch (error) { __h.threw(error) }`,
    `await __h.after('${name}', ${name});`,
    `try {\n${looks.join('\n')}\n} catch {}`,
    `try {\n${cleanUpOf(draft, RULES).join('\n;')}\n} catch {}`,
  ];
  const body = linesOf([...steps, { text: last.join('\n'), depth }], '').join('\n');
  const parameters = heading.parameters.join(', ');
  const start = heading.tail === 'function' ? `async function (${parameters})` : `async (${parameters}) =>`;
  return `;${heading.opener}('heal ${orders.id}', ${start} {\nawait ${PROBES}.candidate(${JSON.stringify(orders)}, async (__h) => {\n${renders ? '__h.watch(screen, cleanup);' : ''}${body}\n});\n});`;
}

/** The variables that the draft names, its own and those around it, and the mocks that its file declares. */
function namesIn(text: string, { syntax, root }: ParsedFile): string[] {
  const own = syntax
    .parse(`async () => {\n${text}\n}`, 'tsx')
    .descendantsOfType(['identifier', 'shorthand_property_identifier']);
  const mocks = root.descendantsOfType('identifier').filter((name) => /mock|spy|stub|fake/i.test(name.text));
  return [...new Set([...own, ...mocks].map((name) => name.text))].filter((name) => !NOT_THE_TESTS.test(name));
}

// From a stack trace, or from what javac printed, to an error.
import { groupBy } from '../../system/collections.ts';
import type { CodeLocation } from '../result.ts';
import type { ReportedError } from '../run-event.ts';
import type { JvmTest } from './build-tool.ts';

const FRAME = /^\tat (?:\S*\/)?((?:[^\s.(/]+\.)*)[^\s.(/]+\.[^.(]+\(([^:()]+):(\d+)\)/gm;
const VALUES = [
  /expected(?: same)?: ?(?:[\w.$]+@?\w*)?<(?<expected>[^]*)> but was: ?(?:[\w.$]+@?\w*)?<(?<actual>[^]*)>/,
  /^expected *:\s+(?<expected>[^]+?)\s*\n *but was *:\s+(?<actual>.+)/m,
  /^Expected: (?:is )?<?(?<expected>.+?)>?\n\s+but: was <?(?<actual>.+?)>?$/m,
  /expected \[(?<expected>.*)\] but found \[(?<actual>.*)\]/,
];
const HOOK = /\bRun(Befores|Afters)\.invokeMethod|\.invoke(Before|After)(Each|All)Method|\.invokeConfigurationMethod/;
const TIME_OUT = /^\S+(TestTimedOut|ThreadTimeout)Exception|^\S+: (.* ==> )?(execution|\S+\(.*\)) timed out after \d/;
/** Other checks attach as their cause an exception that they were only asked about. */
const WRONG_THROW = /[Uu]nexpected exception/;
/** AssertJ quotes the exception that it did not expect. */
const QUOTED_THROW = /Expecting (actual throwable to be (exactly )?an instance of|code not to raise a throwable)/;

/** `find` gives the path of a file such as `shop/Cart.java`, if it is the project's. */
export function errorOf(
  { trace = 'failed', isAssertion = false }: JvmTest,
  find: (packaged: string) => string | undefined,
): ReportedError {
  const [own = '', ...causes] = trace.replaceAll('\r', '').split(/^Caused by: /m);
  const headOf = (part: string): string => part.replace(/\n\t(at |\.\.\. \d|Suppressed: )[^]*/, '').trim();
  const [, type, words = ''] = /^([\w.$]+):?[ \n]*([^]*)/.exec(headOf(own)) ?? [];
  const isCheck = isAssertion && !QUOTED_THROW.test(words);
  const followed = isCheck && !WRONG_THROW.test(words) ? [] : causes;
  const framesIn = (part: string): CodeLocation[] =>
    [...part.matchAll(FRAME)].flatMap(([, prefix = '', name, line]) => {
      const file = find(prefix.replaceAll('.', '/') + name);
      return file === undefined ? [] : { file, line: Number(line) };
    });
  const shortType = type?.replace(/.*\./, '');
  const message = isCheck && words ? words : headOf(own).replace(type ?? '', () => shortType ?? '');
  return {
    type: shortType,
    message: [message, ...followed.slice(-1).map((cause) => `Caused by: ${headOf(cause)}`)].join('\n'),
    frames: [...followed.toReversed(), own].flatMap(framesIn),
    assertion: isAssertion,
    timedOut: TIME_OUT.test(own),
    inHook: HOOK.test(own),
    ...(isCheck && valuesIn(words, shortType)),
  };
}

function valuesIn(words: string, type: string | undefined): Pick<ReportedError, 'expected' | 'actual'> {
  const { expected, actual } = VALUES.map((each) => each.exec(words)?.groups).find(Boolean) ?? {};
  // JUnit 4 puts brackets around the part that differs.
  const plain = (text?: string): string | undefined =>
    type === 'ComparisonFailure' ? text?.replace(/\[([^]*)\]/, '$1') : text;
  return { expected: plain(expected), actual: plain(actual) };
}

/** javac's own form, and Maven's. A message goes on in the lines that are indented or quote the source. */
const COMPLAINT =
  /^(?:\[(ERROR|WARNING)\] )?[ \t]*(\/.+?\.java):(?:\[(\d+)(?:,\d+)?\]|(\d+):) (?:(error|warning): )?(.*(?:\n(?:\[ERROR\] )? +(?!\/).*)*)/gm;
const WARNINGS_FAIL = /warnings found and -Werror specified/;

/** By absolute path, in javac's own form. Under `-Werror`, the warnings are the errors. */
export function compileErrorsIn(output: string, nameOf: (file: string) => string): Map<string, ReportedError> {
  const all = [...output.replaceAll('\r', '').matchAll(COMPLAINT)].map(
    ([, level, file = '', line, plainLine, kind, text = '']) => ({
      file,
      line: Number(line ?? plainLine),
      text: text.replaceAll('[ERROR] ', ''),
      isWarning: level === 'WARNING' || kind === 'warning',
    }),
  );
  const errors = all.filter(({ isWarning }) => !isWarning || WARNINGS_FAIL.test(output));
  // Both tools print each error a second time, as the reason why the build failed.
  const distinct = [...groupBy(errors, ({ file, line, text }) => `${file}:${line} ${text.split('\n', 1)[0]}`).values()];
  return new Map(
    [
      ...groupBy(
        distinct.flatMap((alike) => alike.slice(0, 1)),
        ({ file }) => file,
      ),
    ].map(([file, own]) => [
      file,
      {
        type: 'CompileError',
        message: own.map(({ line, text }) => `${nameOf(file)}:${line}: error: ${text}`).join('\n'),
        frames: own.slice(0, 1).map(({ line }) => ({ file, line })),
      },
    ]),
  );
}

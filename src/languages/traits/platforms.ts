// Works out conditions such as `sys.platform == "win32"` or `cfg(not(unix))` for one platform.

const PLATFORMS: [name: string, words: RegExp, systems: RegExp][] = [
  ['Windows', /^(is_?(os_)?|on_?)?(win|win32|windows|nt|cygwin|msys2?)$/i, /^win32$/],
  ['macOS', /^(is_?(os_)?|on_?)?(darwin|mac|mac_?os|osx)$/i, /^darwin$/],
  ['Linux', /^(is_?(os_)?|on_?)?linux$/i, /^linux$/],
  ['Unix', /^(is_?|on_?)?(unix|posix)$/i, /^(?!win32)/],
  ['BSD', /^((free|open|net)bsd|dragonfly)$/, /bsd$/],
  ['Solaris', /^(solaris|sunos|illumos)$/, /^sunos$/],
  ['AIX', /^aix$/, /^aix$/],
  ['Plan 9', /^plan9$/, /^$/],
  ['a phone', /^(android|ios)$/, /^android$/],
  ['WebAssembly', /^(wasi|wasip1|wasm|wasm32|emscripten)$/, /^$/],
];

/** A quick way past nearly every condition. */
const ANY_PLATFORM = /win|\bnt\b|msys|mac|osx|n[ui]x|posix|platform|GOOS|cfg|go:build/i;

/** A platform's word counts beside one of these. `options.platform` may be that of somebody else's machine. */
const SUBJECT =
  /\b((process|sys|os)\.platform|platform\.system|os\.(name|type)|runtime\.GOOS|cfg!?\(|go:build)|(?<![.\w])platform\b(?!\.)/;

/** Or when it stands alone and is spelt as a flag. `win` may be a window. */
const FLAG = /^([\w$]+\.)*((is|on)\w+(\(\))?|[A-Z\d_]+)$/;

/** Undefined where it depends on more than the platform. */
type Truth = boolean | undefined;

export interface PlatformTest {
  holds: boolean;
  /** Where the side that does not run here would run, such as "Windows" or "systems other than Unix". */
  elsewhere: string;
}

/** Undefined unless the platform alone decides the condition. `system` is a value of `process.platform`. */
export function testPlatform(condition: string, system: string): PlatformTest | undefined {
  if (condition.length > 300 || !ANY_PLATFORM.test(condition)) return undefined;
  const hasSubject = SUBJECT.test(condition);
  let elsewhere = '';
  const atom = (text: string): Truth => {
    const words = ((hasSubject || FLAG.test(text)) && text.match(/\w+/g)) || [];
    const named = PLATFORMS.filter(([, pattern]) => words.some((word) => pattern.test(word)));
    const here = named.find(([, , systems]) => systems.test(system));
    if (!named[0]) return undefined;
    elsewhere ||= here ? `systems other than ${here[0]}` : named[0][0];
    return (here !== undefined) !== /!=|\bnot in\b/.test(text);
  };
  const holds = evaluate(condition, atom);
  return holds === undefined ? undefined : { holds, elsewhere };
}

function evaluate(expression: string, atom: (text: string) => Truth): Truth {
  const text = expression.trim();
  const each = (parts: string[]): Truth[] => parts.map((part) => evaluate(part, atom));
  const alternatives = splitOutsideBrackets(text, /\|\||\bor\b/g);
  if (alternatives.length > 1) return combine(each(alternatives), true);
  const requirements = splitOutsideBrackets(text, /&&|\band\b/g);
  if (requirements.length > 1) return combine(each(requirements), false);
  const negated = /^(?:!|not\b)(.*)$/s.exec(text)?.[1];
  if (negated !== undefined) {
    const truth = evaluate(negated, atom);
    return truth === undefined ? undefined : !truth;
  }
  const [, call, inner = ''] = /^(any|all|cfg!?|go:build|)\((.*)\)$/s.exec(text) ?? [];
  return call === undefined ? atom(text) : combine(each(splitOutsideBrackets(inner, /,/g)), call === 'any');
}

/** One true operand decides an "or", and one false operand an "and". */
function combine(truths: Truth[], decisive: boolean): Truth {
  if (truths.includes(decisive)) return decisive;
  return truths.includes(undefined) ? undefined : !decisive;
}

export function splitOutsideBrackets(text: string, separator: RegExp): string[] {
  const parts: string[] = [];
  let start = 0;
  for (const { index, 0: match } of text.matchAll(separator)) {
    const part = text.slice(start, index);
    if (part.split(/[([{]/).length !== part.split(/[)\]}]/).length) continue;
    parts.push(part);
    start = index + match.length;
  }
  return [...parts, text.slice(start)].filter((part) => part.trim() !== '');
}

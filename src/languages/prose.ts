// Takes out of a source what is written for people: comments, docstrings, sentences and paths in strings, and logging.
// It needs no grammar, so it serves every language, and may be misled for a line by a quote in a regular expression.

const STRING = String.raw`"""[^]*?"""|'''[^]*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\`(?:\\[^]|[^\`\\])*\``;
const WITH_SLASHES = new RegExp(String.raw`(?<!\\)\/\/.*|(?<![\\\w])\/\*[^]*?\*\/|${STRING}`, 'g');
const WITH_HASHES = new RegExp(`#.*|${STRING}`, 'g');
const HAS_HASH_COMMENTS = /\.(pyi?|rb|sh|bash|pl|pm|exs?|r|jl)$/i;

const LOGGING =
  /\b(?:(?:console|_?s?log|\w*[lL]ogger|logging|LOG(?:GER)?|tracing)(?:\.|::)(?:log|debug|trace|info|warn|error|exception|critical|fatal|print)\w*|e?print(?:ln|f)?|debug|info|warn)!?\(/gi;
const LONGEST_CALL = 2000;

/** Every line keeps its number. A sentence that `keeps` accepts stays, unless it is logged. */
export function withoutProse(path: string, text: string, keeps: (sentence: string) => boolean): string {
  const code = text.replace(HAS_HASH_COMMENTS.test(path) ? WITH_HASHES : WITH_SLASHES, (found) => {
    const isString = /^["'`]/.test(found);
    if (isString && !/[\s/]/.test(found)) return found;
    const isKept = isString && !/\n|^("""|''')/.test(found) && keeps(found);
    return isKept ? found : blank(found);
  });
  return withoutLogging(code);
}

function withoutLogging(code: string): string {
  let [kept, from] = ['', 0];
  for (const { index, 0: opening } of code.matchAll(LOGGING)) {
    if (index < from) continue;
    const end = endOfCall(code, index + opening.length);
    kept += code.slice(from, index) + blank(code.slice(index, end));
    from = end;
  }
  return kept + code.slice(from);
}

function endOfCall(code: string, start: number): number {
  for (let [at, depth] = [start, 1]; at < Math.min(code.length, start + LONGEST_CALL); at++) {
    if (code[at] === '(') depth++;
    if (code[at] === ')' && --depth === 0) return at + 1;
  }
  return start;
}

function blank(text: string): string {
  return `…${text.replace(/[^\n]+/g, '')}`;
}

// What can be told of a line with no grammar. These patterns also serve the languages that have none, and the commit
// hook, which has no time to parse. A change to one may move the scores of every language.

/** The names that stand before an opening bracket, outside comment lines and docstrings. */
export function calledNames(lines: string[]): Set<string> {
  const code = lines.filter((line) => !/^\s*(\/\/|#(?!\[)|\/\*|\* )/.test(line)).join('\n');
  return new Set(code.replace(/"""[^]*?"""/g, '').match(/\b\w+(?=!?\()/g));
}

/** Whether a line that holds `name(` calls it, and neither declares it nor speaks of it. The line is trimmed. */
export function callsName(line: string, name: string): boolean {
  const [before = '', after] = line.split(`${name}(`, 2);
  const isDeclaration = /^(\w+(\(\w+\))? )*(def|fn|func|function) /.test(before);
  return after !== undefined && !isDeclaration && !/^(\/\/|\/?\*|#|>>>)/.test(line);
}

export function withoutCommentLines(text: string): string {
  return text.replace(/("""|''')[^]*?\1|^\s*(\/\/|\/?\*|#).*/gm, '');
}

/** Whether the file lies where web frameworks look for pages, and the code is all of it, an export or markup. */
export function isPage(file: string, code: string, isWholeFile: boolean): boolean {
  const isPlaced = /(^|\/)(pages|routes)\/|(^|\/)(\+page|\+server|page|route)\.\w+$|\.(vue|svelte|astro)$/.test(file);
  return isPlaced && (isWholeFile || /^\s*export\b|<\/\w/m.test(code));
}

export const OPENS_BRANCH = /\b(if|elif|unless|case|when)\b/;
/** A line that decides something. */
export const DECIDES =
  /\b(if|elif|unless|case|when|while|assert|except)\b|\breturn .*\bis |[!=]=|^\s*(&&|\|\||and |or )|(&&|\|\|)\s*$/;
/** What Go runs before the condition. */
export const INITIALISER = /\bif .*:=.*;/;
export const DOCTEST = /^\s*>>> /;
export const OPENS_TEST = /^[ \t]*((it|test|describe)[.(]|#\[(\w+::)?test\b)/m;

export const NO_CODE = /^\s*(\/\/.*|[})\];]*)$/;
/** A comment or decorator, which belongs with the function below it. */
export const LEAD_IN = /^\s*(\/\/|\/?\*|#|@)/;
export const LEADING_COMMENTS = /^(\s*(\/\*[^]*?\*\/|\/\/.*|# .*|#$))*\s*/m;

export const COMMENT_OR_BLANK = /^\s*($|\/\/|\/\*|\*( |\/|$)|#|--)/;
export const GOES_ON = /[,([+\-*/%&|=?.\\]\s*$/;
export const CARRIES_ON = /^\s*[.)\]?:+&|]/;
export const TRAILING_COMMENT = /\s(\/\/|#) .*/;

export const DECORATOR = /^\s*@/;
/** Unlike a decorator, it stands outside the declaration below it. */
export const ATTRIBUTE = /^\s*#\[/;
/** What has to stay on a file's first line. */
export const FILE_OPENING = /^(#!|<\?)/;
export const PROTOTYPE_KEY = /["'`]__proto__/;
/** Errors that show a fault in a test's own text. */
export const MISSPELT = /^(Reference|Name|Syntax)Error$/;

/** Stack frames, with Python's line of source, and excerpts of code. */
export const STACK_FRAMES =
  /^\s*(at \S.*|File ".*", line \d+.*(\n {4,}\S.*)*|Traceback \(most.*|>?\s*\d*\s\|.*|[\s^~]*)$/gm;

/** Asks only whether a setting was filled in. */
export const CHECKS_PRESENCE = /[\w. ]+(\(\))? [!=]==? (""|'')|(\bassert |\bnot |!)[\w. ]*\bkey\b[\w ]*(?=[:)]|$)/g;

// Enough of the shell's grammar to find the commands of a script.

/** A comment, a redirection, an operator, or a word with its quotes and substitutions. */
const TOKEN =
  /#.*|\\\n|\d*[<>]+&?\s*[^\s;|&()]+|&&|\|\||[;|&()\n]|(?:\$\((?:[^()]|\([^()]*\))*\)|`[^`]*`|"(?:\$\((?:[^()]|\([^()]*\))*\)|\\[^]|[^"\\])*"|'[^']*'|\\.|[^\s;|&()<>\\])+/g;
const OPERATOR = /^(&&|\|\||[;|&()\n])$/;
const NO_WORD = /^(\d*[<>]|#|\\\n)/;
const KEYWORD = /^(if|then|elif|else|fi|while|until|do|done|esac|[{}!])$/;
export const ASSIGNMENT = /^[A-Za-z_]\w*=/;

/** A simple command, and where it stands in its script. */
export interface Command {
  words: string[];
  start: number;
  end: number;
}

export function commandsIn(script: string): Command[] {
  const commands: Command[] = [];
  let open: Command | undefined;
  for (const { 0: token, index } of script.matchAll(TOKEN)) {
    if (OPERATOR.test(token)) open = undefined;
    else if (!NO_WORD.test(token) && (open || !KEYWORD.test(token))) {
      if (!open) commands.push((open = { words: [], start: index, end: index }));
      open.words.push(token);
    }
    if (open && !token.startsWith('#')) open.end = index + token.length;
  }
  return commands;
}

/** A script's simple commands, each as its words. */
export function commandsOf(script: string): string[][] {
  return commandsIn(script).map(({ words }) => words);
}

export function unquoted(word: string): string {
  return word.replace(
    /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/g,
    (_, double?: string, single?: string, escaped?: string) =>
      double === undefined ? (single ?? escaped ?? '') : double.replace(/\\(["\\$`])/g, '$1'),
  );
}

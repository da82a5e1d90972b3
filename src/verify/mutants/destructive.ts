// Calls whose harm would reach beyond the scratch copy. They are known by name, in every language alike.
import { calleeOf } from '../../languages/mutations/changes.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { type Source, nodesIn } from './source.ts';

/** Callees are matched in lower case, without underscores, and with `.` between their parts. */
const ALWAYS =
  /(^|\.)(rm|rmdir|rmtree|rmrf|rimraf|unlink|emptydir|remove(file|dirs?|dirall)|kill(pg)?|exec(file|a|v\w*)|spawn(?=sync)|popen|check(call|output)|writefile|write(text|bytes)|ch(mod|own)|flush(all|db)|sendmail|drop(table|database|collection|schema|index|all)|delete(many|one|object|objects|bucket|ifexists|recursively))(sync)?$|(^|\.)(exec|remove|rename|truncate|move|copy)sync$/;
const ON_THE_SYSTEM =
  /(^|\.)(fs|fse|fsp|fspromises|promises|os|shutil|files|fileutils|deno|syscall)\.(remove(all)?|rename|replace|move|truncate|delete|system|write|create|copy\w*|cp)$|(^|\.)(subprocess|childprocess|cp|shell|shelljs)\.\w+$|^exec\.command|(^|\.)command\.new$|^(exec|spawn|system|del|trash)$/;
const ON_A_STORE =
  /(db|database|client|conn|connection|session|repo|repository|collection|table|bucket|s3|storage|redis|prisma|knex|objects|queryset|model|api|http|axios|requests|file)\b.*\.(del|delete|destroy|drop|remove|truncate)$/;
/** Believed only of a function that the file does not define, as its body would say more. */
const BY_VERB = /(^|\.)((delete|destroy)\w+|(purge|wipe|erase|nuke|terminate)\w*)$/;
const IN_ARGUMENTS =
  /\b(delete\s+from|drop\s+(table|database|schema|index)|truncate\s+table|rm\s+-\w*[rf])\b|method\W+delete\b/i;

export function lastName(symbol: string): string {
  return /([\p{L}\d_$]*)(#\d+)?$/u.exec(symbol)?.[1] ?? '';
}

/** They include the calls to this file's functions that make one. */
export function destructiveCalls({ root, rules, functions }: Source): SyntaxNode[] {
  const defined = new Set(functions.map(({ symbol }) => lastName(symbol)));
  const calls = nodesIn(root, rules.calls).map((node) => ({ node, callee: calleeOf(node) }));
  const found = new Set(
    calls.filter(({ node, callee }) => isDestructive(node, callee, defined)).map(({ node }) => node),
  );
  for (let known = 0; found.size > known;) {
    known = found.size;
    const harmful = functions.filter(({ node }) => [...found].some((call) => node.contains(call)));
    const names = new Set(harmful.map(({ symbol }) => lastName(symbol)));
    for (const { node, callee } of calls) if (names.has(lastName(callee))) found.add(node);
  }
  return [...found];
}

function isDestructive(call: SyntaxNode, callee: string, defined: Set<string>): boolean {
  const plain = callee
    .toLowerCase()
    .replaceAll('_', '')
    .replace(/::|\?\./g, '.');
  if ([ALWAYS, ON_THE_SYSTEM, ON_A_STORE].some((pattern) => pattern.test(plain))) return true;
  if (BY_VERB.test(plain) && !defined.has(lastName(callee))) return true;
  return IN_ARGUMENTS.test(call.lastNamedChild?.text.slice(0, 300).split(/=>|\bfunc(tion)?\b/)[0] ?? '');
}

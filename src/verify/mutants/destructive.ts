// Calls whose harm would reach beyond the confinement. They are known by name, in every language alike.
import { calleeOf } from '../../languages/mutations/changes.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import type { Exposure } from './caution.ts';
import { type Source, nodesIn } from './source.ts';

export interface DestructiveCall {
  node: SyntaxNode;
  /** It removes data. The others run a program, end one or write a file, which is harmful only at times. */
  removes: boolean;
}

/** Callees are matched in lower case, without underscores, and with `.` between their parts. */
const SYSTEM = '(^|\\.)(fs|fse|fsp|fspromises|promises|os|shutil|files|fileutils|deno|syscall)\\.';
const STORE =
  '(db|database|client|conn|connection|session|repo|repository|collection|table|bucket|s3|storage|redis|prisma|knex|objects|queryset|model|api|http|axios|requests|file)\\b.*\\.';

const REMOVING_DATA = [
  /(^|\.)(flush(all|db)|drop(table|database|collection|schema|index|all))$/,
  new RegExp(`${STORE}(del|delete|destroy|drop|remove|truncate)$`),
];
const REMOVING_FILES = [
  /(^|\.)(rm|rmdir|rmtree|rmrf|rimraf|unlink|emptydir|remove(file|dirs?|dirall))(sync)?$/,
  new RegExp(`(^|\\.)(remove|truncate)sync$|^(del|trash)$|${SYSTEM}(remove(all)?|truncate|delete)$`),
];
/** Believed only of a function that the file does not define, as its body would say more. */
const REMOVING_VERB = /(^|\.)((delete|destroy)\w+|(purge|wipe|erase|nuke)\w*)$/;
const REMOVING_TEXT = /\b(delete\s+from|drop\s+(table|database|schema|index)|truncate\s+table)\b|method\W+delete\b/i;

const SIGNALLING = /(^|\.)(kill(pg)?|terminate|sendmail)(sync)?$/;
const STARTING = [
  /(^|\.)(exec(file|a|v\w*)|popen|check(call|output))(sync)?$|(^|\.)(exec|spawn)sync$|^(exec|spawn|system)$/,
  /(^|\.)(subprocess|childprocess|cp|shell|shelljs)\.\w+$|^exec\.command|(^|\.)command\.new$|(^|\.)os\.system$/,
];
const WRITING = [
  /(^|\.)(writefile|ch(mod|own))(sync)?$|(^|\.)(rename|move|copy)sync$|(path|file|dir|dest|target|\))\.write(text|bytes)$/,
  new RegExp(`${SYSTEM}(rename|replace|move|write|create|copy\\w*|cp)$`),
];

export function lastName(symbol: string): string {
  return /([\p{L}\d_$]*)(#\d+)?$/u.exec(symbol)?.[1] ?? '';
}

/** They take in the calls to this file's own wrappers: of a removal at any depth, and of the rest at one. */
export function destructiveCalls({ root, rules, functions }: Source, exposed: Exposure): DestructiveCall[] {
  const removals = [...REMOVING_DATA, ...(exposed.files ? REMOVING_FILES : [])];
  const texts = [REMOVING_TEXT, ...(exposed.files ? [/\brm\s+-\w*[rf]\b/i] : [])];
  const risks = [SIGNALLING, ...(exposed.programs ? STARTING : []), ...(exposed.files ? WRITING : [])];
  const defined = new Set(functions.map(({ symbol }) => lastName(symbol)));
  const calls = nodesIn(root, rules.calls).map((node) => ({ node, callee: calleeOf(node) }));
  const plain = (callee: string): string =>
    callee
      .toLowerCase()
      .replaceAll('_', '')
      .replace(/::|\?\./g, '.');
  const withCallers = (found: typeof calls): typeof calls => {
    const wrappers = functions.filter(({ node }) => found.some((call) => node.contains(call.node)));
    const names = new Set(wrappers.map(({ symbol }) => lastName(symbol)));
    return calls.filter(
      (call) => found.includes(call) || (!call.callee.includes('(') && names.has(lastName(call.callee))),
    );
  };
  let removing = calls.filter(
    ({ node, callee }) =>
      removals.some((pattern) => pattern.test(plain(callee))) ||
      (REMOVING_VERB.test(plain(callee)) && !defined.has(lastName(callee))) ||
      texts.some((pattern) =>
        pattern.test(node.lastNamedChild?.text.slice(0, 300).split(/=>|\bfunc(tion)?\b/)[0] ?? ''),
      ),
  );
  for (let known = 0; removing.length > known; removing = withCallers(removing)) known = removing.length;
  const risky = withCallers(calls.filter(({ callee }) => risks.some((pattern) => pattern.test(plain(callee)))));
  return [...new Set([...removing, ...risky])].map((call) => ({ node: call.node, removes: removing.includes(call) }));
}

// Where a function's calls leave the program. A test may stub those, and nothing of the function's own logic.
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { CALLEES } from '../../../../languages/python/io.ts';
import { readScope } from '../../../../languages/python/scopes.ts';
import { ancestorsOf, declaredName, fieldText } from '../../../../languages/syntax/reading.ts';
import { escapeRegExp } from '../../../../system/wording.ts';
import type { Codebase, PythonModule } from './codebase.ts';

const MAX_DEPTH = 3;
const CLIENTS = /\.(\w+Client|Client|Minio|Redis|SMTP\w*)$|^stripe\.\w+\.\w+$/;
/** They wait, ask the machine, or change the process for good. */
const PROCESS = /^((time|asyncio)\.sleep|signal\.signal|shutil\.which|getpass\.getpass|atexit\.register)$/;
const WRITES = /^shutil\.(rmtree|move|copy\w*)$|^os\.(remove|unlink|rename|replace|rmdir|removedirs|chmod|chown)$/;
/** A made-up key signs nothing. */
const KEY = /\bsettings\.\w*PRIVATE_KEY\b/;

const calleeOf = (call: SyntaxNode): string => fieldText(call, 'function')?.replace(/\s+/g, '') ?? '';

/** A function, and those of its file that it names. */
export function reachOf(entry: SyntaxNode, { scope }: PythonModule): SyntaxNode[] {
  const methods = readScope(entry.closest('class_definition')?.childForFieldName('body') ?? null).functions;
  const reached = new Set([entry]);
  for (let depth = 0; depth < MAX_DEPTH; depth++) {
    for (const [, owner, name = ''] of [...reached].flatMap(({ text }) => [
      ...text.matchAll(/(?<![.\w])(self\.)?(\w+)/g),
    ])) {
      const named = (owner ? methods : scope.functions).get(name);
      if (named) reached.add(named.definition);
    }
  }
  const made = methods.get('__init__')?.definition;
  return [...new Set([...reached, ...(made ? [made] : [])])];
}

function leaves(call: SyntaxNode, module: PythonModule, codebase: Codebase, depth: number): boolean {
  const callee = calleeOf(call);
  const full = /^[\w.]+$/.test(callee) ? codebase.fullName(callee, module) : undefined;
  if (full === undefined || /(Error|Exception|Expired)$/.test(full)) return false;
  const member = codebase.definitionOf(callee, module);
  if (!member) {
    const isOutside = CALLEES.some(([pattern, reach]) => reach !== 'the file system' && pattern.test(full));
    return (
      isOutside ||
      CLIENTS.test(full) ||
      (depth === 0 && (PROCESS.test(full) || WRITES.test(full) || KEY.test(call.text)))
    );
  }
  const { functions, classes } = member.module.scope;
  const defined = functions.get(member.name) ?? (member.name.endsWith('Client') ? classes.get(member.name) : undefined);
  const calls = defined && depth < 2 ? reachOf(defined.definition, member.module) : [];
  return calls
    .flatMap((fn) => fn.descendantsOfType('call'))
    .some((inner) => leaves(inner, member.module, codebase, depth + 1));
}

/** The names to patch in the target's module. Where it keeps a client in a variable of its own, that is the name. */
export function boundariesOf(functions: SyntaxNode[], codebase: Codebase): string[] {
  const { own } = codebase;
  const isOutside = (call: SyntaxNode): boolean => leaves(call, own, codebase, 0);
  const direct = functions
    .flatMap((fn) => fn.descendantsOfType('call'))
    .filter(
      (call) =>
        isOutside(call) &&
        !ancestorsOf(call, 'call').some(
          (outer) => isOutside(outer) && outer.childForFieldName('arguments')?.contains(call),
        ),
    )
    .map((call) => {
      const variable = fieldText(call.parent, 'left') ?? '';
      return own.scope.values.has(variable) ? variable : calleeOf(call);
    });
  const clients = [...own.scope.values].flatMap(([name, values]) => {
    const isUsed = functions.some(({ text }) => new RegExp(`(?<![.\\w])${escapeRegExp(name)}\\.\\w+`).test(text));
    return isUsed && values.some((value) => value.type === 'call' && isOutside(value)) ? name : [];
  });
  return [...new Set([...direct, ...clients])];
}

/** The calls of one of the file's functions. */
export const callsOf = (fn: SyntaxNode, functions: SyntaxNode[]): SyntaxNode[] =>
  [...new Set(functions.flatMap((each) => each.descendantsOfType('call')))].filter(
    (call) => calleeOf(call).replace(/^self\./, '') === declaredName(fn),
  );

import type { EditRules, ImportedName, Iteration } from '../edits/rules.ts';
import { type Term, bare, fieldOf, namesDeclaredIn, namesWrittenIn, pathOf } from '../edits/term.ts';
import { checksOf } from './checks.ts';
import { vocabulary } from './vocabulary.ts';

export const edits: EditRules = {
  vocabulary,
  lineComment: '//',
  importsOf,
  impliedNames,
  extendedType,
  iterationOf,
  checksOf,
  swallows: (term) => term.kind === 'call' && /(^|\.)catch_unwind$/.test(pathOf(term)),
  hook: /^(#\[.*\]\s*)*#\[(\w+::)?(ctor|dtor|global_allocator|macro_use|macro_export|no_mangle)\b/,
  fails: /^(panic|unreachable)!/,
  inert: /^#!\[(allow|expect)\(/,
  exported: /^(#\[.*\]\s*)*pub\b/,
  testModule: /^(#\[.*\]\s*)*#\[cfg\((all\()?test\b.*\]\s*(#\[.*\]\s*)*(pub(\(\w+\))?\s+)?mod\s/,
  skip: /^#!?\[(ignore|should_panic|cfg\((?!test\))|cfg_attr\(.*\b(ignore|should_panic))/,
  endsProcess: /^(std\.)?process\.exit$/,
  sharesProcess: false,
};

function importsOf(statement: Term): ImportedName[] | undefined {
  const tree = statement.type === 'use_declaration' ? fieldOf(statement, 'argument') : undefined;
  return tree && namesIn(tree, []);
}

function namesIn(term: Term, prefix: string[]): ImportedName[] {
  const segmentsOf = (path: Term | undefined): string[] => path?.text.split(/\s*::\s*/) ?? [];
  if (term.type === 'use_list' || term.type === 'scoped_use_list') {
    const inner = [...prefix, ...segmentsOf(fieldOf(term, 'path'))];
    return (fieldOf(term, 'list') ?? term).children.flatMap((item) => namesIn(item, inner));
  }
  const written = segmentsOf(term.type === 'use_as_clause' ? fieldOf(term, 'path') : term);
  const segments = [...prefix, ...(written.at(-1) === 'self' ? written.slice(0, -1) : written)];
  const name = segments.pop() ?? '';
  const local = fieldOf(term, 'alias')?.text ?? name;
  // A glob overrides no name: a clash does not compile.
  return [{ source: segments.join('::'), name, local: /^[*_]$/.test(local) ? undefined : local, reaches: false, term }];
}

/** A format string captures the names in its braces. */
function impliedNames({ type, text, parent }: Term): string[] {
  if (type !== 'string_literal' || parent?.type !== 'token_tree') return [];
  return text.match(/(?<=\{)[A-Za-z_]\w*(?=[:}])/g) ?? [];
}

function extendedType(term: Term): string | undefined {
  const type = term.type === 'impl_item' ? fieldOf(term, 'type') : undefined;
  return type && namesWrittenIn(type)[0];
}

function iterationOf(term: Term, valueOf: (term: Term) => Term): Iteration | undefined {
  const looped = term.type === 'for_expression' ? fieldOf(term, 'value') : undefined;
  if (!looped) return undefined;
  const iterated = /\.(into_)?iter$/.test(pathOf(looped)) ? bare(looped).children[0]?.children[0] : undefined;
  const table = valueOf(iterated ?? looped);
  const columns = namesDeclaredIn(fieldOf(term, 'pattern'));
  return {
    table: (table.type === 'macro_invocation' && table.children.at(-1)) || table,
    columns,
    namedRow: 'struct_expression',
  };
}

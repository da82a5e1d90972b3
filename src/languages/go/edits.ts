import type { EditRules, ImportedName } from '../edits/rules.ts';
import { type Term, fieldOf, findTerms, wordOf } from '../edits/term.ts';
import { FAILS, checksOf } from './checks.ts';
import { nodes } from './nodes.ts';
import { iterationOf, tableOf } from './tables.ts';
import { vocabulary } from './vocabulary.ts';

/** One package's files share their names, so a new `func min` would replace the built-in one in all of them. */
const PACKAGE_WIDE = /^(func|var|const|type)\s+(init|TestMain|min|max|len|cap|copy|append|clear|delete|new|make)\b/;

export const edits: EditRules = {
  vocabulary,
  lineComment: '//',
  importsOf,
  extendedType,
  iterationOf,
  tableOf,
  checksOf,
  swallows: () => false,
  hook: PACKAGE_WIDE,
  globalHook: PACKAGE_WIDE,
  fails: FAILS,
  inert: /^package\s/,
  directive: /^\/\/\s*(go:build|\+build|go:debug)\b/,
  buildConstraint: /^\/\/\s*(go:build|\+build)\b/,
  skip: /^\w+(\.T)?\.Skip(f|Now)?$/,
  mock: /^(go)?monkey\.(Patch|Apply)\w*$/,
  endsProcess: /^(os\.Exit|runtime\.Goexit)$/,
  switches: ['expression_switch_statement', 'type_switch_statement'],
  cases: nodes.arms,
  sharesProcess: true,
};

function importsOf(statement: Term): ImportedName[] | undefined {
  if (statement.type !== 'import_declaration') return undefined;
  return findTerms(statement, ({ type }) => type === 'import_spec').map((term) => {
    const source = wordOf(fieldOf(term, 'path') ?? term);
    const local = fieldOf(term, 'name')?.text ?? packageName(source);
    const isNamed = local !== '_' && local !== '.';
    return { source, name: '', local: isNamed ? local : undefined, reaches: local === '_' && source !== 'embed', term };
  });
}

/** By convention: `gopkg.in/yaml.v3` is `yaml`, `math/rand/v2` is `rand` and `x/go-isatty` is `isatty`. */
function packageName(source: string): string {
  return source.replace(/[/.]v([2-9]|\d\d+)$|\.v\d$/, '').replace(/^.*\/(go-)?|[-.]go$|-/g, '');
}

function extendedType(term: Term): string | undefined {
  const receiver = term.type === 'method_declaration' ? fieldOf(term, 'receiver') : undefined;
  return receiver && findTerms(receiver, ({ type }) => type === 'type_identifier')[0]?.text;
}

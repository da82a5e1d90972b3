import type { EditRules, ImportedName, Iteration } from '../edits/rules.ts';
import { type Term, argumentsOf, fieldOf, namesDeclaredIn, namesWrittenIn, pathOf } from '../edits/term.ts';
import { checksOf } from './checks.ts';
import { vocabulary } from './vocabulary.ts';

export const edits: EditRules = {
  vocabulary,
  lineComment: '//',
  importsOf,
  iterationOf,
  checksOf,
  swallows,
  hook: /^(override|implicit|given)\b|^(before|after)\s*[{(]|^@(Before|After)/,
  fails: /^fail\(|^throw\b/,
  inert: /^(package|end)\s/,
  directive: /^\/\/> using\b/,
  skip: /^(ignore|pending|pendingUntilFixed|cancel|assume)$|\.(ignore|pending)$|^@(Ignore|Disabled|DoNotDiscover)\b/,
  focus: /\.only$/,
  endsProcess: /^sys\.exit$/,
  sharesProcess: false,
};

function importsOf(statement: Term): ImportedName[] | undefined {
  if (statement.type !== 'import_declaration') return undefined;
  const last = statement.children.at(-1);
  if (!last) return [];
  const source = statement.children
    .slice(0, -1)
    .map(({ text }) => text)
    .join('.');
  return (last.type === 'namespace_selectors' ? last.children : [last]).map((term) => {
    const isWildcard = term.type === 'namespace_wildcard';
    const name = isWildcard ? '*' : (fieldOf(term, 'name') ?? term).text;
    return {
      source,
      name,
      local: isWildcard ? undefined : (fieldOf(term, 'alias')?.text ?? name),
      reaches: false,
      term,
    };
  });
}

function iterationOf(term: Term, valueOf: (term: Term) => Term): Iteration | undefined {
  const over = (rows: Term | undefined, columns: string[]): Iteration | undefined => {
    const table = rows && valueOf(rows).children.at(-1);
    return table?.kind === 'arguments' ? { table, columns } : undefined;
  };
  if (term.type === 'enumerator') {
    const [pattern = term, rows] = term.children;
    return over(rows, namesWrittenIn(pattern));
  }
  const [callee, body] = term.kind === 'call' ? term.children : [];
  if (!callee || !/(^|\.)(foreach|forAll|forEvery)$/.test(pathOf(callee))) return undefined;
  return over(callee.kind === 'call' ? argumentsOf(callee)[0] : callee.children[0], namesDeclaredIn(body));
}

function swallows(term: Term): boolean {
  if (term.kind === 'call') return pathOf(term) === 'Try';
  return term.children.some(({ type, text }) => type === 'catch_clause' && !/\bthrow\b|\bfail\(/.test(text));
}

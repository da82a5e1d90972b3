import type { EditRules, ImportedName, Iteration } from '../edits/rules.ts';
import { type Term, argumentsOf, bare, fieldOf, findTerms, namesDeclaredIn, pathOf, wordOf } from '../edits/term.ts';
import { checksOf } from './checks.ts';
import { vocabulary } from './vocabulary.ts';

const LOADS_MODULE = /^(require(\.resolve)?|import|(vi|jest)\.(import|require)Actual)$/;

export const edits: EditRules = {
  vocabulary,
  lineComment: '//',
  importsOf,
  iterationOf,
  checksOf,
  swallows,
  defers: ({ type }) => type.startsWith('generator_function'),
  hook: /^([\w$]+\.)*(before|after)(Each|All)?\s*\(|^(setup|teardown|suiteSetup|suiteTeardown)\s*\(/,
  fails: /^throw\b|^(return\s+)?((t\.)?fail\(|(done|reject)\(\s*new\b)/,
  inert: /^(export\s*\{\s*\}\s*;?|#!.*)$/,
  exported: /^export\b/,
  directive: /@(vitest|jest)-environment|@ts-nocheck|@jsx|eslint-disable(?!-)/,
  skip: /^(it|test|describe|suite|context|specify|this|t|ctx|testInfo)(\.\w+)*\.(skip|todo|fixme|fails|failing|skipIf|runIf)$|^test(Info|\.info)?\.fail$|^(x(it|test|describe|context|specify)|pending|skip)$|^(skip|todo|fails):$/,
  focus: /^(it|test|describe|suite|context|specify)(\.\w+)*\.only$|^f(it|describe)$|^only:$/,
  mock: /^(vi|jest)\.(\w*[mM]ock(Module)?|spyOn|stub\w+|useFakeTimers|setSystemTime|replaceProperty)$|^(sinon|sandbox|td)\.(stub|replace\w*|mock|useFakeTimers)$|(^|\.)mock\.(method|module|getter|timers\.enable)$|^(nock|proxyquire|spyOn)$/,
  hoistedMock: /^(vi|jest)\.(mock|unmock|hoisted|unstable_mockModule)$/,
  endsProcess: /^process\._?[eE]xit$/,
  merges: /^(Object\.(assign|defineProperty)|Reflect\.set|(_|lodash)\.(merge|assign|extend))$/,
  passesError: /^return\s+(done|reject|cb)\(\s*\w/,
  assignsExport: /^(module\.)?exports\b/,
  addressesLoader: ({ text }, call) =>
    call ? LOADS_MODULE.test(pathOf(call)) || call.text.startsWith('import(') : /^.use strict.$/.test(text),
  mockedModule: (spelling) => spelling.replace(/^".*\/|\.[cm]?[jt]sx?(?="$)/g, ''),
  switches: ['switch_case', 'switch_default'],
  sharesProcess: false,
};

function importsOf(term: Term): ImportedName[] | undefined {
  if (term.type === 'import_statement') return importedNames(term);
  if (term.type !== 'lexical_declaration' && term.type !== 'variable_declaration') return undefined;
  const names = term.children.map(requiredNames);
  return names.includes(undefined) ? undefined : names.flatMap((some) => some ?? []);
}

function importedNames(statement: Term): ImportedName[] {
  const [path] = findTerms(statement, ({ field }) => field === 'source');
  const source = path ? wordOf(path) : '';
  const isSpecifier = ({ type }: Term): boolean => /^(import_specifier|namespace_import|identifier)$/.test(type);
  const specifiers = findTerms(statement, isSpecifier, (term) => !isSpecifier(term));
  if (specifiers.length === 0) return [{ source, name: '', local: undefined, reaches: true, term: statement }];
  return specifiers.map((term) => {
    const name = fieldOf(term, 'name')?.text ?? '';
    return { source, name, local: (term.children.at(-1) ?? term).text, reaches: false, term };
  });
}

/** For `a = require('a')`, `b = require('a').b` and `{ b } = await import('a')`. */
function requiredNames(declarator: Term): ImportedName[] | undefined {
  const [target, written] = declarator.children;
  if (!target || !written) return undefined;
  const value = bare(written);
  const [object = value, property] = value.kind === 'access' ? value.children : [];
  const call = bare(object);
  const [path] = argumentsOf(call);
  if (call.kind !== 'call' || !/^(require|import)$/.test(call.children[0]?.text ?? '') || !path) return undefined;
  const common = { source: wordOf(path), reaches: false };
  if (target.kind === 'name') return [{ ...common, name: property?.text ?? '', local: target.text, term: declarator }];
  return target.children.map((term) => {
    return { ...common, name: (fieldOf(term, 'key') ?? term).text, local: namesDeclaredIn(term)[0], term };
  });
}

function iterationOf(term: Term): Iteration | undefined {
  const table = term.type === 'for_in_statement' ? fieldOf(term, 'right') : undefined;
  if (table) return { table, columns: namesDeclaredIn(fieldOf(term, 'left')) };
  const [callee] = term.kind === 'call' ? term.children : [];
  if (!callee || !/\.(each|for|forEach)$/.test(pathOf(callee))) return undefined;
  const body = argumentsOf(term).find(({ kind }) => kind === 'function');
  const rows = callee.kind === 'call' ? argumentsOf(callee)[0] : callee.children[0];
  const columns = namesDeclaredIn(fieldOf(body, 'parameters') ?? fieldOf(body, 'parameter'));
  return body && rows && { table: rows, columns };
}

function swallows(term: Term): boolean {
  const handler = term.kind === 'try' ? fieldOf(term, 'handler') : undefined;
  if (handler) return !/\bthrow\b|\b(done|reject|fail)\(\s*\w/.test(handler.text);
  return term.kind === 'call' && /\.(catch|allSettled)$/.test(pathOf(term)) && !/\bthrow\b|\bdone\b/.test(term.text);
}

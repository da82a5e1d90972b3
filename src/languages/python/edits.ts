import type { EditRules, ImportedName, Iteration } from '../edits/rules.ts';
import { type Term, argumentsOf, fieldOf, findTerms, namesDeclaredIn, pathOf, wordOf } from '../edits/term.ts';
import { checksOf } from './checks.ts';
import { vocabulary } from './vocabulary.ts';

export const edits: EditRules = {
  vocabulary,
  lineComment: '#',
  importsOf,
  impliedNames,
  iterationOf,
  checksOf,
  swallows,
  defers,
  hook: /^(@(?:(?!\bdef\b)[^])*)?(async\s+)?def\s+((async)?([sS]etUp|[tT]earDown)\w*|(setup|teardown)(_(module|function|class|method))?|pytest_\w+|load_tests|run|__\w+__)\s*\(|^@(?:(?!\bdef\b)[^])*\bautouse\s*=(?!\s*False)|^(pytestmark|pytest_plugins|__test__|failureException)\b/,
  globalHook: /^pytest_plugins\b/,
  fails: /^raise\s+AssertionError\b|^(self|pytest)\.fail\(/,
  inert: /^(pass|\.\.\.|sys\.path\.(insert|append)\(.*\))$|^if __name__ == ["']__main__["']:/,
  skip: /(^|\.)(skip|skipif|skipIf|skipUnless|skipTest|SkipTest|importorskip|xfail|expectedFailure)$/,
  mock: /(^|\.)patch(\.(object|dict|multiple|start|object\.start))?$|(^|\.)setattr$|^monkeypatch\.|^freeze_time/,
  redefinesTests: true,
  endsProcess: /^(sys|os|pytest)\._?exit$/,
  merges: /^setattr$/,
  addressesLoader: (_, call) => call !== undefined && /^(importlib\.)?import_module$/.test(pathOf(call)),
  sharesProcess: true,
};

function importsOf(statement: Term): ImportedName[] | undefined {
  if (!/^(future_)?import(_from)?_statement$/.test(statement.type)) return undefined;
  const module = fieldOf(statement, 'module_name');
  const future = statement.type === 'future_import_statement';
  return statement.children
    .filter((term) => term !== module)
    .map((term) => {
      const written = (fieldOf(term, 'name') ?? term).text;
      const local = written === '*' || future ? undefined : (fieldOf(term, 'alias')?.text ?? written.split('.')[0]);
      const [source, name] = module ? [module.text, written] : [written, ''];
      return { source, name, local, reaches: written === '*', term };
    });
}

/** A test or fixture asks for fixtures by its parameters, and a method reaches its class through `self`. */
function impliedNames(term: Term): string[] {
  if (term.type === 'attribute') return /^(?:self|cls)\.(\w+)$/.exec(term.text)?.slice(1) ?? [];
  if (term.type === 'call')
    return /(usefixtures|getfixturevalue)$/.test(pathOf(term)) ? argumentsOf(term).map(wordOf) : [];
  if (term.type !== 'function_definition') return [];
  const isInjected = term.parent?.type === 'decorated_definition' || fieldOf(term, 'name')?.text.startsWith('test');
  return isInjected ? namesDeclaredIn(fieldOf(term, 'parameters')) : [];
}

function iterationOf(term: Term): Iteration | undefined {
  const looped = term.type === 'for_statement' ? fieldOf(term, 'right') : undefined;
  if (looped) return { table: looped, columns: namesDeclaredIn(fieldOf(term, 'left')) };
  if (term.kind !== 'call' || !/(^|\.)parametrize$/.test(pathOf(term))) return undefined;
  const [names, table] = argumentsOf(term).map((argument) => fieldOf(argument, 'value') ?? argument);
  if (!names || !table) return undefined;
  return { table, columns: names.kind === 'list' ? names.children.map(wordOf) : wordOf(names).split(/[\s,]+/) };
}

function swallows(term: Term): boolean {
  const catchesFailures = /\b(AssertionError|Exception|BaseException)\b|^except\s*:/;
  if (term.type === 'with_statement') {
    const contexts = term.children[0]?.text ?? '';
    return /\b(suppress|raises|assertRaises)\(/.test(contexts);
  }
  return term.children.some(
    ({ type, text }) => type === 'except_clause' && catchesFailures.test(text) && !/\braise\b|\bfail\(/.test(text),
  );
}

/** A generator, or a coroutine that has no reason to be one. */
function defers(term: Term): boolean {
  if (term.type !== 'function_definition') return false;
  const own = findTerms(term, Boolean, (part) => part === term || part.kind !== 'function');
  const count = (type: string): number => own.filter((part) => part.type === type).length;
  const isMarked = term.parent?.children.some(
    ({ type, text }) => type === 'decorator' && /\b(asyncio|anyio|trio)\b/.test(text),
  );
  return count('yield') > 0 || (!isMarked && term.text.startsWith('async') && count('async') + count('await') === 1);
}

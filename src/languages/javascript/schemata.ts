import { atEnd } from '../mutations/breaker.ts';
import type { MutationRules, Patch } from '../mutations/rules.ts';
import {
  type Alternative,
  PER_SITE,
  RECORDING,
  type SchemataRules,
  type Switchboard,
  TURN,
  TURNS_PER_LOOK,
} from '../mutations/schemata.ts';
import { type Wrap, insertion } from '../mutations/wraps.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { lineageOf } from '../traits/rules.ts';
import { LOOPS } from './nodes.ts';

const STATEMENT = /^(expression|return|throw|break|continue)_statement$/;
/** In these a conditional expression may stand for any part, with no change to `this` or to what is assigned. */
const HOLDS_VALUES =
  /^(arguments|array|(parenthesized|ternary|jsx)_expression|(return|throw)_statement|template_substitution)$/;
const VALUE_FIELDS = ['value', 'right', 'body', 'increment', 'condition'];
const MACRO = /^((const|let) [^]*?= *)?(withDefaults\(\s*)?define(Props|Emits|Expose|Options|Slots|Model)[<(]/;
const RUNE = /^(this\.[\w#$]+ *= *)?\$(state|derived|props|bindable)\b/;
const isTyped = (path: string): boolean => /\.[cm]?tsx?$/.test(path);

/** The smallest expression or statement around the node that a choice between several can take the place of. */
export function siteAround(node: SyntaxNode): SyntaxNode | undefined {
  return [...lineageOf(node)].find(isSite);
}

export const isStatement = (node: SyntaxNode): boolean =>
  STATEMENT.test(node.type) && (node.parent?.type !== 'for_statement' || node.parent.lastNamedChild === node);

function isSite(node: SyntaxNode): boolean {
  const holder = node.parent;
  if (isStatement(node)) return true;
  if (!holder || /statement|spread|declaration|_body|^comment/.test(node.type) || holder.type.startsWith('enum'))
    return false;
  // The parentheses of an `if` or a `while` belong to the statement.
  if (node.type === 'parenthesized_expression' && holder.type.endsWith('_statement')) return false;
  // An operand is no site: another operator may bind its neighbours in another way.
  const isValue =
    holder.type !== 'binary_expression' && VALUE_FIELDS.some((name) => holder.childForFieldName(name) === node);
  return isValue || HOLDS_VALUES.test(holder.type) || (holder.type === 'expression_statement' && !isStatement(holder));
}

/** Vue's macros, with their arguments, and Svelte's runes mean something only as and where they are written. */
function isReadByCompiler(site: SyntaxNode): boolean {
  const { text } = site.tree;
  if (RUNE.test(text.slice(site.startIndex, site.startIndex + 80))) return true;
  const statement = lineageOf(site).find(
    ({ parent }) => parent?.type === 'program' || parent?.type === 'statement_block',
  );
  return statement?.parent?.type === 'program' && MACRO.test(statement.text);
}

export const schemataWith = (atLoad: NonNullable<MutationRules['atLoad']>): SchemataRules => ({
  // Node has it from 20.16.
  isAvailable: 'getBuiltinModule' in process,
  siteOf(node, path) {
    const site = siteAround(node);
    if (!site || isReadByCompiler(site)) return undefined;
    // As `never`, a mutant adds nothing to the types that other files infer.
    const value = ({ number, copy }: Alternative): string => `__heal(${number})?(${copy})${never(path)}:`;
    const branch = ({ number, copy }: Alternative): string => `if(__heal(${number})){${copy}\n}else `;
    return {
      start: site.startIndex,
      end: site.endIndex,
      around: (all) =>
        isStatement(site)
          ? { before: `{${all.map(branch).join('')}{`, after: '\n}}' }
          : { before: ` (${all.map(value).join('')}(`, after: '))' },
    };
  },
  guard: (_, { number }, path) => `;if(__heal(${number}))return undefined${never(path)};`,
  runtime: (root, board, path) => [
    ...(isTyped(path)
      ? [insertion(/^\uFEFF?(#!.*\n)?/.exec(root.tree.text)?.[0].length ?? 0, '// @ts-nocheck\n')]
      : []),
    ...root
      .descendantsOfType(LOOPS)
      .flatMap((loop) => loop.childForFieldName('body') ?? [])
      .map(({ startIndex: start, endIndex: end }) => ({ start, end, before: `{__heal(${TURN});`, after: '}' })),
    asWrap(atLoad(root.tree.text, runtimeOf(board, path), path)),
  ],
  testsShareState: true,
  compilesEachRun: true,
  announcesLoad: true,
});

export const schemata = schemataWith(atEnd);

const asWrap = ({ start, replacement }: Patch): Wrap => insertion(start, replacement);

const never = (path: string): string => (isTyped(path) ? ' as never' : '');

/** It is hoisted, needs no import, and takes what it uses as the file loads, before a test can replace any of it. */
function runtimeOf({ choice, log }: Switchboard, path: string): string {
  return `
;function __heal(number) { return (__heal.ask || (__heal.ask = __healSwitch()))(number); }
function __healSwitch() {
  var world = globalThis, node = world.process, fs, choice, file;
  try {
    fs = node.getBuiltinModule('fs');
    choice = fs.readFileSync(${JSON.stringify(choice)}, 'utf8').split(' ');
  } catch (error) { return function () { return false; }; }
  var open = fs.openSync, write = fs.writeSync, close = fs.closeSync, uptime = node.uptime;
  var chosen = +choice[0], turns = 0, started, noted, seen = {}, lastTest;
  function note(line) {
    try { write(file = open(${JSON.stringify(log)}, 'a'), line + '\\n'); close(file); } catch (error) {}
  }
  if (chosen !== ${RECORDING}) return function (number) {
    if (!chosen || (number !== chosen && number !== ${TURN})) return false;
    if (number === chosen && !noted) { noted = true; note(number); }
    if (++turns % ${TURNS_PER_LOOK} === 0 && (uptime() - (started = started || uptime())) * 1000 > +choice[1]) {
      note('endless');
      throw new world.Error('heal stopped a mutant that does not end');
    }
    return number === chosen;
  };
  note('0\\t' + ${JSON.stringify(path)});
  var symbol = function (name) { return world.Symbol.for(name); };
  var circus = world[world.Object.getOwnPropertySymbols(world).find(function (each) { return each.description === 'JEST_STATE_SYMBOL'; })];
  return function (number) {
    var vitest = world.__vitest_worker__, jest = world[symbol('$$jest-matchers-object')], told = node[symbol('heal.test')];
    var test = vitest ? vitest.current : circus ? circus.currentlyRunningTest : told;
    if (test !== lastTest) { lastTest = test; seen = {}; }
    var site = number / ${PER_SITE} | 0;
    if (!site || seen[site]) return false;
    seen[site] = true;
    var home = vitest ? vitest.filepath : jest ? jest.state.testPath : told ? told.file : node.argv[1];
    var name = test && test.type === 'test' && !test.concurrent ? test.name || test.title : '';
    note(site + '\\t' + (home || '') + '\\t' + ('' + name).replace(/\\s/g, ' '));
    return false;
  };
}
__heal(0);
`;
}

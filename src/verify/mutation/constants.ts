// Every test that loads a file runs its constants, but only those that run a function which uses one can notice it.
import path from 'node:path';
import { nameOf } from '../../history/undo/shape.ts';
import { calleeOf } from '../../languages/mutations/changes.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { partsOf } from '../../languages/syntax/reading.ts';
import { languageOf } from '../../languages/table.ts';
import { memoize } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { escapeRegExp } from '../../system/wording.ts';
import { type Source, functionAt, isInHead, nodesIn } from '../mutants/source.ts';
import type { Bench } from '../proof/bench.ts';

/** Calls that only make a value. */
const PURE =
  /^(re\.compile|str\.maketrans|Object\.freeze|(enum\.)?auto|(datetime\.|dt\.)?timedelta|Decimal|frozenset|set|dict|tuple|list|range|object|N?S?_|_?n?gettext_(noop|lazy))$/;
const ENUM = /^(@[\w.]+\s+)*class \w+\((\w+, )?(enum\.)?(Int|Str)?Enum\):/;
/** Code that finds names as it runs. */
const REFLECTS = /\b(globals|locals|vars|eval)\(|sys\.modules/;

export interface Users {
  functions: string[];
  testFiles: string[];
  /** The constant's statement and those made from it, in order. Empty where something may hold on to their values. */
  statements: SyntaxNode[];
}

/** Gives the users of the constant at an index. Undefined where the code does more than make a value, or other sources use it. */
export function usersFinder({ scratch, suite }: Bench): (source: Source, index: number) => Users | undefined {
  const textOf = memoize((file: string) => readTextOrEmpty(scratch.origin, file));
  const neighboursOf = memoize(({ path: own }: Source) => {
    const kin = suite.repoFiles.filter(
      (file) => file !== own && languageOf(file)?.project === languageOf(own)?.project,
    );
    const { name, dir } = path.posix.parse(own);
    const stem = /^(index|__init__)$/.test(name) ? path.posix.basename(dir) : name;
    const naming = kin.filter((file) => textOf(file).includes(stem));
    const star = new RegExp(`\\* from .*${escapeRegExp(stem)}|${escapeRegExp(stem)} import \\*`);
    return languageOf(own)?.project.sharesFolder || naming.some((file) => star.test(textOf(file))) ? kin : naming;
  });
  const usersOf = (source: Source, first: SyntaxNode): Users | undefined => {
    const users: Users = { functions: [], testFiles: [], statements: [] };
    let isHeld = false;
    const constants = new Set([first]);
    for (const constant of constants) {
      const name = nameOf({ node: constant });
      if (name === undefined || !/^[\w$]+$/.test(name) || !isPlainValue(source, constant)) return undefined;
      const mention = new RegExp(`(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`, 'g');
      const isPrivate = constant.type.endsWith('_declaration') && /^(import|export) /m.test(source.root.text);
      const others = isPrivate ? [] : neighboursOf(source).filter((file) => textOf(file).search(mention) >= 0);
      if (!others.every(suite.isTest)) return undefined;
      users.testFiles.push(...others);
      for (const { index } of source.root.tree.text.matchAll(mention)) {
        const around = functionAt(source, index);
        const statement = around ? undefined : statementAt(source, index);
        isHeld ||= others.length > 0 || ENUM.test(constant.text) || isInHead(source, index);
        if (around) users.functions.push(around.symbol);
        else if (statement) constants.add(statement);
      }
    }
    return { ...users, statements: isHeld ? [] : [...constants].sort((a, b) => a.startIndex - b.startIndex) };
  };
  const known = new WeakMap<SyntaxNode, Users | undefined>();
  return (source, index) => {
    // Markup uses names too, and a component's statements run again for each instance.
    const isOpaque = languageOf(source.path)?.hasMarkup === true || REFLECTS.test(source.root.tree.text);
    const statement = isOpaque ? undefined : statementAt(source, index);
    if (statement && !known.has(statement)) known.set(statement, usersOf(source, statement));
    return statement && known.get(statement);
  };
}

function statementAt({ root }: Source, index: number): SyntaxNode | undefined {
  return partsOf(root).find(({ startIndex, endIndex }) => startIndex <= index && index < endIndex);
}

function isPlainValue({ rules, functionTypes }: Source, statement: SyntaxNode): boolean {
  // Another class may enter itself in a register.
  if (/class|function|decorated/.test(statement.type)) return ENUM.test(statement.text);
  return (
    nodesIn(statement, [...functionTypes, 'class_declaration', 'class']).length === 0 &&
    nodesIn(statement, rules.calls).every((call) => PURE.test(calleeOf(call))) &&
    nodesIn(statement, rules.constructions ?? []).every(({ text }) => /^new (RegExp|Set|Map)\b/.test(text))
  );
}

import { groupBy } from '../../system/collections.ts';
import type { FunctionOutline } from '../outline.ts';
import { parseFile, type SyntaxNode } from '../parse.ts';
import { testPlatform } from './platforms.ts';
import type { CallRules, Guarded, Visibility } from './rules.ts';

interface Lines {
  start: number;
  end: number;
}

/** Code that cannot run on this platform. `choice` is the line of the branch that leads to it. */
export interface ForeignCode extends Lines {
  platform: string;
  choice: number;
}

export interface Traits {
  errorPaths: Lines[];
  foreign: ForeignCode[];
  /** The symbols of such functions. */
  trivial: string[];
  deprecated: string[];
  polyfills: string[];
  startUp: string[];
  /** The functions that their own file never names again. */
  unnamed: { symbol: string; reach: Visibility }[];
  /** Those among them that nothing calls. The file alone cannot tell. */
  uncalled?: string[];
}

export const NO_TRAITS: Traits = {
  errorPaths: [],
  foreign: [],
  trivial: [],
  deprecated: [],
  polyfills: [],
  startUp: [],
  unnamed: [],
};

/** `functions` are those of the file's outline. Throws SyntaxLimitError. */
export async function findTraits(
  path: string,
  text: string,
  functions: readonly FunctionOutline[],
  system: string = process.platform,
): Promise<Traits> {
  const file = await parseFile(path, text);
  if (!file) return NO_TRAITS;
  const rules = await file.language.traits();
  const nodes = file.root.descendantsOfType(
    Object.keys({ ...rules.errorPaths, ...rules.guards, ...file.syntax.functions }),
  );
  const functionNodes = groupBy(
    nodes.filter(({ type, isNamed }) => isNamed && type in file.syntax.functions),
    ({ line }) => String(line),
  );
  // Where several functions share their lines, a trait has to hold for them all.
  const symbolsWhere = (some: readonly FunctionOutline[], holds: (node: SyntaxNode) => boolean): string[] =>
    some
      .filter(({ start, end }) =>
        functionNodes.get(String(start))?.every((node) => node.endLine !== end || holds(node)),
      )
      .map(({ symbol }) => symbol);
  const wholeFile = { condition: rules.fileCondition?.(path, text) ?? '', whenTrue: file.root };
  const mayBeDeprecated = /deprecat/i.test(text) ? functions : [];
  const straight = functions.filter(({ ccn }) => ccn === 1);
  const boilerplate = rules.isBoilerplate ? symbolsWhere(functions, rules.isBoilerplate) : [];
  return {
    errorPaths: nodes.flatMap((node) => rules.errorPaths[node.type]?.(node) || []).map(linesOf),
    foreign: [
      ...foreignPart(file.root, wholeFile, system),
      ...nodes.flatMap((node) => foreignPart(node, rules.guards[node.type]?.(node), system)),
    ],
    trivial: [...new Set([...symbolsWhere(straight, rules.isTrivial), ...boilerplate])],
    polyfills: rules.isPolyfill ? symbolsWhere(functions, rules.isPolyfill) : [],
    deprecated: symbolsWhere(mayBeDeprecated, rules.isDeprecated),
    startUp: rules.isStartUp ? symbolsWhere(functions, rules.isStartUp) : [],
    unnamed: rules.calls ? unnamedAmong(functions, functionNodes, text, rules.calls) : [],
  };
}

function unnamedAmong(
  functions: readonly FunctionOutline[],
  nodesByLine: Map<string, SyntaxNode[]>,
  text: string,
  calls: CallRules,
): Traits['unnamed'] {
  // A comment of Go's starts with its function's name.
  const words = groupBy(text.replace(/^\/\/ \w+ /gm, '').match(/[\p{L}\d_$]+/gu) ?? [], (word) => word);
  return functions.flatMap(({ symbol, start }) => {
    const node = words.get(symbol)?.length === 1 ? nodesByLine.get(String(start))?.[0] : undefined;
    const reach = node && calls.reach(node, text);
    return reach ? [{ symbol, reach }] : [];
  });
}

function foreignPart(node: SyntaxNode, guarded: Guarded | undefined, system: string): ForeignCode[] {
  const test = guarded && testPlatform(guarded.condition, system);
  if (!test) return [];
  const part = test.holds ? guarded.whenFalse : guarded.whenTrue;
  // With no `else`, all that cannot run here is the branch not taken.
  const lines = part ? linesOf(part) : { start: 0, end: 0 };
  return [{ ...lines, platform: test.elsewhere, choice: node.line }];
}

function linesOf(node: SyntaxNode): Lines {
  return { start: node.line, end: node.endLine };
}

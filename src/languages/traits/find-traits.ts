import { parseFile, type SyntaxNode } from '../parse.ts';
import { survey } from '../syntax/survey.ts';
import { testPlatform } from './platforms.ts';
import type { Guarded } from './rules.ts';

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
}

export const NO_TRAITS: Traits = { errorPaths: [], foreign: [], trivial: [], deprecated: [] };

/** Throws SyntaxLimitError. */
export async function findTraits(path: string, text: string, system: string = process.platform): Promise<Traits> {
  const file = await parseFile(path, text);
  if (!file) return NO_TRAITS;
  const rules = await file.language.traits();
  const { functions } = survey(file);
  const nodes = file.root.descendantsOfType(Object.keys({ ...rules.errorPaths, ...rules.guards }));
  const wholeFile = { condition: rules.fileCondition?.(path, text) ?? '', whenTrue: file.root };
  const mayBeDeprecated = /deprecat/i.test(text) ? functions : [];
  return {
    errorPaths: nodes.flatMap((node) => rules.errorPaths[node.type]?.(node) || []).map(linesOf),
    foreign: [
      ...foreignPart(file.root, wholeFile, system),
      ...nodes.flatMap((node) => foreignPart(node, rules.guards[node.type]?.(node), system)),
    ],
    trivial: functions.filter(({ node, ccn }) => ccn === 1 && rules.isTrivial(node)).map(({ symbol }) => symbol),
    deprecated: mayBeDeprecated.filter(({ node }) => rules.isDeprecated(node)).map(({ symbol }) => symbol),
  };
}

function foreignPart(node: SyntaxNode, guarded: Guarded | undefined, system: string): ForeignCode[] {
  const test = guarded && testPlatform(guarded.condition, system);
  const part = test && (test.holds ? guarded.whenFalse : guarded.whenTrue);
  if (!test) return [];
  // With no `else`, all that cannot run here is the branch not taken.
  const lines = part ? linesOf(part) : { start: 0, end: 0 };
  return [{ ...lines, platform: test.elsewhere, choice: node.line }];
}

function linesOf(node: SyntaxNode): Lines {
  return { start: node.line, end: node.endLine };
}

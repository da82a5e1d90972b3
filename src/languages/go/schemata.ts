// Go has no conditional expression, so a statement stands twice, or the whole block if the statement declares a name.
import { createHash } from 'node:crypto';
import { type Alternative, PER_SITE, type SchemataRules, type Switchboard } from '../mutations/schemata.ts';
import { insertion } from '../mutations/wraps.ts';
import type { SyntaxNode } from '../syntax/node.ts';
import { partsOf } from '../syntax/reading.ts';
import { lineageOf } from '../traits/rules.ts';
import { FUNCTIONS } from './nodes.ts';

/** The files of a package share their names. */
export const switchOf = (path: string): string => `heal${createHash('sha1').update(path).digest('hex').slice(0, 8)}`;

export const schemata: SchemataRules = {
  isAvailable: true,
  siteOf(node, path) {
    const site = [...lineageOf(node)].find((each) => each.type === 'block' || isStatement(each));
    if (!site || site.descendantsOfType('labeled_statement').length > 0 || hasNamedResults(site)) return undefined;
    const inset = site.type === 'block' ? 1 : 0;
    const option = ({ number, copy }: Alternative): string => `if ${switchOf(path)}(${number}) {\n${copy}\n} else `;
    return {
      start: site.startIndex + inset,
      end: site.endIndex - inset,
      around: (all) => ({ before: `${all.map(option).join('')}{\n`, after: '\n}' }),
    };
  },
  guard: (_, { number, copy }, path) => `if ${switchOf(path)}(${number}) {\n${copy}\n};`,
  runtime(root, board, path) {
    const clause = partsOf(root).find(({ type }) => type === 'package_clause');
    const imports = ['os', 'strconv', 'strings', 'sync'].map((name) => `heal${name} "${name}"`).join('; ');
    return [
      insertion(clause?.endIndex ?? 0, `; import (${imports})`),
      insertion(root.tree.text.length, runtimeOf(switchOf(path), board)),
    ];
  },
};

export function isStatement(node: SyntaxNode): boolean {
  const holder = node.parent;
  const isListed = /^(block|\w+_case)$/.test(holder?.type ?? '') && holder?.childForFieldName('communication') !== node;
  return isListed && node.type.endsWith('_statement');
}

/** In a block of its own, `n, err :=` would hide a named result that it assigns in the function's block. */
function hasNamedResults({ type, parent }: SyntaxNode): boolean {
  const result = type === 'block' && FUNCTIONS.includes(parent?.type ?? '') && parent?.childForFieldName('result');
  return Boolean(result) && partsOf(result || undefined).some((each) => each.childForFieldName('name'));
}

/** A test's program runs in its package's folder. An endless mutant is left to the time limit. */
function runtimeOf(name: string, { choice, log }: Switchboard): string {
  return `
var ${name}Seen healsync.Map
var ${name}Folder, _ = healos.Getwd()
var ${name}Choice = func() int {
	text, _ := healos.ReadFile(${JSON.stringify(choice)})
	number, _ := healstrconv.Atoi(healstrings.Split(string(text), " ")[0])
	return number
}()

func ${name}(number int) bool {
	if number != ${name}Choice && ${name}Choice >= 0 {
		return false
	}
	line := healstrconv.Itoa(number)
	if ${name}Choice < 0 {
		line = healstrconv.Itoa(number/${PER_SITE}) + "\\t" + ${name}Folder
	}
	if _, seen := ${name}Seen.LoadOrStore(line, true); !seen {
		if file, err := healos.OpenFile(${JSON.stringify(log)}, healos.O_WRONLY|healos.O_APPEND|healos.O_CREATE, 0644); err == nil {
			file.WriteString(line + "\\n")
			file.Close()
		}
	}
	return number == ${name}Choice
}
`;
}

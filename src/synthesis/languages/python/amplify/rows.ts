// The objects that a test class makes in its set-up, and edits to the fields of theirs that a guard reads.
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { readScope } from '../../../../languages/python/scopes.ts';
import { fieldText } from '../../../../languages/syntax/reading.ts';
import type { Draft, Edit } from '../../../amplify/draft.ts';
import { snakeCase } from '../../../naming/identifiers.ts';
import type { Codebase, PythonModule } from './codebase.ts';
import type { Workbench } from './patches.ts';
import { literalOf } from './printing.ts';

export interface ClassFixture {
  /** Such as `self.project`. */
  name: string;
  type: string;
  /** What the set-up gives its fields, as source. */
  fields: Map<string, string>;
  isSaved: boolean;
}

const MAX_BASES = 4;
const MAX_VALUES = 2;

/** Its own come first, then those of the classes that it inherits from. */
export function fixturesOf(bases: string[], module: PythonModule, codebase: Codebase, depth = 0): ClassFixture[] {
  return bases.flatMap((base) => {
    const member =
      depth < MAX_BASES ? (codebase.definitionOf(base, module) ?? codebase.definitionOfBorrowed(base)) : undefined;
    const scope = member?.module.scope.classes.get(member.name);
    if (!member || !scope) return [];
    const setUps = [...scope.functions.values()].filter(({ name }) => /^set_?up/i.test(name));
    return [
      ...setUps.flatMap(({ definition }) => fixturesIn(definition, /^\w+(\.\w+) = /)),
      ...fixturesOf(scope.bases, member.module, codebase, depth + 1),
    ];
  });
}

/** `start` finds the variable in an assignment, or else the attribute with its dot. */
function fixturesIn(setUp: SyntaxNode, start: RegExp): ClassFixture[] {
  const pairsIn = (node: SyntaxNode, type: string, sides: string[]): [string, string][] =>
    node
      .descendantsOfType(type)
      .map((pair) => sides.map((side) => fieldText(pair, side)?.replace(/^cls\./, 'self.') ?? '') as [string, string]);
  const assigned = pairsIn(setUp, 'assignment', ['left', 'right']);
  return setUp.descendantsOfType('assignment').flatMap((assignment) => {
    const own = start.exec(assignment.text)?.[1];
    const [, type, creates] = /^\S+ = (?:\w+\.)*?([A-Z]\w+)(\.objects\.create\w*)?\(/.exec(assignment.text) ?? [];
    if (!own || !type || type.endsWith('Mock')) return [];
    const name = own.startsWith('.') ? `self${own}` : own;
    const later = assigned.flatMap(([left, right]): [string, string][] =>
      left.startsWith(`${name}.`) ? [[left.slice(name.length + 1), right]] : [],
    );
    const fields = new Map([...pairsIn(assignment, 'keyword_argument', ['name', 'value']), ...later]);
    return { name, type, fields, isSaved: creates !== undefined || setUp.text.includes(`${own}.save()`) };
  });
}

export function rowEdits(draft: Draft, { codebase, wants, requoted }: Workbench): Edit[] {
  const { file, test } = draft.seed;
  const module = codebase.moduleAt(file.path);
  const owner = test.suites.at(-1)?.name ?? '';
  const bases = module.scope.classes.has(owner)
    ? [owner]
    : readScope(test.node.closest('module')).classes.get(owner)?.bases;
  const locals = draft.setUp.flatMap(({ text }) => fixturesIn(codebase.parse(text), /^(\w+) = /));
  const fixtures = [...locals, ...fixturesOf(bases ?? [], module, codebase)];
  return wants.guards.flatMap(({ node, isGap, values }) =>
    [...(isGap ? node.text : '').matchAll(/(\w+)\.(\w+?)(?:_id|\.id|\.pk)?\b(?![.(])/g)].flatMap(
      ([, noun, field = '']) => {
        const row = fixtures.find(({ name, type }) => name.replace('self.', '') === noun || snakeCase(type) === noun);
        if (!row) return [];
        const at = draft.setUp.findIndex(({ binds }) => binds === row.name);
        const now = fixtures.find(({ name }) => name === row.fields.get(field));
        const others = fixtures.filter((other) => other.type === now?.type && other !== now).map(({ name }) => name);
        const plain = values.length > 0 ? values.map(literalOf) : /^(is|has)_|ed$/.test(field) ? ['True', 'False'] : [];
        return (now ? others.slice(-1) : plain.slice(0, MAX_VALUES)).map((value) => {
          const steps = [requoted(`${row.name}.${field} = ${value}`), ...(row.isSaved ? [`${row.name}.save()`] : [])];
          return {
            draft: {
              ...draft,
              setUp: draft.setUp.toSpliced(at + 1, 0, { text: steps.join('\n'), depth: draft.setUp[at]?.depth ?? 0 }),
            },
            says: now ? `when ${noun} has another ${field}` : `when ${field} is ${value}`,
            weight: 6,
          };
        });
      },
    ),
  );
}

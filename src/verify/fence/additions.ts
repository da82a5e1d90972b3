// Which additions to a test file could change what its existing tests do.
import { namesOf } from '../../languages/edits/names.ts';
import type { EditRules, ImportedName } from '../../languages/edits/rules.ts';
import { findSigns } from '../../languages/edits/signs.ts';
import { type Term, findTerms, namesDeclaredIn, namesWrittenIn } from '../../languages/edits/term.ts';
import { type Alignment, type Aligned, importKey, scopesOf } from './align.ts';
import { type Member, isSuite } from './members.ts';

/** What is wrong with a member, as the end of a sentence that begins with the member. */
export type FenceObjection = string | undefined;

/** What the old members of a scope have a claim on. */
interface Claims {
  names: Set<string>;
  imports: Set<string>;
  titles: Set<string>;
}

const EFFECT = 'runs when the file is loaded, so it can affect existing tests';

/** Judges what was added to a scope that existed before. */
export function additionJudge(scope: Alignment, rules: EditRules): (entry: Aligned) => FenceObjection {
  const names = scope.old.map(({ term }) => namesOf(term, rules));
  const claims = {
    names: new Set(names.flatMap(({ declared, used }) => [...declared, ...used])),
    imports: new Set(scope.old.flatMap(({ term }) => rules.importsOf(term)?.map(importKey) ?? [])),
    titles: new Set(scope.old.flatMap(({ ownTests }) => ownTests.map(({ name }) => name))),
  };
  return (entry) => {
    const imports = rules.importsOf(entry.member.term);
    if (imports) return importObjection(imports, claims);
    return entry.was ? undefined : (reachObjection(entry.member, rules) ?? memberObjection(entry, claims, rules));
  };
}

/** Judges a member of a new file, which can reach only the tests of other files. */
export function newFileObjection(entry: Aligned, rules: EditRules, sharesProcess: boolean): FenceObjection {
  const { term, text } = entry.member;
  const [focus] = findSigns(term, rules.focus);
  if (focus) return `has \`${focus.spelling}\`, which keeps other tests from running`;
  if (rules.globalHook?.test(text) || (sharesProcess && !rules.sharesProcess && rules.hook.test(text))) {
    return 'reaches the tests of other files';
  }
  return (sharesProcess || rules.sharesProcess) && hasEffects(entry, rules) ? EFFECT : undefined;
}

function importObjection(imports: ImportedName[], claims: Claims): FenceObjection {
  const added = imports.filter((name) => !claims.imports.has(importKey(name)));
  if (added.some(({ reaches }) => reaches)) return 'is an import that can affect existing tests';
  // `import a.b` beside `import a` binds the same package again.
  const bound = added.filter(({ source, name, local }) => name !== '' || !source.startsWith(`${local}.`));
  return shadowObjection(
    bound.flatMap(({ local }) => local ?? []),
    claims,
  );
}

function reachObjection({ term, text }: Member, rules: EditRules): FenceObjection {
  if (term.kind === 'comment') return rules.directive?.test(text) ? 'applies to the whole file' : undefined;
  if (rules.hook.test(text)) return 'would apply to existing tests';
  const [sign] = [...findSigns(term, rules.focus), ...findSigns(term, rules.hoistedMock)];
  return sign && `has \`${sign.spelling}\`, which applies to the whole file`;
}

function memberObjection(entry: Aligned, claims: Claims, rules: EditRules): FenceObjection {
  const { term, text, tests, ownTests } = entry.member;
  if (term.kind === 'comment' || rules.inert.test(text)) return undefined;
  if (ownTests.some(({ name }) => claims.titles.has(name))) return 'has the name of an existing test';
  const extended = rules.extendedType?.(term);
  if (extended && claims.names.has(extended)) return `adds to \`${extended}\`, which existing tests use`;
  const isControl = ['loop', 'condition', 'try'].includes(term.kind);
  const declared = term.kind === 'loop' ? [] : [...namesOf(term, rules).declared];
  const isHelper = extended !== undefined || (declared.length > 0 && !isControl);
  if ((tests.length === 0 && !isHelper) || hasEffects(entry, rules)) return EFFECT;
  return shadowObjection(declared, claims);
}

function shadowObjection(names: string[], claims: Claims): FenceObjection {
  const taken = names.find((name) => name !== '_' && claims.names.has(name));
  return taken && `takes the name \`${taken}\`, which existing code uses`;
}

/** Whether loading the member installs a mock or assigns to what it does not own. A suite's body runs at load too. */
function hasEffects({ member, bodies }: Aligned, rules: EditRules): boolean {
  if (isSuite(member)) {
    const entries = bodies.flatMap(scopesOf).flatMap((scope) => scope.entries);
    const own = new Set(namesDeclaredIn(member.term));
    return entries.some((entry) => entry.member.tests.length === 0 && changesState(entry.member, rules, own));
  }
  return member.tests.length === 0 && changesState(member, rules, new Set());
}

function changesState({ term, text }: Member, rules: EditRules, own: Set<string>): boolean {
  if (rules.hook.test(text) || rules.assignsExport?.test(text)) return false;
  const runsAtLoad = ({ kind }: Term): boolean => kind !== 'function' && kind !== 'marker';
  const assignsOutside = ({ kind, children: [target] }: Term): boolean => {
    if (kind !== 'binding' || !target || namesDeclaredIn(target).length > 0) return false;
    return !own.has(namesWrittenIn(target)[0] ?? '');
  };
  return findSigns(term, rules.mock, runsAtLoad).length > 0 || findTerms(term, assignsOutside, runsAtLoad).length > 0;
}

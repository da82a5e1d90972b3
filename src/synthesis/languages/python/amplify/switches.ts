// The settings, constants and options that a function's conditions read.
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText, partsOf } from '../../../../languages/syntax/reading.ts';
import type { Draft, Edit } from '../../../amplify/draft.ts';
import { quoted } from '../writing/source.ts';
import { textFor } from './answers.ts';
import { byFrequency } from './codebase.ts';
import { type Arrangement, arrangementOf, isPatched, patchesIn, withPatch, type Workbench } from './patches.ts';
import { literalOf } from './printing.ts';

const SETTING = /\bsettings\.([A-Z]\w+)/g;
const FLAG = /_(ENABLED?|OPEN|REQUIRED)$|^(DEBUG$|(USE|ALLOW|ENABLE|DISABLE|NO|IS)_)|_ALLOW_/i;

const settingsIn = (text: string): string[] => [...text.matchAll(SETTING)].map(([, name]) => name as string);

/** A value that turns it on: the one that the project's tests use, if they have one. */
function valueFor(setting: string, { wants: { habits } }: Workbench): string {
  const used = habits.match(new RegExp(`(?<=\\b${setting}=)("[^"\\n]+"|'[^'\\n]+'|True|[1-9]\\d*)(?=[,)])`, 'g'));
  return byFrequency(used ?? [])[0] ?? (FLAG.test(setting) ? 'True' : quoted(textFor(setting)));
}

function withSetting<Test extends Arrangement>(test: Test, name: string, value: string, bench: Workbench): Test {
  const { heading } = test;
  const module = /\bfrom (django\.test[\w.]*) import .*\boverride_settings/.exec(bench.wants.habits)?.[1];
  const decorator = `${bench.codebase.import(module ?? 'django.test', 'override_settings')}(${name}=${value})`;
  const others = heading.decorators.filter(
    (text) => !text.startsWith(`override_settings(${name}=`) || text.includes(','),
  );
  return { ...test, heading: { ...heading, decorators: [bench.requoted(decorator), ...others] } };
}

const hasSettings = ({ codebase }: Workbench): boolean =>
  codebase.fullName('settings', codebase.own) === 'django.conf.settings';

/** With the settings that the functions assert, or leave early without. */
export function withNeededSettings<Test extends Arrangement>(
  test: Test,
  functions: SyntaxNode[],
  bench: Workbench,
): Test {
  const demands = functions
    .flatMap((fn) => partsOf(fn.childForFieldName('body')))
    .flatMap(({ text }) => /^(assert |if not )settings\.\w+(?=[,:]|$)/m.exec(text.split('\n')[0] as string)?.[0] ?? []);
  const missing = [...new Set(demands.flatMap(settingsIn))].filter(
    (name) => hasSettings(bench) && !test.inherited.some((text) => text.includes(`${name}=`)),
  );
  return missing.reduce((edited, name) => withSetting(edited, name, valueFor(name, bench), bench), test);
}

/** The names in a condition that are flags or numbers of the module's. */
export function constantsIn(condition: SyntaxNode, { codebase }: Workbench): string[] {
  const { values, imports } = codebase.own.scope;
  const names = condition.descendantsOfType('identifier').filter((name) => {
    const isBare = name === condition || /^(not|boolean|comparison)_operator$/.test(name.parent?.type ?? '');
    return isBare && (values.has(name.text) || imports.has(name.text)) && /^([A-Z_\d]+|(is|has)_\w+)$/.test(name.text);
  });
  return names.map(({ text }) => text);
}

export function switchEdits(plain: Draft, bench: Workbench): Edit[] {
  const draft = arrangementOf(plain);
  const patches = patchesIn(draft, bench.codebase);
  const said = (name: string, value: string): string => `when ${name} is ${value === 'None' ? 'not set' : value}`;
  const guarded = bench.wants.guards.flatMap(({ node, values, isGap }) => {
    const weight = isGap ? 6.5 : 3;
    const settings = (hasSettings(bench) ? settingsIn(node.text) : []).flatMap((name) => {
      const on = valueFor(name, bench);
      return [...values.map(literalOf), on, on === 'True' ? 'False' : 'None'].map((value) => ({
        draft: withSetting(draft, name, value, bench),
        says: said(name, value),
        weight,
      }));
    });
    const constants = constantsIn(node, bench).flatMap((name) => {
      const compared = new RegExp(`\\b${name} [=!]= (\\d+|'[^']*'|"[^"]*")`).exec(node.text)?.[1];
      const isFlag = !new RegExp(`\\b${name} ([=!<>]|in )|([=<>]| in) ${name}\\b`).test(node.text);
      const choices = compared ? [compared] : isFlag ? ['True', 'False'] : [];
      return (isPatched(name, patches) ? [] : choices).map((value) => ({
        draft: withPatch(draft, name, { value }, bench),
        says: said(name, value),
        weight,
      }));
    });
    return [...settings, ...constants];
  });
  return [...guarded, ...optionEdits(draft, bench)];
}

/** The flags that a management command declares. */
function optionEdits(draft: Draft, { codebase }: Workbench): Edit[] {
  const { act } = draft;
  const flags = codebase.own.root
    .descendantsOfType('call')
    .filter((call) => fieldText(call, 'function')?.endsWith('.add_argument') && call.text.includes('store_true'))
    .flatMap(
      ({ text }) => /dest=['"](\w+)/.exec(text)?.[1] ?? /['"]--([\w-]+)/.exec(text)?.[1]?.replaceAll('-', '_') ?? [],
    );
  return (act.expression.startsWith('call_command(') ? flags : [])
    .filter((flag) => !act.expression.includes(`${flag}=`))
    .map((flag) => ({
      draft: {
        ...draft,
        act: { ...act, expression: act.expression.replace(/(, stdout=\w+)?,?\s*\)$/, `, ${flag}=True$1)`) },
      },
      says: `with ${flag}`,
      weight: 7,
    }));
}

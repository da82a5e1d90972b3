// Drives a Django management command through `call_command`.
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import { fieldText } from '../../../../../languages/syntax/reading.ts';
import { quoted } from '../../writing/source.ts';
import { scalarFor } from '../answers.ts';
import type { Workbench } from '../patches.ts';
import { type DriverPlan, withStep } from './calls.ts';
import { hostFor } from './hosts.ts';

export function commandPlans(bench: Workbench): DriverPlan[] {
  const { codebase } = bench;
  const { own } = codebase;
  const name = /(?:^|\/)management\/commands\/(\w+)\.py$/.exec(own.path)?.[1];
  const entry = own.scope.classes.get('Command')?.functions.get('handle')?.definition;
  if (!name || !entry) return [];
  const host = hostFor(bench, true);
  let test = withStep(host.blank, `out = ${codebase.import('io', 'StringIO')}()`);
  // One that works until it is told to stop is told so beforehand.
  const flag = stopFlagOf(entry);
  if (flag) test = withStep(withStep(test, `command = ${codebase.borrow('Command')}()`), `command.${flag} = True`);
  const args = [flag ? 'command' : quoted(name), ...requiredArguments(own.root), 'stdout=out'];
  return [
    { host, test, entry, act: `${codebase.import('django.core.management', 'call_command')}(${args.join(', ')})` },
  ];
}

function stopFlagOf(handle: SyntaxNode): string | undefined {
  const endless = handle.descendantsOfType('while_statement').find(({ text }) => !/\b(break|return)\b/.test(text));
  const flag = /^not self\.(\w+)$/.exec(fieldText(endless, 'condition') ?? '')?.[1];
  return flag && !handle.text.includes(`self.${flag} = `) ? flag : undefined;
}

const requiredArguments = (root: SyntaxNode): string[] =>
  root.descendantsOfType('call').flatMap(({ text }) => {
    const [, dashes, name] = /^\w+\.add_argument\(\s*(?:['"]-\w['"],\s*)?['"](-*)([\w-]+)/.exec(text) ?? [];
    if (!name || (dashes ? !text.includes('required=True') : /nargs=['"][?*]/.test(text))) return [];
    const value =
      /choices=[[(](['"][^'"]+['"])/.exec(text)?.[1] ?? scalarFor(name, /type=(int|float)/.exec(text)?.[1] ?? 'str');
    const given = /^\d/.test(value) ? quoted(value) : value;
    return dashes ? [quoted(dashes + name), given] : given;
  });

// simple-git-hooks deletes every hook that its configuration does not list, so the call has to go in there.
// That may be JavaScript, which heal does not run: it is edited as text.
import path from 'node:path';
import { addToScript, scriptCallsHeal, textCallsHeal } from './script.ts';
import { CALL, callsShim } from './shim.ts';
import { type HookManager, type HookSite, hookUnavailable, readRaw, writeRaw } from './site.ts';

/** Its own order of preference, each with the text that opens the table of hooks. */
const CONFIG_FILES: [name: string, opening: RegExp][] = [
  ...['.', ''].flatMap((dot) =>
    ['cjs', 'js', 'mjs'].map((extension): [string, RegExp] => [
      `${dot}simple-git-hooks.${extension}`,
      /^(?:module\.exports\s*=|export default)\s*\{/m,
    ]),
  ),
  ['.simple-git-hooks.json', /\{/],
  ['simple-git-hooks.json', /\{/],
  ['package.json', /"simple-git-hooks"\s*:\s*\{/],
];

/** Valid inside any kind of string literal. A formatter may drop the backslashes. */
const ESCAPED_CALL = JSON.stringify(CALL).slice(1, -1);
const CALL_PATTERN = String.raw`heal_git=\.git; .*?/heal/post-commit\\?" \|\| true`;
const OWN_ENTRY = String.raw`["']post-commit["']:\s*["']${CALL_PATTERN}["']`;
const ADDITIONS = new RegExp(String.raw`${CALL_PATTERN}; |\s*${OWN_ENTRY},|,?\s*${OWN_ENTRY}`);

interface Configuration {
  file: string;
  text: string;
  /** Just after the brace that opens the table, where there is one to be seen. */
  start: number | undefined;
}

export const simpleGitHooks: HookManager = {
  name: 'simple-git-hooks',
  manages: (site) => !site.global && configurationOf(site) !== undefined,
  install(site, changes) {
    const configuration = configurationOf(site);
    if (configuration && !textCallsHeal(configuration.text)) {
      writeRaw(changes, configuration.file, withCall(configuration));
    }
    // Serves until simple-git-hooks writes this file anew.
    addToScript(site.hook, changes);
  },
  uninstall(site, changes) {
    const configuration = configurationOf(site);
    if (configuration && callsShim(configuration.text)) {
      writeRaw(changes, configuration.file, configuration.text.replace(ADDITIONS, ''));
    }
    const generated = readRaw(site.hook);
    // Early versions write nothing but the shebang and the command.
    if (!generated.includes('SKIP_SIMPLE_GIT_HOOKS') && !generated.startsWith(`#!/bin/sh\n${CALL}`)) return;
    if (generated.endsWith(CALL)) changes.remove(site.hook);
    else writeRaw(changes, site.hook, generated.replace(`${CALL}; `, ''));
  },
  isInstalled: (site) => scriptCallsHeal(site.hook) && textCallsHeal(configurationOf(site)?.text ?? ''),
};

function configurationOf({ repository }: HookSite): Configuration | undefined {
  for (const [name, opening] of CONFIG_FILES) {
    const file = path.join(repository.root, name);
    const text = readRaw(file);
    const match = opening.exec(text);
    if (match) return { file, text, start: match.index + match[0].length };
    if (text !== '' && name !== 'package.json') return { file, text, start: undefined };
  }
  return undefined;
}

function withCall({ file, text, start }: Configuration): string {
  const table = start === undefined ? undefined : tableBody(text.slice(start));
  const listed = /^((?:(?!\/\/).)*?["']post-commit["']\s*:\s*)(["'`]?)/m.exec(table ?? '');
  if (start === undefined || table === undefined || listed?.[2] === '') {
    throw hookUnavailable(
      `heal cannot tell where the post-commit command of ${file} is.`,
      'Make it run `heal hook commit`, then run `npx simple-git-hooks` and `heal hook install`.',
    );
  }
  const at = start + (listed ? listed.index + listed[0].length : 0);
  const isEmpty = table.trim() === '';
  const entry = `${isEmpty ? '' : /^\s*/.exec(table)?.[0]}"post-commit": "${ESCAPED_CALL}"${isEmpty ? '' : ','}`;
  return text.slice(0, at) + (listed ? `${ESCAPED_CALL}; ` : entry) + text.slice(at);
}

/** Up to the closing brace, past any in strings and comments. */
function tableBody(rest: string): string | undefined {
  const tokens = rest.matchAll(/\/\/.*|\/\*[^]*?\*\/|(["'`])(?:\\[^]|(?!\1)[^\\])*\1|\}/g);
  const closing = [...tokens].find(([token]) => token === '}');
  return closing && rest.slice(0, closing.index);
}

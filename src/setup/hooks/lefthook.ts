// lefthook replaces only the hooks that its configuration lists. Where post-commit is not one of them, a plain hook
// lasts, and spares each commit lefthook's start-up and banner. Otherwise the call goes in its local configuration.
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type * as Yaml from 'yaml';
import type { Changes } from '../changes.ts';
import { insertBlock, removeBlock } from './marked-block.ts';
import { addToScript, removeFromScript, scriptCallsHeal, textCallsHeal } from './script.ts';
import { CALL, callsShim } from './shim.ts';
import { type HookManager, type HookSite, hookUnavailable, readRaw, writeRaw } from './site.ts';

const STEMS = ['lefthook', '.lefthook', '.config/lefthook'];
const EXTENSIONS = ['.yml', '.yaml', '.toml', '.json', '.jsonc'];

export const lefthook: HookManager = {
  name: 'lefthook',
  manages: (site) => ownsHook(site) || configTexts(site).some((text) => /^[^#\n]*post-commit/m.test(text)),
  install(site, changes) {
    if (!configTexts(site).some(textCallsHeal)) addCommand(site, changes);
    // Serves until `lefthook install` renames it.
    if (!ownsHook(site)) addToScript(site.hook, changes);
  },
  uninstall(site, changes) {
    for (const file of configFiles(site, '-local').filter((local) => callsShim(readRaw(local)))) {
      takeBlockOut(file, changes);
      if (readRaw(file) === '') changes.remove(file);
    }
    takeBlockOut(excludeFile(site), changes);
    removeFromScript(`${site.hook}.old`, changes);
  },
  isInstalled: (site) => (ownsHook(site) ? configTexts(site).some(textCallsHeal) : scriptCallsHeal(site.hook)),
};

function ownsHook({ hook }: HookSite): boolean {
  return /call_lefthook|^\s*lefthook run post-commit/m.test(readRaw(hook));
}

function configFiles({ repository }: HookSite, suffix: '' | '-local'): string[] {
  const names = STEMS.flatMap((stem) => EXTENSIONS.map((extension) => stem + suffix + extension));
  return names.map((name) => path.join(repository.root, name)).filter((file) => fs.existsSync(file));
}

function configTexts(site: HookSite): string[] {
  return [...configFiles(site, ''), ...configFiles(site, '-local')].map(readRaw);
}

function excludeFile({ repository }: HookSite): string {
  return path.join(repository.commonDir, 'info', 'exclude');
}

function takeBlockOut(file: string, changes: Changes): void {
  const text = readRaw(file);
  if (removeBlock(text) !== text) writeRaw(changes, file, removeBlock(text));
}

function addCommand(site: HookSite, changes: Changes): void {
  const [main = path.join(site.repository.root, 'lefthook.yml')] = configFiles(site, '');
  const [existing] = configFiles(site, '-local');
  const file = existing ?? main.replace(/\.jsonc?$/, '.yml').replace(/\.\w+$/, '-local$&');
  const text = withCommand(path.extname(file), readRaw(file));
  if (text === undefined) {
    throw hookUnavailable(
      `heal cannot add to ${file} without rewriting it.`,
      'Give its post-commit hook a command that runs `heal hook commit`, then run `heal hook install`.',
    );
  }
  writeRaw(changes, file, text);
  if (existing) return;
  const excluded = removeBlock(readRaw(excludeFile(site)));
  writeRaw(changes, excludeFile(site), insertBlock(excluded, [path.basename(file)]));
}

/** `interactive` lets the nudge through as it is, whatever lefthook's `output` setting hides. */
function withCommand(extension: string, text: string): string | undefined {
  if (extension === '.toml') {
    return insertBlock(text, ['[post-commit.commands.heal]', `run = '${CALL}'`, 'interactive = true']);
  }
  return extension.startsWith('.json') ? undefined : withYamlCommand(text);
}

function withYamlCommand(text: string): string | undefined {
  const { isMap, isNode, parseDocument } = createRequire(import.meta.url)('yaml') as typeof Yaml;
  const keys = ['post-commit', 'commands', 'heal'];
  const document = parseDocument(text);
  const depth = keys.findIndex((_, index) => !document.hasIn(keys.slice(0, index + 1)));
  const parent = depth > 0 ? document.getIn(keys.slice(0, depth), true) : undefined;
  const firstKey = isMap(parent) ? parent.items[0]?.key : undefined;
  const keyStart = isNode(firstKey) ? firstKey.range?.[0] : undefined;
  const at = keyStart === undefined ? text.length : text.lastIndexOf('\n', keyStart) + 1;
  const indent = (level: number): string => ' '.repeat((keyStart ?? at) - at + 2 * level);
  const missing = keys.slice(depth);
  const lines = [
    ...missing.map((key, level) => `${indent(level)}${key}:`),
    ...[`run: '${CALL}'`, 'interactive: true'].map((setting) => indent(missing.length) + setting),
  ];
  const edited = insertBlock(text, lines, at);
  const result = parseDocument(edited);
  return result.errors.length === 0 && result.getIn([...keys, 'run']) === CALL ? edited : undefined;
}

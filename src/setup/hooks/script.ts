// Adds the call to one hook script, whoever wrote it, and takes it out again.
import { entryAt } from '../../system/files.ts';
import type { Changes } from '../changes.ts';
import { CALL, callsShim } from './shim.ts';
import { isExecutable, readRaw, writeRaw } from './site.ts';
import { setAside, takeBack } from './set-aside.ts';

const LINE = `${CALL} # heal's nudge, in clones that ran \`heal hook install\`\n`;
const HEADER = '#!/bin/sh\n# Written by heal. `heal hook uninstall` removes it.\n';
const RUN_ORIGINAL = /^original=.*\n.*"\$original".*\n/m;

const SHELL_SHEBANG = /^#!.*[/ ](?:ba|da|a|k|z)?sh(?:[ \t].*)?(?:\r?\n|$)/;
/** husky 5 to 8 start the script a second time from this line, so whatever is above it runs twice. */
const HUSKY_PREAMBLE = /^[ \t]*(?:\.|source) .*_\/husky\.sh[^\n]*\n?/m;
/** husky 4 and older, and Vue's yorkie, write their script anew at every `npm install`, but leave any other alone. */
const OLD_HUSKY_SCRIPT = /^# ?(husky|yorkie)( [\d.]+)?\r?$/m;

/** Whether git, running this file, gets to heal. */
export function scriptCallsHeal(file: string): boolean {
  return isExecutable(file) && textCallsHeal(readRaw(file));
}

/** A call that the user wrote counts too: with ours beside it they would be nudged twice. */
export function textCallsHeal(text: string): boolean {
  return callsShim(text) || (/^[^#\n]*\bheal(\.cjs)?["']? hook commit\b/m.test(text) && !isRustToolsHook(text));
}

export function addToScript(file: string, changes: Changes): void {
  const entry = entryAt(file);
  const text = readRaw(file);
  if (scriptCallsHeal(file)) return;
  if (entry === undefined) {
    changes.write(file, HEADER + LINE, 0o755);
  } else if (text.startsWith(HEADER) && callsShim(text)) {
    changes.write(file, Buffer.from(text, 'latin1'), 0o755);
  } else if (isRustToolsHook(text)) {
    setAside(file, changes);
    changes.write(file, HEADER + LINE, 0o755);
  } else if (entry.isFile() && isExecutable(file) && isShell(text) && !OLD_HUSKY_SCRIPT.test(text)) {
    addLine(file, changes);
  } else {
    const original = `original="$(dirname "$0")/${setAside(file, changes)}"\n`;
    changes.write(file, `${HEADER}${LINE}${original}if [ -x "$original" ]; then exec "$original" "$@"; fi\n`, 0o755);
  }
}

/** For a file that a shell is known to run. The line goes at the top, since the script may exit anywhere. */
export function addLine(file: string, changes: Changes): void {
  const text = readRaw(file);
  const preamble = HUSKY_PREAMBLE.exec(text) ?? /^#![^\n]*\n?/.exec(text);
  const at = preamble ? preamble.index + preamble[0].length : 0;
  const lineIsOpen = at > 0 && text[at - 1] !== '\n';
  writeRaw(changes, file, text.slice(0, at) + (lineIsOpen ? `\n${LINE.trimEnd()}` : LINE) + text.slice(at));
}

export function removeFromScript(file: string, changes: Changes): void {
  const text = readRaw(file);
  const rest = text.replace(/^heal_git=.*# heal's nudge.*\r?\n/gm, '').replace(/\nheal_git=.*# heal's nudge.*$/, '');
  if (rest === text) return;
  if (rest.replaceAll('\r\n', '\n').replace(RUN_ORIGINAL, '') === HEADER) {
    changes.remove(file);
    takeBack(file, changes);
  } else {
    writeRaw(changes, file, rest);
  }
}

/** A shell script that somebody else wrote, and that is no link. */
export function isUsersScript(file: string): boolean {
  const text = readRaw(file);
  return entryAt(file)?.isFile() === true && isShell(text) && !text.startsWith(HEADER) && !isRustToolsHook(text);
}

/** git hands a text file with no shebang to sh. */
function isShell(text: string): boolean {
  return text.startsWith('#!') ? SHELL_SHEBANG.test(text) : !text.includes('\0');
}

/** As the Rust tool writes it, with no command of the user's added. It runs whichever heal is first on PATH. */
function isRustToolsHook(text: string): boolean {
  const commands = text.split('\n').filter((line) => /^\s*[^#\s]/.test(line));
  return text.includes('# heal post-commit hook') && commands.length <= 4;
}

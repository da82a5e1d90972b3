// Cuts a test script down to what shapes the runner's surroundings: its variables, its conditions and its wrappers.
import fs from 'node:fs';
import path from 'node:path';
import { shellWord } from '../../system/wording.ts';
import { foldersUpFrom } from '../programs.ts';
import type { Job } from '../runner.ts';
import { type Wrapping, notKept } from '../wrapped.ts';
import { readLead } from './lead.ts';
import { manifestIn } from './manifest.ts';
import {
  NAMES_RUNNER,
  type PackageScript,
  type ScriptStep,
  isForOtherPackages,
  mayWrap,
  ownFile,
  scriptNamed,
} from './script-tree.ts';
import { type Finder, callsIn, callsOf } from './scripts.ts';
import { ASSIGNMENT, unquoted } from './shell.ts';

/** What the shell does itself, and the commands after it feel. */
const SHAPES =
  /^(export|unset|source|\.|set|eval|cd|pushd|umask|ulimit|declare|readonly|local|shift|wait|test|\[\[?|for|case|function|true|false|:)$/;
const SETS_VARIABLES =
  /dotenv|env-cmd|loadEnvFile|--env-file|\binclude\s+\S*\.env|(process\.env\.|^export\s+|^\t@?)(?!(NODE|BABEL)_ENV|PUBLIC_URL)[A-Z_]+\s*(\?\?|\|\||[:?])?=(?!=)/m;

export interface ScriptWrapping {
  label: string;
  wrapping: Wrapping;
  /** A wrapper that heal does not know must be in front of the runner in every run. */
  everyRun: boolean;
}

interface Part {
  folder: string;
  script: PackageScript;
  finder: Finder;
}

/** Undefined when nothing stands between the script and the runner. */
export function wrappingOf(job: Job): ScriptWrapping | undefined {
  const parts = [...workspacePart(job), ...ownPart(job)].filter(({ script, finder }) => hasEffect(script, finder));
  if (parts.length === 0) return undefined;
  return {
    label: parts.map(({ script }) => `\`${script.text}\``).join(' with '),
    everyRun: parts.some(({ script, finder }) => hasUnknown(script, finder)),
    wrapping: (standIn, save) =>
      parts.reduceRight((inner, { folder, script, finder }) => {
        const back = folder === job.cwd ? inner : save(`cd ${shellWord(job.cwd)} && ${inner}`);
        return save(`cd ${shellWord(folder)} && ${cutDown(script, finder, back, save)}`);
      }, standIn),
  };
}

function ownPart({ cwd: folder, suite }: Job): Part[] {
  const known = suite.invocation.script;
  if (suite.runner === 'playwright') return playwrightPart(folder);
  const script = scriptNamed(folder, known?.name ?? 'test');
  if (!script) return [];
  if (known) return [{ folder, script, finder: known.finder }];
  refuseHiddenSettings(folder, script);
  // The runner is started by some other program, such as `ng test`, and gets what that is given.
  const last = lastStep(script);
  const at = last?.words.findLastIndex((_, index) => isProgramAt(last.words, index)) ?? -1;
  return [{ folder, script, finder: (words) => (words === last?.words ? at : -1) }];
}

/** Its script has no fixed name. Only a plain one counts: `e2e:staging` would aim the tests elsewhere. */
function playwrightPart(folder: string): Part[] {
  const finder: Finder = (words) =>
    words.findIndex((word, at) => /(^|\/)playwright$/.test(word) && words[at + 1] === 'test');
  const script = Object.keys(manifestIn(folder).scripts ?? {})
    .filter((name) => /^(test[s:-]*)?(e2e|playwright|pw|browser|integration)?(:test)?$/.test(name))
    .sort((a, b) => a.length - b.length)
    .flatMap((name) => scriptNamed(folder, name) ?? [])
    .find((each) => callsIn(each, finder).length > 0);
  return script ? [{ folder, script, finder }] : [];
}

function isProgramAt(words: string[], at: number): boolean {
  const word = words[at] ?? '';
  return (
    !word.startsWith('-') &&
    !ASSIGNMENT.test(word) &&
    !readLead(words.slice(0, at)).unknown &&
    readLead(words.slice(0, at + 1)).unknown &&
    mayWrap(words.slice(0, at + 1))
  );
}

function lastStep({ steps }: PackageScript): ScriptStep | undefined {
  const last = steps.at(-1);
  const inner = last?.call?.quoted ? undefined : last?.call?.scripts.at(-1);
  return inner ? lastStep(inner) : last;
}

/** A program of the project's own that sets variables and then starts the runner cannot be taken apart. */
function refuseHiddenSettings(folder: string, { steps }: PackageScript): void {
  for (const { words, call } of steps) {
    for (const script of call?.scripts ?? []) refuseHiddenSettings(folder, script);
    for (const file of words.map((word) => (word === 'make' ? 'Makefile' : unquoted(word)))) {
      const text = ownFile(folder, file) ?? '';
      if (NAMES_RUNNER.test(text) && SETS_VARIABLES.test(text))
        throw notKept(file, 'sets variables and starts the test runner itself.');
    }
  }
}

/** As in `dotenv -e .env.test -- turbo run test`, at the top of a workspace. */
function workspacePart({ cwd, tree }: Job): Part[] {
  const finder: Finder = (words) =>
    isForOtherPackages(words) && words.some((word) => /^test\b/.test(word))
      ? words.findIndex(
          (word, at) =>
            /^(npm|pnpm|yarn|bun|turbo|lerna|nx)$/.test(word) &&
            !readLead(words.slice(at, at + 2)).kept.some((next) => /env/.test(next)),
        )
      : -1;
  return foldersUpFrom(cwd, tree.root)
    .slice(1)
    .filter((folder) => fs.existsSync(path.join(folder, 'package.json')))
    .flatMap((folder) => {
      const script = scriptNamed(folder, 'test');
      return script ? [{ folder, script, finder }] : [];
    })
    .reverse();
}

/** The steps that lead to the program, each with the words before it or before the script that has it. */
function waysIn(
  script: PackageScript,
  finder: Finder,
): { step: ScriptStep; lead: string[]; inner: PackageScript | undefined }[] {
  return script.steps
    .filter((step) => callsOf(step, finder).length > 0)
    .map((step) => {
      const inner = step.call?.scripts.find((each) => callsIn(each, finder).length > 0);
      return { step, inner, lead: step.words.slice(0, inner ? step.call?.at : finder(step.words)) };
    });
}

function hasEffect(script: PackageScript, finder: Finder): boolean {
  return waysIn(script, finder).some(
    ({ step, lead, inner }) =>
      inner !== undefined ||
      readLead(lead).kept.length > 0 ||
      script.steps.some((each) => each.end <= step.start && shapes(each)),
  );
}

function hasUnknown(script: PackageScript, finder: Finder): boolean {
  const [first] = waysIn(script, finder);
  return (
    first !== undefined &&
    (readLead(first.lead).unknown || (first.inner !== undefined && hasUnknown(first.inner, finder)))
  );
}

function shapes({ words }: ScriptStep): boolean {
  return SHAPES.test(words.find((word) => !ASSIGNMENT.test(word)) ?? ':');
}

/** The name of a function and the pattern of a `case` are no commands, and a pipe needs a reader. */
function blankFor({ text }: PackageScript, { start, end, words }: ScriptStep): string {
  const isName = words.length === 1 && /^\s*\(\)/.test(text.slice(end));
  const isPattern = /(\bin|;;)\s*$/.test(text.slice(0, start)) && /^\s*\)/.test(text.slice(end));
  if (isName || isPattern) return text.slice(start, end);
  return /[^|]\|\s*$/.test(text.slice(0, start)) ? 'cat' : ':';
}

/** A command that runs the script with `standIn` for the program, and nothing for the linters and builds around it. */
function cutDown(script: PackageScript, finder: Finder, standIn: string, save: (script: string) => string): string {
  const ways = waysIn(script, finder);
  const textOf = (step: ScriptStep): string => {
    const way = ways.find((each) => each.step === step);
    if (!way) return shapes(step) ? script.text.slice(step.start, step.end) : blankFor(script, step);
    const { kept } = readLead(way.lead);
    const program = way.inner ? save(cutDown(way.inner, finder, standIn, save)) : standIn;
    const isQuoted = way.inner && step.call?.quoted && kept.some((word) => !ASSIGNMENT.test(word));
    return `{ ${[...kept, isQuoted ? shellWord(program) : program].join(' ')}; exit; }`;
  };
  const text = script.steps.reduceRight(
    (rest, step) => rest.slice(0, step.start) + textOf(step) + rest.slice(step.end),
    script.text,
  );
  const shell = /^#!.*bash|(^|[\s;&(])(source|\[\[|pushd)\s/.test(text) ? 'bash' : 'sh';
  const event = script.name === undefined ? '' : `npm_lifecycle_event=${shellWord(script.name)} `;
  const code = text.replace(/\$\{BASH_SOURCE(\[0\])?\}|\$BASH_SOURCE/g, () => '$0');
  return `${event}${shell} -c ${shellWord(code)} ${shellWord(script.file ?? shell)}`;
}

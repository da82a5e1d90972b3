// The shell scripts inside the files where Python projects keep their commands.
import path from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { parse as parseYaml } from 'yaml';

export interface PythonScript {
  text: string;
  /** Where it runs, from the folder that its file belongs to. */
  folder?: string | undefined;
  env?: Record<string, string>;
}

/** What comes before the match is the folder that the file belongs to. */
export const SCRIPT_FILES = [
  { name: /(^|\/)(tox\.(ini|toml)|setup\.cfg|pyproject\.toml|noxfile\.py|Pipfile)$/, isOfCi: false },
  { name: /(^|\/)((GNUm|M|m)akefile|\.?[jJ]ustfile|Taskfile\.ya?ml)$/, isOfCi: false },
  { name: /(^|\/)((scripts?|bin)\/(run[-_]?)?(tests?|coverage)(\.sh)?|(run[-_]?)?tests?\.sh)$/, isOfCi: false },
  { name: /^(\.github\/workflows\/[^/]+|\.circleci\/config|\.gitlab-ci|\.travis)\.ya?ml$/, isOfCi: true },
];

const COMMAND_KEY = /^(run|script|commands?|cmds?|shell|scripts|tasks)$/;
const FOLDER_KEYS = ['working-directory', 'changedir', 'change_dir', 'dir'];
const ENV_KEYS = ['env', 'variables', 'environment', 'set_env', 'env-vars'];

/** A file that does not parse has no script that its own tool could run. */
export function scriptsIn(file: string, text: string): PythonScript[] {
  const name = path.posix.basename(file);
  const plain = text.replaceAll('\r\n', '\n');
  try {
    if (/\.ya?ml$/.test(name)) return scriptsInData(parseYaml(plain, { logLevel: 'error', merge: true }), {}, false);
    if (/\.toml$|^Pipfile$/.test(name)) return scriptsInData(parseToml(plain), {}, false);
  } catch {
    return [];
  }
  if (/\.(ini|cfg)$/.test(name)) return toxScripts(plain);
  if (name === 'noxfile.py') return noxScripts(plain);
  return /file$/.test(name) ? recipes(plain) : [{ text: plain }];
}

const tableOf = (value: unknown): Record<string, unknown> =>
  typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};

function scriptsInData(data: unknown, around: Omit<PythonScript, 'text'>, isCommand: boolean): PythonScript[] {
  if (typeof data === 'string') return isCommand ? [{ ...around, text: substituted(data) }] : [];
  const table = tableOf(data);
  const settings = { ...tableOf(tableOf(table.defaults).run), ...table };
  const folder = FOLDER_KEYS.map((key) => settings[key]).find((each) => typeof each === 'string');
  const variables = ENV_KEYS.flatMap((key) => Object.entries(tableOf(table[key])));
  const here = {
    folder: folder === undefined ? around.folder : substituted(folder),
    env: { ...around.env, ...Object.fromEntries(variables.map(([key, value]) => [key, String(value)])) },
  };
  return Object.entries(table).flatMap(([key, value]) => {
    if (key === 'legacy_tox_ini') return toxScripts(String(value));
    // tox writes a command as a list of words.
    if (isCommand && Array.isArray(data) && Array.isArray(value)) return [{ ...here, text: lineOf(value) }];
    return scriptsInData(value, here, (isCommand && !/^(name|help|desc)$/.test(key)) || COMMAND_KEY.test(key));
  });
}

const lineOf = (words: unknown[]): string =>
  words.flatMap((word) => (typeof word === 'string' ? `'${substituted(word)}'` : [])).join(' ');

/** The placeholders of tox, Hatch and GitHub. An installed package stands for its sources. */
function substituted(text: string): string {
  return text
    .replace(/\$\{\{.*?\}\}/g, () => '$UNKNOWN')
    .replace(/\{(tox_?ini_?dir|tox_root|root)\}/g, '.')
    .replace(/\{env_?site_?packages_?dir\}(\/|\{\/\})/g, '')
    .replace(/\{(?:posargs|args|env:\w+):([^{}]*)\}/g, '$1')
    .replace(/\{(posargs|args)\}/g, '');
}

function toxScripts(text: string): PythonScript[] {
  const sections = text.split(/^(?=\[)/m).filter((section) => section.startsWith('[testenv'));
  return sections.map((section) => {
    const setting = (key: string): string =>
      substituted(new RegExp(`^${key}\\s*=(.*(?:\\n(?:[ \\t].*)?$)*)`, 'm').exec(section)?.[1] ?? '');
    const variables = [...setting('set_?env').matchAll(/^\s*(\w+)\s*=\s*(.*)/gm)];
    return {
      // A line may start with the environments that it is for, or with a dash that ignores its failure.
      text: setting('commands').replace(/^\s*([\w!{},.-]+:\s+)?(- )?/gm, ''),
      folder: setting('change_?dir').trim(),
      env: Object.fromEntries(variables.map(([, key = '', value = '']) => [key, value])),
    };
  });
}

function noxScripts(text: string): PythonScript[] {
  return [...text.matchAll(/\.run\(([^()]*)/g)].map(([, call = '']) => ({
    text: [...call.matchAll(/(f?)(["'])(.*?)\2/g)].map(([word, format]) => (format ? '$UNKNOWN' : word)).join(' '),
  }));
}

/** Each line of a recipe has a shell of its own. */
function recipes(text: string): PythonScript[] {
  const joined = text.replaceAll('\\\n', ' ');
  const variables = new Map([...joined.matchAll(/^(\w+)\s*[:?]?=\s*(.*)/gm)].map(([, name, value]) => [name, value]));
  return [...joined.matchAll(/^[ \t]+[@-]*(.+)/gm)].map(([, line = '']) => ({
    text: line.replace(/\$[({](\w+)[)}]/g, (whole, name: string) => variables.get(name) ?? whole),
  }));
}

import fs from 'node:fs';
import path from 'node:path';
import { decodeText } from '../../system/files.ts';
import { git, listFiles } from '../../system/git.ts';
import { type Secret, keepSecret } from '../../system/masking.ts';
import { isSecretFile } from './files.ts';
import { type NamedValue, settingsIn } from './settings.ts';
import { isOrdinary, isSecretName, secretsIn } from './values.ts';

export interface SecretVariable {
  name: string;
  /** Of a URL, such as `postgres`. */
  scheme: string | undefined;
  /** One of the project's env or key files sets it. */
  isInFile: boolean;
}

const NOT_SEARCHED = ['node_modules', 'site-packages', 'vendor', 'target', '__pycache__', '.yarn', '.cache'];
const LARGEST_FILE = 256 * 1024;
/** A file with more is data, such as Terraform's state, and only what is named as a secret counts. */
const MOST_SETTINGS = 500;

/** From now on heal masks the secrets of the environment, and of the env and key files that git does not track. */
export async function learnSecrets(root: string): Promise<SecretVariable[]> {
  const filed = (await secretFilesIn(root)).flatMap((file) => settingsOf(root, file));
  const names = new Set(filed.map(([name]) => name));
  const inherited = Object.entries(process.env).map(([name, value = '']): NamedValue => [name, value]);
  const found = [...filed, ...inherited].map(([name, value]) => {
    return { name, value, secrets: secretsIn(name, value, names.has(name)) };
  });
  const all = found.flatMap(({ secrets }) => secrets);
  keepSecret(await notTracked(root, all));
  return found
    .filter(({ name, value, secrets }) => secrets.length > 0 || (isSecretName(name) && !isSwitch(value)))
    .map(({ name, value }) => ({ name, scheme: /^([\w+]+):\/\//.exec(value)?.[1], isInFile: names.has(name) }));
}

const isSwitch = (value: string): boolean => isOrdinary(value) && /^(\d?|true|false|yes|no|on|off)$/i.test(value);

async function secretFilesIn(root: string): Promise<string[]> {
  const excludes = NOT_SEARCHED.map((name) => `--exclude=${name}/`);
  return (await listFiles(root, '--others', ...excludes)).filter(isSecretFile);
}

function settingsOf(root: string, file: string): NamedValue[] {
  try {
    // A password manager may put a pipe here, which would never end.
    const stat = fs.statSync(path.join(root, file));
    const text = stat.isFile() && stat.size <= LARGEST_FILE ? decodeText(fs.readFileSync(path.join(root, file))) : '';
    const settings = text.includes('\0') ? [] : settingsIn(file, text);
    return settings.length > MOST_SETTINGS ? settings.filter(([name]) => isSecretName(name)) : settings;
  } catch {
    // What heal cannot read, its tests cannot read either.
    return [];
  }
}

/** A value that a tracked file holds is no secret, and masking it would garble the project's own text. */
async function notTracked(root: string, secrets: Secret[]): Promise<Secret[]> {
  if (secrets.length === 0) return [];
  const input = [...new Set(secrets.map(({ value }) => `${value}\n`))].join('');
  const flags = ['-I', '-h', '--only-matching', '--fixed-strings', '--no-color', '--no-recurse-submodules'];
  const held = await git(root, ['grep', ...flags, '--no-line-number', '--no-column', '-f', '-'], {
    input,
    answers: [1],
  });
  return secrets.filter(({ value }) => !held.includes(value));
}

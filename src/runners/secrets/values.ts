// Which of a project's settings are secret, going by their names and their looks.
import querystring from 'node:querystring';
import type { Secret } from '../../system/masking.ts';

const SECRET_WORD =
  /(secrets?|token|passw(or)?d|passphrase|credentials?|apikey|privatekey|accesskey)(_|$)|(^|_)(keys?|pass|pw|pat|auth|authorization|dsn|salt|pepper|cookie|webhook|mnemonic|connection_?string)(_|$)|_pwd(_|$)/;
/** `TOKEN_URL` and `KEY_ALGORITHM` are about a secret, and hold none. */
const ABOUT_A_SECRET =
  /^git_config_|_(file|path|dir|sock|name|type|mode|method|provider|algorithm|header|prefix|enabled|ttl|host|domain)$/;
const PUBLIC_SETTING = /(^|_)(tz|timezone|lang|locale|region|version|model|encoding|charset|env|options|flags)$/;
const COMMONPLACE =
  /^(true|false|null|none|undefined|default|(en|dis)abled|required|optional|test(ing)?|dev(elopment)?|production|staging|local(host)?|secret|password|token|bearer|basic|admin|guest|example|dummy|postgres(ql)?|mysql|redis|mongo(db)?|[\d.]{1,7}|\d+[a-z]{1,3})$/i;
const PATH = /^(~|\.{0,2})\/[\w./@ -]*$|^[A-Z]:\\/;
const LOOPBACK = /^([\w+]+:\/\/)?(localhost|127\.0\.0\.1|0\.0\.0\.0|\[::1\])([:/][^@]*)?$/;
const URL_LOGIN = /:\/\/([^\s:/@]*):(\S+)@/g;
const PARAMETER = /(?:^|[?&; ])([\w-]+)=([^\s&;]+)/g;
const ISSUED = /^(gh[pousr]_|github_pat_|glpat-|npm_|[sr]k[-_]|whsec_|xox[a-z]-|AKIA|AIza|eyJ)[\w.-]{12,}$/;
const SHORTEST_KEY = 5;
const SHORTEST_SETTING = 8;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/[.-]/g, '_')
    .toLowerCase();

export function isSecretName(name: string): boolean {
  return SECRET_WORD.test(wordsOf(name)) && !ABOUT_A_SECRET.test(wordsOf(name));
}

const isMixed = (text: string): boolean => [/[a-z]/, /[A-Z]/, /\d/].every((kind) => kind.test(text));
const isPath = (value: string): boolean => PATH.test(value) && !/^\/[^./]{16}/.test(value);

export function isOrdinary(value: string): boolean {
  return value.length < SHORTEST_KEY || COMMONPLACE.test(value) || isPath(value);
}

/** `isPrivate`: an env or key file names it, so that it is the user's own even under a harmless name. */
export function secretsIn(name: string, value: string, isPrivate: boolean): Secret[] {
  if (isOrdinary(value)) return [];
  const logins = [...value.matchAll(URL_LOGIN)];
  const isNamed = isSecretName(name);
  const inner = [
    ...logins.flatMap(([, , password = '']) => [password, querystring.unescape(password)]),
    ...[...value.matchAll(PARAMETER)].flatMap(([, key = '', text = '']) => (isSecretName(key) ? text : [])),
    ...(isPrivate || isNamed ? (value.match(/[\w-]{20,}/g) ?? []).filter((word) => /\d/.test(word)) : []),
  ];
  const isKey =
    !value.includes('://') && (isNamed || ISSUED.test(value) || (/^\w{32,}$/.test(value) && isMixed(value)));
  const keys = [...(isKey ? linesOf(value) : []), ...inner].filter((key) => !isOrdinary(key));
  // A password that is an ordinary word is still hidden where it stands as one.
  const weak = logins.flatMap(([, user, password = '']) => (isOrdinary(password) ? `${user}:${password}@` : []));
  const isSetting = keys.length + weak.length === 0 && (isPrivate || isNamed) && isTelling(name, value);
  return [
    ...keys.map((key) => ({ name, value: key, isKey: true })),
    ...(isSetting ? [value] : weak).map((setting) => ({ name, value: setting, isKey: false })),
  ];
}

/** An address or an id, as opposed to a word or a number. */
function isTelling(name: string, value: string): boolean {
  const isPlain = value.length < SHORTEST_SETTING || PUBLIC_SETTING.test(wordsOf(name)) || LOOPBACK.test(value);
  return !isPlain && !value.includes('\n') && /[a-z].*\d|\d.*[a-z]|@|:\/\/|\w\.[\w-]+\.\w|\d{9}/i.test(value);
}

function linesOf(value: string): string[] {
  const lines = value.includes('-----BEGIN') ? value.split(/\r?\n|\\n/) : value.split(/\r?\n/);
  return lines.map((line) => line.trim()).filter((line) => !/^-----.*-----$/.test(line));
}

// Tells security and money code by its words. A wrong guess triples a score, so a word with another meaning in code,
// or one that only names a value being passed along, counts only in the right company.
import { CHECKS_PRESENCE, DECIDES, INITIALISER, PROTOTYPE_KEY } from '../languages/lexical.ts';

export type Topic = 'security' | 'money';

const anyOf = (...phrases: string[]): RegExp => new RegExp(`\\b(${phrases.join('|')})\\b`);

/** Work that protects something. */
const GUARDING = [
  'proto(type)? pollution|traversal attack|(path|directory) traversal|sql injection',
  'authenticate|authori[sz]e(?! ur[li])|log ?in (user|required)|(require|ensure) (admin|staff|superuser|owner|authenticated)',
  '(has|check|require|ensure|grant|revoke) (perms?|permissions?|roles?|access|privileges?|auth|ownership)|access control|acl|rbac',
  '(check|verify|validate|compare|hash|make|set|reset|change|rotate|mask|redact) (passwords?|secrets?|credentials?|api key)',
  'password hash|(verify|revoke) (\\w+ )?token|(verify|check|valid|validate) (signature|totp|otp)',
  'jwt|hmac|bcrypt|scrypt|argon2|pbkdf2|(en|de)crypt\\w*|unseal|timing safe|constant time compare|compare digest',
  'csrf|xsrf|xss|ssrf|saniti[sz]e|escape (html|shell|sql)|(html|shell|sql) escape',
  'allowed (hosts?|origins?)|(host|origin) allowed|same origin|is (safe (url|redirect|path)|(private|non public) (ip|address))',
  'verify (cert\\w*|tls|ssl)|insecure skip verify|reject unauthorized|check hostname',
];

/** A refusal. It counts where the code gives it, and not where it reads another server's. */
const DENIAL = [
  'forbidden|unauthori[sz]ed|unauthenticated|not authori[sz]ed|(access|permission) denied',
  '(invalid|wrong|incorrect|bad) (password|credentials|api key)|(abort|status|status code|code)\\W{1,3}40[13]',
];

/** What is protected. It counts where the code decides by it, or is named for it. */
const GUARDED = [
  'auth[nz]?|authenticat\\w+|authori[sz]\\w+|oauth2?|sudo|permissions?(?! error)|privileges?|is (admin|staff|superuser|owner)',
  'passwords?|passwd|passphrase|secrets?|credentials?|(api|private|signing) key(?! id)|(access|refresh|bearer|session|reset) token',
  'totp|mfa|2fa|two factor|passkeys?|ciphers?|nonce|cors|csp|untrusted',
];

const MONEY = [
  '(?<!(use|show|enable) )(payments?|billing|pricing)|payouts?|payroll|refund\\w*|invoices?|coupons?|vouchers?',
  'discounts?(?! factor)|tax(?! ids?\\b)|taxes|vat|currency|currencies|cents|money|fees?|subtotal|salary',
  'interest rate|exchange rate|account balance|credit card|charge (card|customer|amount)',
];

/** A tree has a balance, and consent is withdrawn. */
const MAYBE_MONEY = ['prices?|balance|charges?|credit|debit|withdraw\\w*|deposits?|wallet|ledger'];

const IS = {
  guarding: anyOf(...GUARDING),
  denial: anyOf(...DENIAL),
  guarded: anyOf(...GUARDED),
  // An `admin` class is often only a screen, and a `login` value only a user's name.
  role: anyOf('admin|superuser'),
  signIn: anyOf('login|logout'),
  caption: /\b(help|usage|label|title|description|hint|icon|tooltip)$/,
  money: anyOf(...MONEY),
  maybeMoney: anyOf(...MAYBE_MONEY),
  trade: anyOf('amount|funds|qty|quantity|cart|customer|checkout|purchase|paid|usd|eur|dollars?|overdra\\w+'),
  sale: anyOf('total|order|items?|products?|plan|shipping'),
  onFiles: /\b(chmod|umask|stat|eacces|eperm|0o?[0-7]{3}|file|dir|directory|path|socket)\b/,
};

const ANY: Record<Topic, RegExp> = {
  security: anyOf(...GUARDING, ...DENIAL, ...GUARDED, 'admin|superuser|login|logout'),
  money: anyOf(...MONEY, ...MAYBE_MONEY),
};

/** An upper bound from a file's raw text: false when none of its functions can be on the topic. */
export function mayBeOn(topic: Topic, text: string): boolean {
  return (topic === 'security' && text.includes('__proto__')) || ANY[topic].test(wordsOf(text));
}

/** Whether a sentence in a string is a refusal, which says what the code does as no other prose can. */
export function isDenial(sentence: string): boolean {
  return (
    /^\W*(\w+\W+){0,2}$/.test(sentence.toLowerCase().split(IS.denial)[0] ?? '') && IS.denial.test(wordsOf(sentence))
  );
}

/** The topic's word in a line that holds only code. `around` gives the code of its function. */
export function wordInLine(topic: Topic, line: string, around: () => string): string | undefined {
  const words = wordsOf(line.slice(0, 400));
  if (topic === 'money') return moneyIn(words, around);
  if (PROTOTYPE_KEY.test(line)) return '__proto__';
  const word = securityIn(words);
  return isFileAccess(word, () => `${words}\n${wordsOf(originsOf(line, around()))}`) ? undefined : word;
}

/** Where the permissions that a line looks at were assigned. */
function originsOf(line: string, code: string): string {
  const names = line.match(/\w*perm\w*/gi) ?? [];
  return names.flatMap((name) => code.match(new RegExp(`\\b${name}(, \\w+)* :?= .*`, 'g')) ?? []).join('\n');
}

function securityIn(words: string): string | undefined {
  if (!DECIDES.test(words)) return first(IS.guarding, words) ?? first(IS.denial, words)?.replace(/^.*\W(?=40)/, '');
  const decided = words.replace(CHECKS_PRESENCE, '').replace(INITIALISER, '').replace(IS.denial, '');
  return first(IS.guarding, words) ?? first(IS.guarded, decided) ?? first(IS.role, decided);
}

export function wordInName(topic: Topic, name: string, around: () => string): string | undefined {
  const words = wordsOf(name);
  if (IS.caption.test(words)) return undefined;
  if (topic === 'money') return moneyIn(words, around);
  const word = first(IS.guarding, words) ?? first(IS.guarded, words) ?? first(IS.signIn, words);
  return isFileAccess(word, () => wordsOf(around())) ? undefined : word;
}

/** What the operating system allows. */
function isFileAccess(word: string | undefined, company: () => string): boolean {
  return (
    /\bperm|(has|check) access/.test(word ?? '') && IS.onFiles.test(company().replace(/(req|request|url)\.path/g, ''))
  );
}

function moneyIn(words: string, around: () => string): string | undefined {
  const [sure, maybe] = [first(IS.money, words), first(IS.maybeMoney, words)];
  if (sure || !maybe) return sure;
  const company = wordsOf(around()).replaceAll(maybe.slice(0, 5), '');
  const witnesses = [IS.money, IS.maybeMoney, IS.trade, ...(maybe.startsWith('price') ? [IS.sale] : [])];
  return witnesses.some((witness) => witness.test(company)) ? maybe : undefined;
}

function first(pattern: RegExp, words: string): string | undefined {
  return pattern.exec(words)?.[0];
}

function wordsOf(code: string): string {
  return code
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replaceAll('_', ' ')
    .toLowerCase();
}

// Tells security and money code by its words. Words with an everyday meaning in code, such as "token", "session",
// "total" and "balance", count only in a phrase.

const SECURITY = new RegExp(
  `\\b(${[
    'proto pollution|prototype pollution|traversal attack|(path|directory) traversal|sql injection',
    'auth[nz]?|(un)?authenticat\\w+|(un)?authori[sz]\\w+|oauth2?|log ?in user|login|logout|forbidden|admin|sudo',
    'permissions?(?! error)|privileges?|access (control|denied|allowed)|acl|rbac',
    'passwords?|passwd|passphrase|secrets?|credentials?|(api|private|signing) key|(access|refresh|bearer|session) token',
    'jwt|hmac|bcrypt|scrypt|argon2|pbkdf2|(en|de)crypt\\w*|cipher|nonce|(verify|check|valid) signature|timing safe',
    'csrf|xsrf|xss|ssrf|cors|csp|saniti[sz]\\w+|escape (html|shell|sql)|(html|shell|sql) escape|untrusted',
    'allowed (hosts?|origins?)|(host|origin) allowed|same origin|x509|verify (cert\\w*|tls|ssl)',
  ].join('|')})\\b`,
);

const MONEY = new RegExp(
  `\\b(${[
    'prices?|pricing|payments?|payouts?|payroll|refund\\w*|invoices?|billing|discounts?|coupons?|vouchers?',
    'tax|taxes|vat|currency|currencies|cents|money|fees?|subtotal|salary|wallet|ledger|withdraw\\w*|deposits?',
    'interest rate|exchange rate|account balance|credit card|charge (card|customer|amount)',
  ].join('|')})\\b`,
);

const VOCABULARIES = { security: SECURITY, money: MONEY };

export type Topic = keyof typeof VOCABULARIES;

/** The first word of the topic in a line of code or a name. Comments do not count. */
export function wordOf(topic: Topic, code: string): string | undefined {
  const live = code.slice(0, 400).replace(/(^|\s)(\/\/|#\s|\/\*).*|^\s*\*\s.*/, '');
  if (topic === 'security' && /["'`]__proto__/.test(live)) return '__proto__';
  const words = live
    .replace(/([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])/g, '$1$3 $2$4')
    .replaceAll('_', ' ')
    .toLowerCase();
  return VOCABULARIES[topic].exec(words)?.[0];
}

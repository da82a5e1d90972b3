// Values that a person would write for a parameter of a given name, the likeliest first.
import { memoize } from '../../system/collections.ts';

type Table<Item> = [names: RegExp, values: Item[]][];

const NUMBERS: Table<number> = [
  [/\b(price|amount|total|cost|balance|subtotal|salary|cents|fee|budget)s?\b/, [100, 50, 20, 250]],
  [/\b(percent|percentage|pct|score)s?\b/, [25, 50, 80, 10]],
  [/\b(p|prob|probability|ratio|rate|fraction|alpha|opacity|quantile|share)s?\b/, [0.25, 0.5, 0.75, 0.1, 0.9]],
  [/\b(tolerance|epsilon|eps)\b/, [0.01, 0.001, 0.1]],
  [/\b(lat|latitude)\b/, [48, 52, -34]],
  [/\b(lon|lng|longitude)\b/, [11, 13, -58]],
  [/\b(angle|bearing|degrees|deg)\b/, [45, 30, 90, 180]],
  [/\b(ms|millis|milliseconds|timeout|delay|duration|bytes|distance)\b/, [1500, 500, 60000, 10]],
  [/\byears?\b/, [2024, 2023, 2000, 1900]],
  [/\bage\b/, [30, 18, 70, 10]],
  [/\bport\b/, [8080, 80, 443]],
  [/\b(status|code)\b/, [200, 404, 500, 301]],
  [/\b(index|idx|i|offset|start|from|left|min|low|lower|position|pos)\b/, [1, 0, 2]],
  [/\b(end|to|right|max|high|upper|limit|width|iterations)\b/, [10, 5, 4, 20]],
];

const STRINGS: Table<string> = [
  [/\be?mail\b/, ['ada@example.com', 'grace@example.org']],
  [
    /\b(url|uri|href|link|endpoint|origin|base)s?\b/,
    [
      'https://example.com/docs',
      'https://example.com/docs?page=2#top',
      '/docs/intro',
      'http://ada:pw@example.com:8080/',
    ],
  ],
  [/\b(host|hostname|domain)s?\b/, ['example.com', 'example.com:8080', 'münchen.example']],
  [/\b(protocol|proto|scheme)s?\b/, ['https://', 'https:', 'ftp://']],
  [/\b(fragment|anchor)s?\b/, ['top', '#top']],
  [/\b(ext|extension)s?\b/, ['.txt', '.js', 'md']],
  [/\b(glob|pattern)s?\b/, ['*.js', 'src/**', 'docs/*.md']],
  [/\b(timezone|zone|tz)s?\b/, ['Europe/Paris', 'America/New_York', 'UTC']],
  [/\bcountry\b/, ['FR', 'US', 'France']],
  [/\b(program|executable)s?\b/, ['git', 'curl']],
  [/\b(command|cmd|script)s?\b/, ['npm test', 'git', 'node build.js']],
  [/\b(arg|argv|flag)s?\b/, ['--verbose', 'build', '--port=8080', '-v']],
  [/\b(sha|commit|digest|checksum)s?\b/, ['3f2a9c1', 'b71e04d']],
  [/\b(symbol|identifier|function|callee)s?\b/, ['total', 'addItem', 'Cart.total']],
  [/\b(row|cell|column|header|heading|label)s?\b/, ['Name', 'Total', 'Quantity', 'Tax']],
  [/\b(noun|unit)s?\b/, ['file', 'day', 'box']],
  [/\b(tag|category|topic)s?\b/, ['news', 'sport', 'travel']],
  [/\b(reason|error|description|comment|note|hint|summary)s?\b/, ['not found', 'out of stock', 'Try again.']],
  [/\b(type|kind)\b/, ['order', 'invoice', 'user']],
  [/\b(prefix|suffix)\b/, ['app-', '-old', '> ']],
  [/\b(query|search|qs)\b/, ['page=2', '?page=2&sort=name', 'tag=a&tag=b']],
  [/\b(file|filename)s?\b/, ['notes.txt', 'src/index.js', 'docs/guide.md']],
  [/\b(path|pathname|dir|directory|folder|root|route|cwd)s?\b/, ['/docs/intro', 'docs/intro.md', '/docs/', '../docs']],
  [/\b(date|day|time|timestamp|iso)\b/, ['2024-03-15', '2024-03-15T10:30:00Z', '10:30']],
  [/\b(version|semver)s?\b/, ['1.2.3', '2.0.0', '1.0.0-beta.1']],
  [/\b(color|colour|hex)\b/, ['#ff8800', '#fff', 'red']],
  [/\b(currency)\b/, ['EUR', 'USD']],
  [/\b(locale|lang|language)\b/, ['en-US', 'de']],
  [/\b(sep|separator|delimiter|char|ch)\b/, [',', '-', ' ', 'a']],
  [/\bjson\b/, ['{"id":1}', '[1,2]']],
  [/\b(html|xml|markup)\b/, ['<b>bold</b>', 'a & b']],
  [/\b(password|secret|token)\b/, ['correct-horse', 'Tr0ub4dor&3']],
  [/\b(id|sku)s?\b/, ['a1', 'b2', '42']],
  [/\b(key|prop|property|field|attr)s?\b/, ['color', 'size', 'user.name']],
  [/\b(name|user|username|author|owner)s?\b/, ['Ada', 'Grace', 'Ada Lovelace']],
  [
    /\b(text|message|title|sentence|content|line|body|str|string)s?\b/,
    ['hello world', 'Hello', 'one\ntwo', ' padded '],
  ],
];

/** For code that is named after a common format. The broken ones end in the middle of a rule. */
const DOCUMENTS: Table<string> = [
  [
    /\bjson[5c]?\b/,
    [
      '{"name": "Ada", "age": 36}',
      '{ "tags" :  [true, false, null] }',
      '[1, 2.5]',
      '{}',
      '{"name"',
      '{"age": 36',
      '{"age": 36, }',
    ],
  ],
  [/\bya?ml\b/, ['name: Ada\nage: 36', '- 1.5\n- true\n- null', 'user:\n  tags: [a, b]', 'tags: [a']],
  [/\b(toml|ini|cfg)\b/, ['[server]\nport = 8080', '# note\nname = "Ada"', '[server']],
  [/\b[ct]sv\b/, ['name,age\nAda,36', '"Lovelace, Ada",36', 'name\tage', '"Ada']],
  [/\b(xml|html)\b/, ['<p class="note">Hello <b>Ada</b></p>', '<br/><!-- note -->', '<p>Hello']],
  [/\b(markdown|md)\b/, ['# Title\n\nSome *text*.', '- one\n- two', '[docs](/docs)', '```\ncode\n```']],
];

export const documentsFor = (names: string[]): string[] =>
  DOCUMENTS.flatMap(([format, texts]) => (names.some((name) => format.test(wordsOf(name))) ? texts : []));

/** These say which text to pass where text is wanted, but not that it is. */
const SELDOM_TEXT = /^(arg|row|cell|column|error|function|flag|type|kind)s?$/;

const ANY_NUMBERS = [3, 2, 5, 4, 10, 1, 7, 8];
const ANY_STRINGS = ['apple', 'pear', 'hello world', 'Hello', 'plum'];

/** Everyday words with many different endings and letters, so that some will match a pattern. */
export const WORDS = (
  'apple pear plum cherry box church bus dish leaf knife potato radio city day child index hero quiz class status ' +
  'item user admin order table music water running tested happily faster singer nation house woman sample docs ' +
  'physics analysis matrix datum menu window'
).split(' ');

export const EDGE_NUMBERS = [0, 0, 1, -1, -2, 0.5, 2.5, -0.5, 100, 1000, 0.001, 12, 6, 9, -5];
export const EXTREME_NUMBERS = [Infinity, Infinity, -Infinity, NaN, 1e6];
export const EDGE_STRINGS = [
  '',
  '',
  ' ',
  'a',
  '42',
  '-1.5',
  'HELLO',
  'fooBar',
  'foo_bar',
  'foo-bar',
  'café',
  '日本語',
  '😀',
  'one\ntwo',
  '%20',
  'a,b',
  'a b',
];

/** `maxRetryCount` and `max_retry_count` both give `max retry count`. */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z\d])/g, '$1 $2')
    .replace(/[_$.\s]+/g, ' ')
    .trim()
    .toLowerCase();
}

function lookUp<Item>(table: Table<Item>): (name: string) => Item[] | undefined {
  return memoize((name: string) => table.find(([names]) => names.test(wordsOf(name)))?.[1]);
}

const namedNumbers = lookUp(NUMBERS);
const namedStrings = lookUp(STRINGS);

export const SAMPLE_UUID = '5f3a1c2e-8b4d-4e6f-9a7b-0c1d2e3f4a5b';
export const KNOWN_TEXTS = [...WORDS, ...ANY_STRINGS, ...STRINGS.flatMap(([, texts]) => texts)];

export const usualNumbers = (name: string): number[] => namedNumbers(name) ?? ANY_NUMBERS;
export const usualStrings = (name: string): string[] => namedStrings(name) ?? ANY_STRINGS;

/** Whether only a whole number makes sense for it. */
export const isCount = memoize((name: string): boolean =>
  /\b(n|i|index|idx|count|length|pos|position|depth|line|column)\b/.test(wordsOf(name)),
);

/** What the name alone suggests, for a parameter with no type. */
export const kindByName = memoize((name: string): 'number' | 'string' | undefined => {
  const words = wordsOf(name);
  if (SELDOM_TEXT.test(name)) return undefined;
  if (namedStrings(name) || /\bword\b/.test(words)) return 'string';
  return namedNumbers(name) || /\b(n|num|number|count|size|length|qty|quantity)\b/.test(words) ? 'number' : undefined;
});

export function containerByName(name: string): 'record' | 'list' | undefined {
  if (/^(obj|object|record|dict|props|attrs|attributes|config)$/.test(name)) return 'record';
  return /^(arr|array|list|items|values)$/.test(name) ? 'list' : undefined;
}

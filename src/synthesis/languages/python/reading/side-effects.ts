import type { SyntaxNode } from '../../../../languages/parse.ts';
import { type PythonScope, fullNameOf, readScope } from '../../../../languages/python/scopes.ts';
import type { FoundFunction } from '../../../../languages/syntax/functions.ts';
import type { Span } from '../../../../generators/generator.ts';

/** By a callee's full dotted name. */
const REACHES: [RegExp, string][] = [
  [
    /^(subprocess|multiprocessing|pexpect|sh|pty|psutil|webbrowser)\.|^os\.(system|popen|fork|kill|killpg|(exec|spawn|posix_spawn)\w*)$|^asyncio\.create_subprocess/,
    'other processes',
  ],
  [
    /^(requests|httpx|aiohttp|urllib3)\.(get|post|put|patch|delete|head|request|\w*(Session|Client|Manager))$|^(smtplib|ftplib|imaplib|poplib|paramiko|boto3|redis|psycopg2?|pymysql|pymongo|socketserver)\.|^socket\.(socket|create_\w+|get\w+)$|^urllib\.request\.url(open|retrieve)$|^http\.client\.HTTPS?Connection$|^asyncio\.(open_connection|start_server)$/,
    'the network',
  ],
  [
    /^((io|os|codecs|gzip|bz2|lzma|tarfile|shelve|dbm)\.)?open$|^(shutil|tempfile|glob|fileinput)\.|^os\.(remove|unlink|rename|replace|rmdir|removedirs|mkdir|makedirs|listdir|scandir|walk|l?stat|chmod|chown|chdir|link|symlink|truncate|utime|path\.(exists|isfile|isdir|islink|get(size|[mac]time)))$|\.((read|write)_(text|bytes)|iterdir|rglob|mkdir)$/,
    'the file system',
  ],
];

/** Follows the functions and methods that the target calls in its own file. The executor stops whatever lies beyond. */
export function sideEffectOf({ lines }: Span, scope: PythonScope, functions: FoundFunction[]): string | undefined {
  const queue = new Set(functions.filter(({ node }) => node.line >= lines[0] && node.endLine <= lines[1]));
  for (const { node, symbol } of queue) {
    const local = readScope(node.childForFieldName('body'));
    const names = { ...scope, imports: new Map([...scope.imports, ...local.imports]) };
    const parameters = new Set(node.childForFieldName('parameters')?.text.match(/\w+(?=\s*[,:=)])/g));
    for (const call of node.descendantsOfType('call')) {
      const name = fullNameOf(call, names).replace(/^(self|cls)\./, symbol.replace(/[^.]*$/, ''));
      const callee = functions.find((other) => other.symbol === name);
      if (callee) queue.add(callee);
      else if (!parameters.has(firstNameOf(call)) || /_(text|bytes)$/.test(name)) {
        const reach = REACHES.find(([pattern]) => pattern.test(name));
        if (reach) return reach[1];
      }
    }
  }
  return undefined;
}

const firstNameOf = (call: SyntaxNode): string => /^\w*/.exec(call.text)?.[0] ?? '';

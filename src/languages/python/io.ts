import { type Destinations, type IoCatalogue, packageNamed } from '../io/catalogue.ts';

export const io: IoCatalogue = {
  logs: /(^|\.)_*(log|logger|logging|\w+_logger)(\(.*\))?\.\w+$|^(warnings\.)?warn$|^traceback\.print_\w+$/i,
  fileModules: ['os', 'shutil'],
  stores: ['objects', 'queryset', 'requests'],
  removesFiles: /(^|\.)(rmtree|removedirs)$/,
  writesFiles: /(path|file|dir|dest|target|\))\.write(text|bytes)$/,
  startsProgram: /(^|\.)(check(call|output)|subprocess\.\w+|os\.system)$/,
  connects: /(^|[.:])(from_url|select_db|get_database|(asyncio)?motorclient|strictredis)$/i,
  serviceClient: packageNamed('psycopg\\w*|asyncpg|pymysql|motor|sqlalchemy|django\\.db|pika'),
  namesAddress: /\b(DATABASES|(FLASK|DJANGO)_ENV|PYTEST_\w+)\b/i,
  readsEnvironment: /\benviron\b/i,
  usesMachine: /\b(urlopen|(subprocess|shutil|requests|httpx|socket)\.\w+)\(|\.(read|write)_(text|bytes)\(/,
  servesPage: /^\s*@\w+\.(route|get|post|put|patch|delete)\(|\brender_template\(/m,
};

/** By a callee's full dotted name. */
export const CALLEES: Destinations = [
  [
    /^(subprocess|multiprocessing|pexpect|sh|pty|psutil|webbrowser)\.|^os\.(system|popen|fork|kill|killpg|(exec|spawn|posix_spawn)\w*)$|^asyncio\.create_subprocess/,
    'other processes',
  ],
  [
    /^(requests|httpx|aiohttp|urllib3)\.(get|post|put|patch|delete|head|request|\w*(Session|Client|Manager))$|^(smtplib|ftplib|imaplib|poplib|paramiko|boto3|redis|psycopg2?|pymysql|pymongo|socketserver)\.|^pycurl\.Curl$|^socket\.(socket|create_\w+|get\w+)$|^urllib\.request\.url(open|retrieve)$|^http\.client\.HTTPS?Connection$|^asyncio\.(open_connection|start_server)$/,
    'the network',
  ],
  [
    /^((io|os|codecs|gzip|bz2|lzma|tarfile|shelve|dbm)\.)?open$|^(shutil|tempfile|glob|fileinput)\.|^os\.(remove|unlink|rename|replace|rmdir|removedirs|mkdir|makedirs|listdir|scandir|walk|l?stat|chmod|chown|chdir|link|symlink|truncate|utime|path\.(exists|isfile|isdir|islink|get(size|[mac]time)))$|\.((read|write)_(text|bytes)|iterdir|rglob|mkdir)$/,
    'the file system',
  ],
];

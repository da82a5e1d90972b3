import { type Destinations, type IoCatalogue, packageNamed } from '../io/catalogue.ts';

export const io: IoCatalogue = {
  logs: /(^|\.)[_#]?(console|consola|log|logger|logging|\w+Logger|winston|pino)\??\.\w+$|^(this\.)?[_#]?(debug|debuglog|log|warn|trace|deprecate)$|^process\.emitWarning$/,
  fileModules: ['fs', 'fse', 'fsp', 'fspromises', 'promises', 'deno'],
  stores: ['prisma', 'knex', 'axios'],
  removesFiles: /(^|\.)(rimraf|emptydir|(remove|truncate)sync)$|^(del|trash)$/,
  writesFiles: /(^|\.)(rename|move|copy)sync$/,
  startsProgram: /(^|\.)(exec(file|a|sync)|spawnsync|(childprocess|cp|shell|shelljs)\.\w+)$/,
  connects: /(^|[.:])(knex|drizzle|prismaclient|ioredis|sequelize)$/i,
  mayConnect: /knex|drizzle|sequelize/i,
  serviceClient: packageNamed('pg|prisma|knex|sequelize|typeorm|drizzle-orm|kysely|bullmq'),
  namesAddress: /\b(NODE_ENV|JEST_WORKER_ID|VITEST(_\w+)?)\b/i,
  readsEnvironment: /\b(process|import\.meta)\.env\b/i,
  usesService: /\bprisma\b/i,
  usesMachine:
    /\b(fetch|(read|write|append)File(Sync)?|(readdir|mkdir|spawn)Sync|exec(File|Sync|FileSync)|createServer|createConnection|(fs|axios)\.\w+)\(/,
  servesPage:
    /\bdocument\.(querySelector|getElement|createElement|body|addEventListener)|\b(res|response|reply)\.(send|render|json|end|redirect|writeHead)\(/,
};

/** By the package that is imported. */
export const MODULES: Destinations = [
  [
    /^(fs|fs-extra|graceful-fs|rimraf|del|mkdirp|glob|globby|fast-glob|tinyglobby|chokidar|better-sqlite3|sqlite3?)$/,
    'the file system',
  ],
  [/^(child_process|worker_threads|cluster|execa|tinyexec|cross-spawn|shelljs|zx|simple-git)$/, 'other processes'],
  [
    /^(net|tls|https?|http2|dgram|dns|axios|got|ky|ofetch|node-fetch|cross-fetch|undici|superagent|request|ws|pg|mysql2?|mongodb|redis|ioredis|nodemailer)$/,
    'the network',
  ],
];
export const GLOBALS = new Map([
  ...['fetch', 'WebSocket', 'XMLHttpRequest', 'EventSource'].map((name): [string, string] => [name, 'the network']),
  ['process.kill', 'other processes'],
]);
/** What those modules hold that touches nothing. */
export const HARMLESS = /^(constants|STATUS_CODES|METHODS|isIP\w*|validateHeader\w+|isMainThread)$/;

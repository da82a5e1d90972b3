// A project's wrappers borrow names from any language, and a missed removal cannot be undone. So all catalogues hold
// in every language, along with the words of POSIX, SQL and the servers themselves.
import { once } from '../../system/collections.ts';
import { LANGUAGES } from '../table.ts';
import { type IoCatalogue, type IoKind, packageNamed } from './catalogue.ts';

const SERVERS =
  'postgres|mysql|maria|mongo|redis|valkey|amqp|rabbit|elastic|opensearch|mssql|clickhouse|cassandra|memcache|kafka|neo4j|dynamo|minio';
const STORES =
  'db|database|client|conn|connection|session|repo|repository|collection|table|bucket|s3|storage|redis|model|api|http|file';

const EVERYWHERE: Partial<Record<IoKind, RegExp[]>> = {
  removesFiles: [/(^|\.)(rm|rmdir|rmrf|unlink)$/],
  writesFiles: [/(^|\.)(writefile|ch(mod|own))$/],
  startsProgram: [/(^|\.)(execv\w*|popen)$|^(exec|spawn|system)$/],
  connects: [
    /(^|[.:])(\w*connect(ion)?(_?(with|to)\w*)?|create_?(async_)?(client|pool|engine)|use_?db|db|database|postgres|(mongo|redis)?client|redis|datasource|pool)$/i,
  ],
  serviceClient: [
    packageNamed('postgres\\w*|mysql\\w*|\\w*(redis|(mongo|kafka|memcache)\\w*)|amqp\\w*|nats|elasticsearch'),
  ],
  // A connection URL, a variable or setting that holds an address or a database's name, or the choice of environment.
  namesAddress: [
    new RegExp(`\\b(${SERVERS}|jdbc)[\\w+:]*://|\\b(dbname|sslmode)=`, 'i'),
    new RegExp(
      `(\\b|_)(${SERVERS}|database|db|pg|sql)\\w{0,8}?[._]?(url|uri|dsn|host(name)?|port|name|database|db|(?<!mongoose\\.)schema|prefix|index)\\b`,
      'i',
    ),
    /\b(dsn|connection_?(string|ur[il])|(APP|RAILS)_ENV)\b/i,
    /\bdatabase["']?\s*[:=][^=]/,
  ],
  mayConnect: [new RegExp(`connect|client|pool|engine|datasource|\\bdb\\b|database|sql|${SERVERS}`, 'i')],
  readsEnvironment: [/\bgetenv\b|dotenv/i],
  usesService: [
    /\bawait\b|\.(query|exec|execute|cursor|commit|transaction|pipeline|publish|fetch|find(One|Many|_one)|insert|save)\w*\(|\b(db|conn|pool|client|session|redis|tx)\b/i,
  ],
  usesMachine: [/\b(mkdir|readdir|spawn|fopen|popen)\(|(?<![\w.]|def |fn |function )open\(/],
};

const REMOVING_DATA = /(^|\.)(flush(all|db)|drop(table|database|collection|schema|index|all))$/;
const REMOVING_VERB = /(^|\.)((delete|destroy)\w+|(purge|wipe|erase|nuke)\w*)$/;
const SIGNALLING = /(^|\.)(kill(pg)?|terminate|sendmail)(sync)?$/;

/** `may remove` goes by a verb alone. */
export type Hazard = 'removes data' | 'removes files' | 'may remove' | 'signals' | 'starts a program' | 'writes files';

export interface KnownIo {
  matches(kind: IoKind, text: string): boolean;
  hazardsOf(callee: string): Hazard[];
}

export const knownIo = once(() => Promise.all(LANGUAGES.map((language) => language.io())).then(merged));

function merged(catalogues: IoCatalogue[]): KnownIo {
  const matches: KnownIo['matches'] = (kind, text) =>
    (EVERYWHERE[kind] ?? []).some((pattern) => pattern.test(text)) || catalogues.some((own) => own[kind]?.test(text));
  const modules = catalogues.flatMap(({ fileModules }) => fileModules).join('|');
  const stores = [STORES, ...catalogues.flatMap((own) => own.stores ?? [])].join('|');
  const removesFromStore = new RegExp(`(${stores})\\b.*\\.(del|delete|destroy|drop|remove|truncate)$`);
  const removesFile = new RegExp(`(^|\\.)(${modules})\\.(remove(all)?|truncate|delete)$`);
  const writesFile = new RegExp(`(^|\\.)(${modules})\\.(rename|replace|move|write|create|copy\\w*|cp)$`);

  function hazardsOf(callee: string): Hazard[] {
    const name = callee
      .toLowerCase()
      .replaceAll('_', '')
      .replace(/::|\?\./g, '.');
    const is = (kind: IoKind): boolean => matches(kind, name) || matches(kind, name.replace(/sync$/, ''));
    const found: (Hazard | false)[] = [
      (REMOVING_DATA.test(name) || removesFromStore.test(name)) && 'removes data',
      (is('removesFiles') || removesFile.test(name)) && 'removes files',
      REMOVING_VERB.test(name) && 'may remove',
      SIGNALLING.test(name) && 'signals',
      is('startsProgram') && 'starts a program',
      (is('writesFiles') || writesFile.test(name)) && 'writes files',
    ];
    return found.filter((hazard) => hazard !== false);
  }
  return { matches, hazardsOf };
}

/** What a call's arguments spell out in SQL, HTTP or a shell, up to their first callback. */
export function hazardsInArguments(code: string): Hazard[] {
  const [text = ''] = code.slice(0, 300).split(/=>|\bfunc(tion)?\b/);
  if (/\b(delete\s+from|drop\s+(table|database|schema|index)|truncate\s+table)\b|method\W+delete\b/i.test(text))
    return ['removes data'];
  return /\brm\s+-\w*[rf]\b/i.test(text) ? ['removes files'] : [];
}

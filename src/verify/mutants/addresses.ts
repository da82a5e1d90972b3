// The code that picks which server and which database the tests reach. A mutant there could aim a suite's clean-up at
// the development data. Values are followed by name, which errs towards leaving code alone.
import { calleeOf } from '../../languages/mutations/changes.ts';
import type { SyntaxNode } from '../../languages/parse.ts';
import { lastName } from './destructive.ts';
import { namesIn, valuesFor } from './guards.ts';
import { type Source, nodesIn, statementOf } from './source.ts';

const STORES =
  'postgres|mysql|maria|mongo|redis|valkey|amqp|rabbit|elastic|opensearch|mssql|clickhouse|cassandra|memcache|kafka|neo4j|dynamo|minio';
/** A connection URL, a variable or setting that holds an address or a database's name, or the choice of environment. */
const NAMES_ADDRESS = [
  new RegExp(`\\b(${STORES}|jdbc)[\\w+:]*://|\\b(dbname|sslmode)=|@tcp\\(`, 'i'),
  new RegExp(
    `(\\b|_)(${STORES}|database|db|pg|sql)\\w{0,8}?[._]?(url|uri|dsn|host(name)?|port|name|database|db|(?<!mongoose\\.)schema|prefix|index)\\b`,
    'i',
  ),
  /\b(dsn|connection_?(string|ur[il])|DATABASES|(NODE|APP|RAILS|FLASK|DJANGO|GO)_ENV|JEST_WORKER_ID|VITEST(_\w+)?|PYTEST_\w+)\b/i,
  /\bdatabase["']?\s*[:=][^=]/,
];
const CONNECTS =
  /(^|[.:])(\w*connect(ion)?(_?(with|to)\w*)?|create_?(async_)?(client|pool|engine)|from_url|use_?db|select_db|get_database|db|database|knex|drizzle|postgres|dial\w*|(sql|sqlx|gorm|pgx|pgxpool)\.(open|new)\w*|(mongo|prisma|motor|redis|asynciomotor)client|newclient|(strict|io)?redis|sequelize|datasource|pool|client)$/i;
const READS_ENVIRONMENT =
  /\bprocess\.env\b|\bimport\.meta\.env\b|\benviron\b|\bgetenv\b|\bLookupEnv\b|\benv::var|dotenv/i;
/** Spares most files the parser. */
const MAY_CONNECT = new RegExp(
  `connect|client|pool|engine|knex|drizzle|sequelize|datasource|dial|\\bdb\\b|database|sql|gorm|${STORES}`,
  'i',
);

export function mayPickAddress(text: string): boolean {
  return MAY_CONNECT.test(text) || NAMES_ADDRESS.some((pattern) => pattern.test(text));
}

export interface AddressCode {
  /** Whole functions, and statements outside any. */
  zones: SyntaxNode[];
  /** The names that give those their values: a function of such a name picks an address too. */
  feeders: string[];
  /** The functions that connect to an address which they are handed. */
  connectors: string[];
}

export function addressCodeIn(source: Source, connectors: ReadonlySet<string>): AddressCode {
  const { root, rules, functions } = source;
  const isConnect = (callee: string): boolean =>
    (CONNECTS.test(callee) && !/disconnect/i.test(callee)) || connectors.has(lastName(callee));
  const connects = nodesIn(root, [...rules.calls, 'new_expression']).filter((node) => isConnect(targetOf(node)));
  const mentions = leavesOf(root).filter(({ text }) => NAMES_ADDRESS.some((pattern) => pattern.test(text)));
  const named = [...mentions, ...settingsIn(source)].map((node) => statementOf(source, node));
  const values = [...connects, ...named].flatMap((node) => valuesFor(source, node));
  const handed = functions.filter(({ node }) => {
    const parameters = new Set(
      namesIn(node.childForFieldName('parameters')?.text ?? node.childForFieldName('parameter')?.text ?? ''),
    );
    const own = connects.filter((call) => node.contains(call)).flatMap((call) => valuesFor(source, call));
    return own.some(({ text }) => namesIn(text).some((name) => parameters.has(name)));
  });
  return {
    zones: [...new Set(values.map((node) => node.closest(source.functionTypes) ?? node))],
    feeders: values.flatMap((node) => calledIn(source, node)),
    connectors: handed.map(({ symbol }) => symbol.replace(/\.(constructor|__init__|new)$/, '')).map(lastName),
  };
}

function targetOf(call: SyntaxNode): string {
  return call.childForFieldName('constructor')?.text ?? calleeOf(call);
}

/** Names and texts, without comments. */
function leavesOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type.includes('comment')) return [];
  return node.children.length === 0 ? [node] : node.children.flatMap(leavesOf);
}

/** What takes more than one word to say: `config.db.host`, `database: name`, or any read of the environment by key. */
function settingsIn({ root }: Source): SyntaxNode[] {
  const types = [
    'member_expression',
    'attribute',
    'selector_expression',
    'pair',
    'keyword_argument',
    'subscript_expression',
    'subscript',
    'call',
  ];
  return nodesIn(root, types).filter(({ text }) => {
    if (text.length > 200 || text.includes('\n')) return false;
    const isByKey = READS_ENVIRONMENT.test(text) && /^[\w.]+[[(]\s*[A-Za-z_`]/.test(text);
    return isByKey || NAMES_ADDRESS.some((pattern) => pattern.test(text));
  });
}

/** What is called or read as a property, which may be a getter. Callbacks, such as an error's handler, give no value. */
export function calledIn({ rules, functionTypes }: Source, scope: SyntaxNode): string[] {
  const home = functionTypes.includes(scope.type) ? undefined : scope.closest(functionTypes);
  const isOwn = (node: SyntaxNode): boolean =>
    functionTypes.includes(scope.type) || (node.closest(functionTypes) ?? undefined) === (home ?? undefined);
  const types = [...rules.calls, 'new_expression', 'member_expression', 'attribute'];
  return [...(types.includes(scope.type) ? [scope] : []), ...nodesIn(scope, types)]
    .filter(isOwn)
    .map((node) => lastName(/^(member_expression|attribute)$/.test(node.type) ? node.text : targetOf(node)))
    .filter(Boolean);
}

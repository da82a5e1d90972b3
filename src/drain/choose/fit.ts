// The tier that suits a function, from its text and what its file imports.
import type { TestTier } from '../../generators/brief.ts';

export interface Fit {
  tier: TestTier;
  /** The imported client of a database, cache or queue that the function seems to use. */
  service: string | undefined;
}

interface FunctionText {
  file: string;
  /** The function with its decorators, and the whole file. */
  own: string;
  text: string;
  imports: string[];
}

const PAGE_FILE = /(^|\/)(pages|routes)\/|(^|\/)(\+page|\+server|page|route)\.\w+$|\.(vue|svelte|astro)$/;
const PAGE_CODE =
  /\bdocument\.(querySelector|getElement|createElement|body|addEventListener)|\b(res|response|reply)\.(send|render|json|end|redirect|writeHead)\(|^\s*@\w+\.(route|get|post|put|patch|delete)\(|\bhttp\.ResponseWriter\b|\brender_template\(/m;

const SERVICE_CLIENT =
  /(^|[/.@])(pg|pgx|pq|postgres\w*|psycopg\w*|asyncpg|tokio_postgres|mysql\w*|pymysql|\w*redis|\w*mongo\w*|motor|prisma|knex|sequelize|typeorm|drizzle-orm|kysely|sqlalchemy|sqlx|diesel|gorm|database\/sql|django\.db|amqp\w*|pika|\w*kafka\w*|nats|elasticsearch|bullmq|\w*memcache\w*)($|[/.:-])/;
const SERVICE_CALL =
  /\bawait\b|\.(query|exec|execute|cursor|commit|transaction|pipeline|publish|fetch|find(One|Many|_one)|insert|save)\w*\(|\b(db|conn|pool|client|session|redis|prisma|tx)\b/i;
const LOCAL_IO =
  /\b(fetch|(read|write|append)File(Sync)?|readdir(Sync)?|mkdir(Sync)?|spawn(Sync)?|exec(File|Sync|FileSync)|createServer|createConnection|urlopen|fopen|popen)\(|(?<![\w.]|def |fn |function )open\(|\b(fs|axios|subprocess|shutil|requests|httpx|socket)\.\w+\(|\.(read|write)_(text|bytes)\(|\b(os\.(Open|Create|ReadFile|WriteFile)|exec\.Command|net\.(Dial|Listen)|http\.(Get|Post))|\b(fs|File|Command|TcpStream)::\w+\(/;

export function fitOf({ file, own, text, imports }: FunctionText): Fit {
  const code = own.replace(/("""|''')[^]*?\1|^\s*(\/\/|\/?\*|#).*/gm, '');
  const client = imports.find((name) => !name.startsWith('.') && SERVICE_CLIENT.test(name));
  const service = client !== undefined && SERVICE_CALL.test(code) ? client : undefined;
  if (PAGE_CODE.test(code) || (PAGE_FILE.test(file) && (own === text || /^\s*export\b|<\/\w/m.test(code)))) {
    return { tier: 'e2e', service };
  }
  return { tier: service !== undefined || LOCAL_IO.test(code) ? 'integration' : 'unit', service };
}

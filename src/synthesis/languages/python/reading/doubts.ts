import type { SyntaxNode } from '../../../../languages/parse.ts';
import { type PythonScope, fullNameOf } from '../../../../languages/python/scopes.ts';
import type { FoundFunction } from '../../../../languages/syntax/functions.ts';
import type { Span } from '../../../../generators/generator.ts';
import { DOUBTS } from '../../../model/doubts.ts';

/** By the full dotted name of something that the function uses. */
const MARKS: [RegExp, string][] = [
  [
    /^(flask|quart)\.(request|session|g|current_app|url_for|render_template|flash|jsonify)\b|^flask_login\.|^django\.(shortcuts|core\.mail)\.|^request\.(GET|POST|META|FILES|user|session|method)\b/,
    DOUBTS.request,
  ],
  [
    /\.objects\.|\w_set\.(all|filter|count|exclude|order_by)$|^self\.(save|refresh_from_db)$|\b(db|session)\.(session|query|add|commit|execute|scalars?)\b|\.query\.(filter|get|all)|^django\.db\.(connection|transaction)|^sqlalchemy\.(select|update|delete|insert)$/,
    DOUBTS.database,
  ],
  [
    /^(random|secrets|getpass|platform)\.|^time\.(time|sleep|monotonic|perf_counter)|\.(now|utcnow|today)$|^uuid\.uuid[14]$|^os\.(environ|getenv|urandom|getpid|getcwd)\b|^sys\.(argv|stdin|_getframe|modules|exc_info)\b|^input$/,
    DOUBTS.unsteady,
  ],
];

/** Through a client of the project's own, which no name gives away. */
const HTTP_CALL = /^[\w.]+\.(get|post|put|patch|delete|request)\((\s*(url\b|f?["']https?:)|[^]*\bheaders=)/;

/** Why the search would probably find no test for a function of the file. */
export function doubtAbout({ lines }: Span, scope: PythonScope, functions: FoundFunction[]): string | undefined {
  const own = functions.find(({ node }) => node.line >= lines[0] && node.endLine <= lines[1]);
  const uses = usesIn(own?.node.childForFieldName('body'));
  if (uses.some(({ text }) => HTTP_CALL.test(text))) return DOUBTS.network;
  const names = uses.map((use) => fullNameOf(use, scope));
  return MARKS.find(([pattern]) => names.some((name) => pattern.test(name)))?.[1];
}

const usesIn = (body: SyntaxNode | null | undefined): SyntaxNode[] =>
  body?.descendantsOfType(['call', 'attribute']) ?? [];

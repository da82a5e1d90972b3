import { parameterListOf } from '../../../../languages/javascript/expressions.ts';
import { FUNCTIONS } from '../../../../languages/javascript/nodes.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import type { FoundFunction } from '../../../../languages/syntax/functions.ts';
import type { Span } from '../../../../generators/generator.ts';
import { DOUBTS } from '../../../model/doubts.ts';
import { decoratedMethodsIn } from '../lowering.ts';
import { parameterOf } from './parameters.ts';
import type { Sources } from './sources.ts';
import { MAX_STUBS } from './types.ts';

const DATABASES =
  /^(@prisma\/|@mikro-orm\/|@supabase\/|(drizzle-orm|firebase-admin|knex|kysely|mongoose|objection|sequelize|typeorm)($|\/))/;
const ASSETS = /\.(css|s[ac]ss|less|svg|png|jpe?g|gif|webp|vue|svelte|html)$|^virtual:|\?(raw|url|inline|worker)$/;
const PLATFORM_TYPES = /^(Request|Response|Headers|FormData|Blob|File|Promise|AbortSignal|\w*(Element|Event|Stream))$/;
const RESPONDS = /\bnew Response\(|\bResponse\.(json|redirect)\(/;
const UNSTEADY =
  /\b(Date\.now|Math\.random|performance\.now|randomUUID|randomBytes|setInterval)\(|\bnew Date\(\)|\bprocess\.(env|argv|cwd|exit|platform|std(in|out))\b/;

/** Why the search would probably find no test for a function of the file. */
export function doubtsIn(sources: Sources, functions: FoundFunction[]): (target: Span) => string | undefined {
  const { root, path } = sources.target;
  const decorated = decoratedMethodsIn(root);
  const clients = sources.bindingsIn(path).filter(({ specifier }) => leadsToDatabase(sources, specifier));
  const isUnloadable =
    root.descendantsOfType('await_expression').some((node) => !node.closest(FUNCTIONS)) ||
    root.children.some((node) => node.type === 'import_statement' && ASSETS.test(specifierOf(node)));
  const exportsNothing = !/\bexports?\b/.test(sources.target.text);
  return ({ lines }) => {
    if (isUnloadable) return DOUBTS.unloadable;
    if (exportsNothing) return DOUBTS.hidden;
    const own = functions.find(({ node }) => node.line >= lines[0] && node.endLine <= lines[1]);
    if (!own) return undefined;
    const { node, symbol } = own;
    const names = new Set(node.descendantsOfType('identifier').map(({ text }) => text));
    if (clients.some(({ local }) => names.has(local))) return DOUBTS.database;
    if (decorated.includes(symbol.replace(/.*\./, ''))) return DOUBTS.decorated;
    if (parameterListOf(node).some((parameter) => seemsUnbuildable(parameter, sources))) return DOUBTS.unbuildable;
    if (RESPONDS.test(node.text)) return DOUBTS.request;
    return UNSTEADY.test(node.text) ? DOUBTS.unsteady : undefined;
  };
}

/** A forecast loads no checker, so it goes by the type's name: a package's, the platform's, or a service's. */
function seemsUnbuildable(parameter: SyntaxNode, sources: Sources): boolean {
  const { annotation, fallback } = parameterOf(parameter);
  const name = /^:\s*([\w$.]+)(<.*>)?$/s.exec(annotation?.text ?? '')?.[1];
  if (name === undefined || fallback || parameter.type === 'optional_parameter') return false;
  const { path } = sources.target;
  const node = sources.declarationOf(path, name)?.node;
  if (node)
    return node.type === 'interface_declaration' && node.descendantsOfType('method_signature').length > MAX_STUBS;
  const binding = sources.bindingsIn(path).find(({ local }) => local === name.split('.')[0]);
  return binding ? sources.resolve(path, binding.specifier) === undefined : PLATFORM_TYPES.test(name);
}

const specifierOf = (statement: SyntaxNode): string => statement.childForFieldName('source')?.text.slice(1, -1) ?? '';

/** A client or a model is usually made in a small module of the project's own. */
function leadsToDatabase(sources: Sources, specifier: string): boolean {
  const file = sources.resolve(sources.target.path, specifier);
  if (file === undefined) return DATABASES.test(specifier);
  const imports = (sources.read(file) ?? '').matchAll(/^(?!import type)(?:.*\bfrom |.*\brequire\()['"]([^'"\n]+)/gm);
  return [...imports].some(([, each = '']) => DATABASES.test(each));
}

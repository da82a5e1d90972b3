import { moduleLoadedBy } from '../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../languages/parse.ts';
import { fieldText } from '../../../../languages/syntax/reading.ts';
import { survey } from '../../../../languages/syntax/survey.ts';
import type { Target } from '../../../../targets/target.ts';
import type { Sources } from './sources.ts';

const MODULES: [RegExp, string][] = [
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
const GLOBALS = new Map([
  ...['fetch', 'WebSocket', 'XMLHttpRequest', 'EventSource'].map((name): [string, string] => [name, 'the network']),
  ['process.kill', 'other processes'],
]);
/** What those modules hold that touches nothing. */
const HARMLESS = /^(constants|STATUS_CODES|METHODS|isIP\w*|validateHeader\w+|isMainThread)$/;
const MAX_FUNCTIONS = 300;

const reachOf = (specifier: string): string | undefined =>
  MODULES.find(([names]) => names.test(specifier.replace(/^node:|\/.*/g, '')))?.[1];

/** Follows the functions that the target names, in its file and through its imports. */
export function sideEffectOf({ file, lines }: Target, sources: Sources): string | undefined {
  const { functions } = survey(sources.target);
  const own = functions.filter(({ node }) => node.line >= lines[0] && node.endLine <= lines[1]);
  const queue = new Map<SyntaxNode, string>(own.map(({ node }) => [node, file]));
  for (const [node, path] of queue) {
    const bindings = sources.bindingsIn(path);
    const locals = new Set(
      node
        .descendantsOfType(['formal_parameters', 'variable_declarator'])
        .flatMap((part) => (part.childForFieldName('name') ?? part).text.match(/[\w$]+(?=\s*([,:)}=?]|$))/g) ?? []),
    );
    for (const use of node.descendantsOfType(['identifier', 'this', 'call_expression'])) {
      const member = use.parent?.type === 'member_expression' ? (fieldText(use.parent, 'property') ?? '') : '';
      const name =
        use.type === 'identifier' && !locals.has(use.text) && !use.closest('type_annotation') ? use.text : '';
      const binding = bindings.find(({ local }) => local === name);
      const declared = name ? sources.declarationOf(path, name) : undefined;
      const specifier = binding && !HARMLESS.test(member || binding.imported) ? binding.specifier : moduleLoadedBy(use);
      const reach =
        specifier === undefined
          ? !binding && !declared && (GLOBALS.get(name) ?? GLOBALS.get(`${name}.${member}`))
          : reachOf(specifier);
      if (reach) return reach;
      if (queue.size >= MAX_FUNCTIONS) continue;
      // A class may have one method that does I/O and many that do not, so only functions are followed.
      if (declared && !declared.node.type.includes('class') && isCalled(use)) queue.set(declared.node, declared.file);
      const method =
        use.type === 'this' && path === file && functions.find(({ symbol }) => symbol.endsWith(`.${member}`));
      if (method) queue.set(method.node, file);
    }
  }
  return undefined;
}

const isCalled = ({ parent }: SyntaxNode): boolean =>
  parent?.type === 'call_expression' || parent?.type === 'arguments';

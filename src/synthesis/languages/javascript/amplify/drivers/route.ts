// A route through its framework's own way in: supertest or a server for Express, `inject` for Fastify, and a request for the rest.
import { parameterListOf } from '../../../../../languages/javascript/expressions.ts';
import { FUNCTIONS } from '../../../../../languages/javascript/nodes.ts';
import { findRoutes } from '../../../../../languages/javascript/routes.ts';
import type { ParsedFile, SyntaxNode } from '../../../../../languages/parse.ts';
import { fieldText } from '../../../../../languages/syntax/reading.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import { quoted } from '../../writing/values.ts';
import type { Drive, Driver } from './driver.ts';
import { exportHolding } from './entry.ts';
import type { Kit } from './kit.ts';
import { type Ask, askFor, requestVariations, type Written, written } from './request.ts';

type Framework = 'express' | 'router' | 'fastify' | 'fetch';

interface App {
  framework: Framework;
  /** The statements that make it, and then its name. */
  make(file: ParsedFile): [setUp: string[], name: string];
}

const MAKERS: [Framework, RegExp][] = [
  ['express', /^express\(\)/],
  ['router', /^(new )?(express\.)?Router\(/],
  ['fastify', /^(await )?(fastify|require\(['"]fastify['"]\))\(/i],
  ['fetch', /^new (\w*Hono|H3)\b/],
];
const HANDLER_FILE = /(?:^|\/)app\/(.*?)\/?route\.[jt]s$/;

export const routeDriver: Driver = (wants, kit) => {
  const { label } = wants.aim.target;
  if (HANDLER_FILE.test(wants.file.path)) return exportedHandler(wants, kit);
  const app = label ? appOf(wants, kit) : undefined;
  const ask = label && askFor(label, wants, kit);
  // A file that listens as it loads would keep its port.
  const listens = wants.file.root
    .descendantsOfType('call_expression')
    .some(
      (call) =>
        /(\.listen|^serve)$/.test(fieldText(call, 'function') ?? '') && !call.closest([...FUNCTIONS, 'if_statement']),
    );
  if (!app || !ask || listens) return undefined;
  const isExpress = app.framework === 'express' || app.framework === 'router';
  return {
    subject: label,
    listens: isExpress,
    scripts(file) {
      const [setUp, name] = app.make(file);
      const request = written(ask, kit.samplerFor(file), kit.styleOf(file).quote);
      const send = isExpress ? overHttp : app.framework === 'fastify' ? injected : requested;
      return [[...setUp, ...send(name, request, file, kit)]];
    },
    vary: (draft) => requestVariations(draft, ask, wants, kit),
  };
};

function appOf(wants: Wants, kit: Kit): App | undefined {
  const { root, path } = wants.file;
  const route = findRoutes(root).find(({ label }) => label === wants.aim.target.label);
  const receiver = /^([\w$]+)\.\w+$/.exec(route?.registrar ?? '')?.[1];
  const frameworkOf = (node: SyntaxNode): Framework | undefined =>
    MAKERS.find(([, maker]) => maker.test(fieldText(node, 'value') ?? ''))?.[0];
  const declarator = root
    .descendantsOfType('variable_declarator')
    .find((node) => frameworkOf(node) && (fieldText(node, 'name') === receiver || !receiver));
  const around = (declarator ?? wants.node).parent?.closest(FUNCTIONS);
  const exported = exportHolding(declarator ?? wants.node, kit.sources);
  const parameters = parameterListOf(around);
  const framework = declarator
    ? frameworkOf(declarator)
    : (['fastify', 'express'] as const).find((name) => kit.habits.dependsOn(name));
  const needsInput = parameters.some(({ text }) => !/[=?]/.test(text));
  if (!exported || !framework || (declarator ? needsInput : parameters[0]?.text.match(/[\w$]+/)?.[0] !== receiver))
    return undefined;
  if (framework === 'router' && !kit.habits.dependsOn('express')) return undefined;
  return {
    framework,
    make(file) {
      const name = kit.loans.lend(file, exported.name, { file: path, imported: exported.imported });
      const made = around ? `${around.text.startsWith('async') ? 'await ' : ''}${name}()` : name;
      const library = (specifier: string, local: string): string =>
        kit.loans.lend(file, local, { specifier, imported: kit.styleOf(file).usesImport ? 'default' : '*' });
      if (declarator && framework !== 'router') return around ? [[`const app = ${made}`], 'app'] : [[], name];
      if (framework === 'fastify') return [[`const app = ${library('fastify', 'Fastify')}().register(${name})`], 'app'];
      const start = `const app = ${library('express', 'express')}().use(express.json())`;
      return [declarator ? [`${start}.use(${made})`] : [start, `${name}(app)`], 'app'];
    },
  };
}

/** The options of `fetch`, if it needs any. */
function initOf({ method, body }: Written, quote: string): string {
  const type = `headers: { ${quoted('content-type', quote)}: ${quoted('application/json', quote)} }`;
  const parts = [`method: ${quoted(method, quote)}`, ...(body ? [type, `body: JSON.stringify(${body})`] : [])];
  return method === 'GET' ? '' : `, { ${parts.join(', ')} }`;
}

function overHttp(app: string, request: Written, file: ParsedFile, kit: Kit): string[] {
  const { quote, usesImport, isTyped, indent, semicolon } = kit.styleOf(file);
  const { method, url, body } = request;
  if (kit.habits.dependsOn('supertest')) {
    const client = kit.loans.lend(file, 'request', { specifier: 'supertest', imported: usesImport ? 'default' : '*' });
    return [
      `const response = await ${client}(${app}).${method.toLowerCase()}(${quoted(url, quote)})${body ? `.send(${body})` : ''}`,
    ];
  }
  const call = `const response = await fetch(origin + ${quoted(url, quote)}${initOf(request, quote)})${semicolon}`;
  return [
    `const server = ${app}.listen(0)`,
    `const origin = \`http://localhost:\${${isTyped ? '(server.address() as { port: number })' : 'server.address()'}.port}\``,
    `try {\n${indent}${call}\n} finally {\n${indent}server.close()${semicolon}\n}`,
  ];
}

function injected(app: string, { method, url, body }: Written, file: ParsedFile, kit: Kit): string[] {
  const { quote } = kit.styleOf(file);
  return [
    `const response = await ${app}.inject({ method: ${quoted(method, quote)}, url: ${quoted(url, quote)}${body ? `, payload: ${body}` : ''} })`,
  ];
}

function requested(app: string, request: Written, file: ParsedFile, kit: Kit): string[] {
  const { quote } = kit.styleOf(file);
  return [`const response = await ${app}.request(${quoted(request.url, quote)}${initOf(request, quote)})`];
}

/** As Next.js has them: a function named after its method, in a file whose folder is its path. */
function exportedHandler(wants: Wants, kit: Kit): Drive | undefined {
  const { node, file: source } = wants;
  const name = exportHolding(node, kit.sources)?.name ?? '';
  const folder = HANDLER_FILE.exec(source.path)?.[1] ?? '';
  const label = `${name} /${folder.replace(/\([^/]*\)\/?/g, '').replace(/\[+\.*(\w+)\]+/g, ':$1')}`;
  const ask: Ask | undefined = /^(GET|POST|PUT|PATCH|DELETE)$/.test(name) ? askFor(label, wants, kit) : undefined;
  if (!ask) return undefined;
  const [first, context] = parameterListOf(node);
  return {
    subject: label,
    scripts(file) {
      const { quote } = kit.styleOf(file);
      const request = written(ask, kit.samplerFor(file), quote);
      const isNext = /NextRequest|\.nextUrl\b/.test(node.text);
      const type = isNext
        ? kit.loans.lend(file, 'NextRequest', { specifier: 'next/server', imported: 'NextRequest' })
        : 'Request';
      const params = `{ ${request.params.join(', ')} }`;
      const isPromised = /Promise<|await (\w+\.)?params/.test(node.text);
      const args = [
        ...(first ? [`new ${type}(${quoted(`http://localhost${request.url}`, quote)}${initOf(request, quote)})`] : []),
        ...(context ? [`{ params: ${isPromised ? `Promise.resolve(${params})` : params} }`] : []),
      ];
      return [
        [
          `const response = await ${kit.loans.lend(file, name, { file: source.path, imported: name })}(${args.join(', ')})`,
        ],
      ];
    },
    vary: (draft) => requestVariations(draft, ask, wants, kit),
  };
}

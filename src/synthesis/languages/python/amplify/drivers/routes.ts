// Drives a route or a view through its framework's test client.
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import { declaredName, fieldText, partsOf } from '../../../../../languages/syntax/reading.ts';
import { escapeRegExp } from '../../../../../system/wording.ts';
import { quoted } from '../../writing/source.ts';
import { Answerer, scalarFor } from '../answers.ts';
import { reachOf } from '../boundaries.ts';
import { byFrequency, type Codebase } from '../codebase.ts';
import { annotate, type Demand, demandNamed, demandOn } from '../demands.ts';
import type { Arrangement, Workbench } from '../patches.ts';
import { type DriverPlan, parametersOf, withFixture, withStep } from './calls.ts';
import { countOf, hostFor, hostIn, pytestFixtures, type TestHost } from './hosts.ts';

/** A place where a test has a client, and the expression for it. */
type Client = Pick<DriverPlan, 'host' | 'test'> & { client: string };

const REQUEST = /\b((?:self\.)?\w*client)\.(?:get|post|put|patch|delete)\(/;
const PLACEHOLDER = /<(?:(\w+):)?(\w+)>|\{(\w+)(?::\w+)?\}/g;
const MAX_PREFIXES = 3;

const decoratorsOf = (fn: SyntaxNode): string =>
  partsOf(fn.parent)
    .flatMap(({ type, text }) => (type === 'decorator' ? text : []))
    .join('\n');

/** Flask's and FastAPI's. The label lacks a prefix that is given where the router is mounted. */
export function routePlans(entry: SyntaxNode, bench: Workbench): DriverPlan[] {
  const [, methods, route] = /^(\S+) (\/\S*)$/.exec(bench.wants.aim.target.label ?? '') ?? [];
  if (!methods || !route) return [];
  const place = clientFor(route, bench);
  const types = new Map(parametersOf(entry).map(({ name, type }) => [name, type]));
  const filled = route.replace(PLACEHOLDER, (_, converter?: string, name?: string, braced?: string) =>
    segmentFor(name ?? braced ?? '', converter ?? types.get(braced ?? '')),
  );
  const mounted = [...bench.wants.habits.matchAll(/client\.\w+\(\s*f?['"]((?:\/api)?(?:\/v\d+)?)\//g)];
  const own = new RegExp(`['"]((?:/[\\w-]+)+)${escapeRegExp(route.replace(/(?<=.)[/<{].*/, ''))}\\b`).exec(
    bench.wants.habits,
  );
  const prefixes = [
    ...new Set(['', ...(own?.slice(1) ?? []), ...byFrequency(mounted.map(([, prefix]) => prefix ?? ''))]),
  ];
  return (place ? prefixes.slice(0, MAX_PREFIXES) : []).flatMap((prefix) =>
    (methods.toLowerCase().match(/\w+/g) ?? []).flatMap((method) =>
      requestsTo(entry, method, quoted(prefix + filled), bench).map((request) => ({
        ...(place as Client),
        entry,
        act: `${place?.client}.${request}`,
      })),
    ),
  );
}

/** A row that the set-up made is the first of its table. */
function segmentFor(name: string, type: string | undefined): string {
  if (type === 'int' || (!type && /(^|_)(id|pk)$/.test(name))) return '1';
  return scalarFor(name, /uuid/i.test(type ?? '') ? 'UUID' : 'str').replaceAll('"', '');
}

/** Beside the tests that ask for the likest paths, or else with a client of its own. */
function clientFor(route: string, bench: Workbench): Client | undefined {
  const { codebase, wants } = bench;
  const start = new RegExp(`${escapeRegExp(route.replace(/(?<=.)[/<{].*/, ''))}\\b`);
  const scoreOf = (file: string): number =>
    (file === wants.aim.target.test_file ? 1000 : 0) + countOf(start, codebase.textOf(file));
  const [file] = codebase
    .testFiles()
    .filter((each) => REQUEST.test(codebase.textOf(each)) && codebase.textOf(each).includes('def test'))
    .sort((one, other) => scoreOf(other) - scoreOf(one));
  const [app, [made] = []] =
    [...codebase.own.scope.values].find(([, [value]]) => /^(Flask|FastAPI)\(/.test(value?.text ?? '')) ?? [];
  // The clients that the tests have are those of another application.
  const isApart = app !== undefined && !wants.habits.includes(codebase.own.name);
  const beside = file === undefined || isApart ? undefined : clientIn(file, codebase);
  if (beside) return beside;
  const host = hostFor(bench, true);
  const fixtures = isApart ? [] : pytestFixtures(host, codebase);
  const fixture = fixtures.find((name) => /^(test_)?client$/.test(name));
  if (fixture) return { host, test: withFixture(host.blank, fixture), client: fixture };
  if (!app && !fixtures.includes('app')) return undefined;
  const name = fixtures.includes('app') ? 'app' : codebase.borrow(app as string);
  const isFastApi = made?.text.startsWith('FastAPI') ?? codebase.own.root.text.includes('fastapi');
  const client = isFastApi
    ? `${codebase.import('fastapi.testclient', 'TestClient')}(${name})`
    : `${name}.test_client()`;
  const test = fixtures.includes('app') ? withFixture(host.blank, 'app') : host.blank;
  return { host, test: withStep(test, `client = ${client}`), client: 'client' };
}

/** With the fixtures of the file's shortest test that makes a request. */
function clientIn(file: string, codebase: Codebase): Client | undefined {
  const module = codebase.moduleAt(file);
  const [model] = module.root
    .descendantsOfType('function_definition')
    .filter((fn) => /^def test/.test(fn.text) && REQUEST.test(fn.text) && fn.parent?.type !== 'decorated_definition')
    .sort((one, other) => one.text.length - other.text.length);
  if (!model) return undefined;
  const owner = model.closest('class_definition');
  const host = hostIn(module, owner ? declaredName(owner) : undefined, codebase);
  const client = REQUEST.exec(model.text)?.[1] as string;
  const making = partsOf(model.childForFieldName('body')).filter(({ text }) => text.startsWith(`${client} = `));
  const test = parametersOf(model).reduce((edited, { name }) => withFixture(edited, name), host.blank);
  return { host, client, test: making.reduce((edited, { text }) => withStep(edited, text), test) };
}

/** The calls of a client that send what the handler reads, and for a body also the one that sends none. */
function requestsTo(entry: SyntaxNode, method: string, url: string, { codebase }: Workbench): string[] {
  const request = demandOn('request', reachOf(entry, codebase.own), codebase);
  const read = (...names: string[]): Demand | undefined =>
    names
      .flatMap((name) => request.attributes.get(name) ?? [])
      .map((part) => part.result ?? part.document ?? part)
      .find(({ keys }) => keys.size > 0);
  const declared = declaredBy(entry, codebase);
  const isDjango = !codebase.own.root.text.match(/\b(flask|fastapi|starlette)\b/);
  const queryName = codebase.own.root.text.includes('flask') ? 'query_string=' : 'params=';
  const json = read('json', 'get_json', 'body') ?? declared.body;
  const parts: [string, Demand | undefined][] = isDjango
    ? [['', method === 'get' ? read('GET') : (json ?? read('POST', 'data'))]]
    : [
        [queryName, read('args', 'query_params') ?? declared.query],
        ['json=', method === 'get' ? undefined : json],
        ['data=', method === 'get' ? undefined : read('form')],
      ];
  const args = parts.flatMap(([keyword, demand]) => (demand ? keyword + new Answerer(codebase).valueOf(demand) : []));
  const type = isDjango && json && method !== 'get' ? ['content_type="application/json"'] : [];
  return [`${method}(${[url, ...args, ...type].join(', ')})`];
}

/** FastAPI takes a schema from the body, and plain parameters from the query. */
function declaredBy(entry: SyntaxNode, codebase: Codebase): { body?: Demand; query?: Demand } {
  if (!codebase.own.root.text.includes('fastapi')) return {};
  const query = demandNamed('query');
  let body: Demand | undefined;
  for (const { name, type, fallback } of parametersOf(entry)) {
    const demand = demandNamed(name);
    annotate(demand, type, codebase.own, codebase);
    if (fallback !== undefined || decoratorsOf(entry).includes(`{${name}`)) continue;
    if (demand.hasSchema) body = demandOn(name, [entry], codebase, demand);
    else if (/^(str|int|float|bool)$/.test(type)) query.keys.set(name, demand);
  }
  return { body, query: query.keys.size > 0 ? query : undefined };
}

/** Django's. */
export function viewPlans(entry: SyntaxNode, bench: Workbench): DriverPlan[] {
  const { codebase } = bench;
  const owner = entry.closest('class_definition');
  const view = declaredName(owner ?? entry) as string;
  const listed = new RegExp(`^path\\([^,]+,\\s*(\\w+\\()?([\\w.]*\\b${view})\\b`);
  const paths = codebase.filesNamed(/urls(\.py$|\/)/).flatMap((file) => {
    const module = codebase.textOf(file).includes(view) ? codebase.moduleAt(file) : undefined;
    return (module?.root.descendantsOfType('call') ?? []).filter(({ text }) => {
      const named = listed.exec(text)?.[2];
      return named && module && codebase.definitionOf(named, module)?.module === codebase.own;
    });
  });
  const [path] = paths;
  if (!path) return [];
  const host = hostFor(bench, true);
  const { url, test } = urlOf(path, entry, host, codebase);
  const client = host.opening ? 'self.client' : 'client';
  const ready = loggedIn(host.opening ? test : withFixture(test, client), entry, host, bench);
  const guarded = /require_POST|["']POST["']/.test(decoratorsOf(entry));
  const named = /^(get|post|put|patch|delete)$/.exec(declaredName(entry) ?? '')?.slice(1);
  const methods = named ?? (guarded ? ['post'] : /\bPOST\b/.test(entry.text) ? ['get', 'post'] : ['get']);
  return methods.flatMap((method) =>
    requestsTo(entry, method, url, bench).map((request) => ({ host, test: ready, entry, act: `${client}.${request}` })),
  );
}

/** A part of the path that names a row comes from a fixture, or from a row made as the project's tests make them. */
function urlOf(
  path: SyntaxNode,
  entry: SyntaxNode,
  host: TestHost,
  codebase: Codebase,
): { url: string; test: Arrangement } {
  const route = partsOf(path.childForFieldName('arguments'))[0]?.text.slice(1, -1) ?? '';
  let test = host.blank;
  const args = [...route.matchAll(PLACEHOLDER)].map(([, converter, name = '']) => {
    const lookUp = new RegExp(`(?:get_object_or_404\\((\\w+), |(\\w+)\\.objects\\.get\\()[^()]*?(\\w+)=${name}\\b`);
    const [, short, long, field] = lookUp.exec(entry.text) ?? [];
    const model = short ?? long;
    const fixture = host.fixtures.find(({ type }) => type === model)?.name;
    const mark = new RegExp(`\\b${model}\\.objects\\.create\\(`);
    const made =
      model && !fixture
        ? codebase.usualCall(
            mark,
            host.fixtures.map((each) => each.name),
          )
        : undefined;
    if (made) test = withStep(test, `${model?.toLowerCase()} = ${made}`);
    const plain = segmentFor(name, converter);
    return fixture || made ? `${fixture ?? model?.toLowerCase()}.${field}` : plain === '1' ? plain : quoted(plain);
  });
  const name = /\bname=['"]([^'"]+)/.exec(path.text)?.[1];
  const space = /^app_name = ['"](\w+)/m.exec(path.tree.text)?.[1];
  if (name) {
    const rest = args.length > 0 ? `, args=[${args.join(', ')}]` : '';
    return {
      url: `${codebase.import('django.urls', 'reverse')}(${quoted(space ? `${space}:${name}` : name)}${rest})`,
      test,
    };
  }
  const filled = route.replace(PLACEHOLDER, () =>
    (args.shift() as string).replace(/^"(.*)"$/, '$1').replace(/^\w+\..*/, '{$&}'),
  );
  return { url: `${filled.includes('{') ? 'f' : ''}${quoted(`/${filled}`)}`, test };
}

function loggedIn(test: Arrangement, entry: SyntaxNode, host: TestHost, { codebase }: Workbench): Arrangement {
  const bases = fieldText(entry.closest('class_definition'), 'superclasses') ?? '';
  if (!/login_?required|request\.user/i.test(decoratorsOf(entry) + bases + entry.text) || !host.opening) return test;
  const mark = /self\.client\.(force_)?login\(/;
  const user = host.fixtures.find(({ type }) => type === 'User')?.name;
  const usual = user && codebase.usualCall(mark, ['self.client', ...host.fixtures.map(({ name }) => name)]);
  if (user) return withStep(test, usual ?? `self.client.force_login(${user})`);
  const made = `user = ${codebase.import('django.contrib.auth', 'get_user_model')}().objects.create_user("ada")`;
  return withStep(withStep(test, made), 'self.client.force_login(user)');
}

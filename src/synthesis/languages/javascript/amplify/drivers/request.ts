// The request that a handler asks for, by what it reads: the parameters of its path, its query and its body.
import { stringValue } from '../../../../../languages/javascript/expressions.ts';
import type { SyntaxNode } from '../../../../../languages/parse.ts';
import type { Draft } from '../../../../amplify/draft.ts';
import { type Piece, piecesOf, replaced } from '../../../../amplify/pieces.ts';
import type { Wants } from '../../../../amplify/wants.ts';
import { ANY, type Slot } from '../../../../model/shapes.ts';
import { quoted } from '../../writing/values.ts';
import { completionOf } from '../stubs.ts';
import type { Kit } from './kit.ts';
import { bindingOf } from './reads.ts';
import { likeliestOf, type Sampler } from './sampler.ts';
import { asksAbout, type Variation, variationsOf } from './variations.ts';

export interface Ask {
  method: string;
  /** With `:name` for each parameter. */
  path: string;
  query: string[];
  body: Slot | undefined;
}

export interface Written {
  method: string;
  url: string;
  body: string | undefined;
  /** Each as a field. */
  params: string[];
}

const READS_BODY = /^([\w$.]+\.json(<.*>)?\(\)|readBody(<.*>)?\(\w+\))$/s;
const READS_QUERY = /(?:\.query|searchParams\.get)\(['"]([\w-]+)['"]\)/g;
const PARAMETER = /:(\w+)(\(.*?\)|\{.*?\})?\??/g;
const UNKNOWN_ID = '999';

function fieldsOf(slot: Slot | undefined): Slot[] {
  const shape = slot && likeliestOf(slot, true);
  return shape?.kind === 'record' ? shape.fields : [];
}

export function askFor(label: string, { node }: Wants, { reads }: Kit): Ask | undefined {
  const [, method = 'GET', path] = /^(GET|POST|PUT|PATCH|DELETE)?.*?(\/[^\s*]*)$/.exec(label) ?? [];
  const parts = fieldsOf(reads.ofParameter(node, 0));
  const parsed = node
    .descendantsOfType('call_expression')
    .flatMap((call) => (READS_BODY.test(call.text) && bindingOf(call)) || [])[0];
  const query = [
    ...fieldsOf(parts.find(({ name }) => name === 'query')).map(({ name }) => name),
    ...[...node.text.matchAll(READS_QUERY)].map(([, name = '']) => name),
  ];
  const body = method === 'GET' ? undefined : parsed ? reads.of(parsed) : parts.find(({ name }) => name === 'body');
  return path === undefined ? undefined : { method, path, query: [...new Set(query)], body };
}

export function written({ method, path, query, body }: Ask, sampler: Sampler, quote: string): Written {
  const textFor = (name: string): string =>
    sampler.sample({ name, shape: ANY }, true).replace(/['"]/g, '').replaceAll(' ', '-');
  const search = new URLSearchParams(query.map((name): [string, string] => [name, textFor(name)])).toString();
  return {
    method,
    url: path.replace(PARAMETER, (_, name: string) => encodeURIComponent(textFor(name))) + (search && `?${search}`),
    body: body && (fieldsOf(body).length > 0 ? sampler.sample(body, true) : '{}'),
    params: [...path.matchAll(PARAMETER)].map(([, name = '']) => sampler.field(name, quoted(textFor(name), quote))),
  };
}

export function requestVariations(draft: Draft, ask: Ask, wants: Wants, kit: Kit): Variation[] {
  const piece = piecesOf(draft, { completionOf }).at(-1) as Piece;
  const sampler = kit.samplerFor(draft.seed.file);
  const url = piece.root.descendantsOfType('string').find(({ text }) => /^['"](http:\/)?\//.test(text));
  const body = piece.root
    .descendantsOfType('object')
    .find((node) => /(\.send\(|stringify\(|payload: )$/.test(node.tree.text.slice(0, node.startIndex)));
  return [
    ...(url ? urlVariations(piece, url, ask, wants) : []),
    ...(body && ask.body ? variationsOf(piece, body, ask.body, { wants, sampler, isLoose: true }) : []),
  ];
}

function urlVariations(piece: Piece, node: SyntaxNode, { path, query }: Ask, wants: Wants): Variation[] {
  const text = stringValue(node);
  const constantsFor = (name: string): string[] =>
    wants.guards
      .filter(({ names }) => names.includes(name))
      .flatMap(({ values }) =>
        values.flatMap((value) => (value.kind === 'string' ? value.value : value.kind === 'number' ? value.text : [])),
      )
      .filter((value) => value !== name && value !== '');
  const changed = (key: string, says: string, change: (url: URL) => void): Variation => {
    const url = new URL(text, 'http://localhost');
    change(url);
    const written = text.startsWith('/') ? url.pathname + url.search : url.href;
    return { draft: replaced(piece, node, quoted(written, node.text.charAt(0))), says, weight: 6, key };
  };
  const inPath = path.split('/').flatMap((segment, at) => {
    const name = /^:(\w+)/.exec(segment)?.[1];
    if (!name) return [];
    return [...constantsFor(name), '1', UNKNOWN_ID].map((value) => {
      const says = value === UNKNOWN_ID ? `for an unknown ${name}` : `when ${name} is ${value}`;
      const edit = changed(name, says, (url) => (url.pathname = url.pathname.split('/').with(at, value).join('/')));
      // A handler that is called directly gets its parameters beside the request.
      const expression = edit.draft.act.expression.replace(
        new RegExp(`(params: .*\\b${name}: (['"]))[^'"]*`),
        (_, start: string) => start + encodeURIComponent(value),
      );
      return { ...edit, draft: { ...edit.draft, act: { ...edit.draft.act, expression } } };
    });
  });
  const inQuery = query
    .filter((name) => asksAbout(wants, name))
    .flatMap((name) => [
      changed(name, `without ${name}`, (url) => url.searchParams.delete(name)),
      ...constantsFor(name).map((value) =>
        changed(name, `when ${name} is ${value}`, (url) => url.searchParams.set(name, value)),
      ),
    ]);
  return [...inPath, ...inQuery];
}

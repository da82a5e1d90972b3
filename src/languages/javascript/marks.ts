import { type MarkRules, aside, countOf, decisionsIn, script } from '../product/rules.ts';

const exported = (name: string): RegExp =>
  new RegExp(`\\bexports\\.${name}\\s*=|^export (async function|function|const) ${name}\\b`, 'm');
const defined = (name: string): RegExp =>
  new RegExp(`${exported(name).source}|^\\s*(public |override )*(async )?(function )?${name}\\s*[(:]`, 'm');

const DATABASE =
  /\b(knex|Knex|Kysely|queryInterface|queryRunner|pgm|addSql|(create|alter|drop)(Table|Collection|Index))\b|\bdb\.(collection|runSql|schema)\b/;
const ROUTE = /\.(get|post|put|patch|delete|all|route)\(\s*['"]\//;

export const marks: MarkRules = {
  quoted: /\/\*[^]*?\*\/|\/\/.*|`(?:[^`\\]|\\[^])*`|(?<=['"])[^'"\n]*(?:\/[/*]|`)[^'"\n]*(?=['"])/g,
  rules: [
    { mark: aside('It is a TypeORM migration'), signs: [/\bimplements MigrationInterface\b/] },
    {
      mark: aside('It is a database migration or seed, with an `up` step'),
      signs: [DATABASE, defined('up')],
      // A tool that runs migrations has an `up` too, among much else.
      when: ({ functions }) =>
        functions.some(({ symbol }) => /(^|\.)up$/.test(symbol)) &&
        functions.filter(({ symbol }) => !/(^|\.)(up|down)(\.|$)/.test(symbol)).length <= 2,
    },
    { mark: aside('It is a knex seed'), signs: [/\bknex\b/, exported('seed')] },
    {
      mark: aside('It is a seed: a script that fills a database with made-up data'),
      signs: [
        /['"](@faker-js\/faker|faker|@ngneat\/falso)['"]/,
        /\.(create|createMany|insert|insertMany|save|upsert)\(/,
      ],
      when: (_, code) => !/\bexports?\b/.test(code) && !ROUTE.test(code),
    },
    { mark: aside('It is a scaffolder for plop'), signs: [/\bplop\.setGenerator\(/] },
    {
      mark: aside('It is a scaffolder: it clones a template and installs it'),
      signs: [/^#!/, /\bprocess\.argv\b/],
      when: ({ imports }, _, text) =>
        /\bgit clone\b/.test(text) &&
        /\b(p?npm|yarn) install\b/.test(text) &&
        !imports.some((name) => name.startsWith('.')),
    },
    { mark: { kind: 'loaded' }, signs: [ROUTE] },
    {
      mark: aside('It is start-up code: it only starts the application'),
      signs: [/\.listen\(|\bNestFactory\.create\b|\bcreateRoot\(|\bReactDOM\.render\(/],
      when: (outline, code) =>
        !/\bexports?\b|\b(req|request|socket)\b|\b(for|while)\s*\(/.test(code) &&
        outline.imports.some((name) => /^[.~]|^@\//.test(name)) &&
        decisionsIn(outline) <= 3 &&
        countOf(/\n/g, code) < 80,
    },
    {
      mark: script('It is a benchmark that nothing imports'),
      signs: [/(from |require\()['"](tinybench|benchmark|mitata|benny|autocannon)['"]/],
    },
    { mark: script('It is a script that nothing imports'), signs: [/^#!|\brequire\.main\s*===?\s*module\b/] },
  ],
};

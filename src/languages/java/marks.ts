import { type MarkRules, aside, decisionsIn } from '../product/rules.ts';
import { NOT_CODE } from './imports.ts';

export const marks: MarkRules = {
  quoted: NOT_CODE,
  rules: [
    { mark: aside('It is marked `@Generated`'), signs: [/^@([\w.]+\.)?Generated\b/m] },
    {
      mark: aside('It is a database migration'),
      signs: [/\b(extends BaseJavaMigration|implements (JavaMigration|Custom(Task|Sql)Change))\b/],
    },
    { mark: aside('It is a benchmark'), signs: [/^import (org\.openjdk\.jmh|com\.google\.caliper)\./m] },
    { mark: aside('It is an example'), signs: [/^package \w+\.[\w.]+\.examples\b/m, /\bstatic void main\(/] },
    {
      mark: aside('It is start-up code: it only configures Spring'),
      signs: [/^@(Auto)?Configuration\b|\bimplements RuntimeHintsRegistrar\b/m],
      // Its rules say who may do what, which deserves a test.
      when: (outline, code) => decisionsIn(outline) === 0 && !/\b(Server)?HttpSecurity\b/.test(code),
    },
    {
      mark: aside('It is start-up code: its `main` only wires things up'),
      signs: [/^@(SpringBootApplication|QuarkusMain)\b|\bMicronaut\.run\(/m],
      when: (outline) =>
        outline.functions.every(({ symbol }) => symbol.endsWith('.main')) && decisionsIn(outline) === 0,
    },
  ],
};

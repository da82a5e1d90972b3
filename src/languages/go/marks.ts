import { type MarkRules, aside, countOf, decisionsIn, script } from '../product/rules.ts';

const MAIN = /^package main\b/m;

export const marks: MarkRules = {
  quoted: /`[^`]*`/g,
  rules: [
    {
      mark: aside('It is left out of every build by `//go:build ignore`'),
      signs: [/^\/\/(go:build| \+build) (ignore|tools)\s*$/m],
    },
    {
      mark: aside('It is a database migration'),
      signs: [/^\s*(goose\.Add(Named)?Migration\w*|[mM]igrations\.(Must)?Register\w*)\(/m, /^func init\(\)/m],
    },
    {
      mark: aside('It is a list of database migrations'),
      signs: [/^var \w*[mM]igrations\w* = (\[|map\[)/m],
      when: (_, code) => !/^func /m.test(code),
    },
    {
      mark: aside('It is start-up code: its `main` only wires things up'),
      signs: [MAIN, /^func main\(\)/m],
      when: (outline, code) =>
        outline.functions.every(({ symbol }) => /^(main|init)(#\d+)?$/.test(symbol)) &&
        decisionsIn(outline) - countOf(/\berr != nil\b/g, code) <= 2 &&
        !/^\s*for\b|http\.ResponseWriter/m.test(code),
    },
    { mark: script('It is a code generator'), signs: [/"go\/format"|"[^"\n]*Code generated .*DO NOT EDIT/, MAIN] },
  ],
};

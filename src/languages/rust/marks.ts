import { type MarkRules, aside, decisionsIn } from '../product/rules.ts';

export const marks: MarkRules = {
  quoted: /r#+"[^]*?"#+/g,
  rules: [
    { mark: aside('It is a SeaORM migration'), signs: [/^impl MigrationTrait for\b/m] },
    { mark: aside('It is a benchmark'), signs: [/^criterion_main!/m] },
    {
      mark: aside('It is start-up code: its `main` only wires things up'),
      signs: [/^(pub )?(async )?fn main\(/m],
      when: (outline, code) =>
        outline.functions.every(({ symbol }) => symbol === 'main') &&
        decisionsIn(outline) <= 2 &&
        !/^\s*(for|while|loop)\b/m.test(code),
    },
  ],
};

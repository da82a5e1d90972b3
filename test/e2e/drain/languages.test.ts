import { expect, test } from 'vitest';
import * as d from '../../support/drain.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

function crate(tests) {
  const code =
    'pub fn postage(grams: u32) -> u32 {\n    if grams > 500 {\n        return grams / 100;\n    }\n    4\n}\n';
  return `${code}\n#[cfg(test)]\nmod tests {\n    use super::*;\n${tests.map((text) => `\n    #[test]\n    fn ${text}\n`).join('')}}\n`;
}

const LIGHT = 'light_is_flat() {\n        assert_eq!(postage(1), 4);\n    }';
const HEAVY = 'heavy_goes_by_weight() {\n        assert_eq!(postage(900), 9);\n    }';

test('a Rust test lands inside its source file, whose production code stays as it was', (context) => {
  needs(context, 'cargo', '--version');
  const repo = Sandbox.repository({
    '.gitignore': 'target\n',
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/lib.rs': crate([LIGHT]),
  });
  const { target } = d.drainWith(repo, [
    { files: { 'src/lib.rs': crate([LIGHT, 'only_calls() { postage(900); }', HEAVY]) } },
  ]);
  expect(d.fates(target)).toEqual({ only_calls: 'no_assertion', heavy_goes_by_weight: 'keep' });
  expect(repo.read('src/lib.rs').replace(/^ *\/\/.*\n/gm, '')).toBe(crate([LIGHT, HEAVY]));
  expect([d.changesIn(repo), target.remaining_lines]).toEqual([' M src/lib.rs', []]);
});

const RUN_ALL = `rm -rf build; mkdir build; cc --coverage -c src/postage.c -o build/postage.o
{ echo '<testsuite>'; for file in tests/*.c; do
  name=$(basename $file .c); echo "<testcase name=\\"$name\\">"
  cc --coverage $file build/postage.o -o build/$name && build/$name || echo '<failure message="failed"/>'
  echo '</testcase>'
done; echo '</testsuite>'; } > build/junit.xml
gcovr --cobertura build/coverage.xml
`;

test('in a language without a grammar, a stable test that adds coverage lands as unproven', (context) => {
  needs(context, 'gcovr', '--version');
  const program = (grams, price) => `int postage(int);\nint main(void) { return postage(${grams}) != ${price}; }\n`;
  const repo = Sandbox.repository({
    '.gitignore': 'build\n',
    'heal.toml':
      '[tests.custom_runner]\ncommand = "sh run.sh"\njunit = "build/junit.xml"\ncoverage = "build/coverage.xml"\n',
    'run.sh': RUN_ALL,
    'src/postage.c': 'int postage(int grams) {\n  if (grams > 500)\n    return grams / 100;\n  return 4;\n}\n',
    'tests/light.c': program(1, 4),
  });
  const { target } = d.drainWith(repo, [{ files: { 'tests/heavy.c': program(900, 9) } }]);
  expect([d.fates(target), d.changesIn(repo)]).toEqual([{ heavy: 'unproven' }, '?? tests/heavy.c']);
  expect(repo.read('tests/heavy.c')).toContain('Not proved: it runs code in src/postage.c');
});

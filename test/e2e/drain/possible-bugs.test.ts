import { expect, test } from 'vitest';
import { generateIn } from '../../support/builtin.ts';
import * as d from '../../support/drain.ts';
import { Sandbox } from '../../support/sandbox.ts';
import { needs } from '../../support/tools.ts';

const WORDS = `/** @param {string[]} words */
export function initial(words) {
  if (words.length > 2) {
    return 'many';
  }
  return words[0].charAt(0);
}
`;

test('the terminal and the report show the call of a possible bug, and the other tests land with whole cards if asked', () => {
  const repo = d.shop({ 'src/words.js': WORDS, 'heal.toml': '[tests]\ncomment = "card"\n' });
  const { status, stdout } = repo.heal(['tests', 'src/words.js:initial', '--yes']);
  expect(stdout).toMatch(/possible product bug: .*TypeError.*\(src\/words\.js:6\)\n {2}in initial\(\[\]\)/);
  expect(status).toBe(1);
  const report = /\.git\/heal\/runs\/[\w-]+/.exec(stdout)[0];
  expect(repo.read(`${report}/report.md`).replaceAll('\\', '')).toContain('initial([])');
  expect(repo.read('test/words.test.js')).toMatch(/\/\/ Pins current behaviour\.\n *\/\/ Value: protects=/);
});

test('a crash for want of a framework is no possible bug, and one on an empty list is', async (context) => {
  needs(context, 'python3', '--version');
  const source = `import framework
from framework import op


def upgrade() -> None:
    op.add_column("users")


def downgrade() -> None:
    framework.op.context.drop("users")


def rename(table: str) -> str:
    if not table:
        return op.context.default
    return op.context.prefix + table


def first(names: list[str]) -> str:
    return names[0].strip()
`;
  const framework = `class Operations:
    context = None

    def add_column(self, table: str) -> None:
        self.context.add(table)


op = Operations()
`;
  const repo = Sandbox.repository({ 'migration.py': source, 'framework.py': framework });
  const { suspicions } = await generateIn(repo, 'migration.py');
  expect(suspicions.map((suspicion) => suspicion.test)).toEqual(['first([])']);
});

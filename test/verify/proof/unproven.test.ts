// On each runner, a test of a value is kept, and one that mutants can only crash is not.
import { expect, test } from 'vitest';
import { codesOf, proofOf } from '../../support/proof.ts';
import { projectWith } from '../../support/runners.ts';

test('without a grammar, a stable test is kept as unproven only if it adds coverage', async () => {
  const runner = `. ./src/price.sh
hit() { [ -f "$1" ] && echo 1 || echo 0; }
printf 'SF:src/price.sh\\nDA:1,1\\nDA:2,%s\\nend_of_record\\n' "$(hit test/gold.sh)" > lcov.info
{ echo '<testsuite>'; for file in test/*.sh; do echo "<testcase name=\\"$(basename $file .sh)\\" file=\\"$file\\"/>"; done; echo '</testsuite>'; } > junit.xml
`;
  const repo = projectWith({
    'heal.toml': '[tests.custom_runner]\ncommand = "sh run"\njunit = "junit.xml"\ncoverage = "lcov.info"\n',
    run: runner,
    'src/price.sh': 'plain() { echo 100; }\ngold() { echo 80; }\n',
    'test/plain.sh': 'plain\n',
  });
  const prove = async (name) =>
    codesOf(
      await proofOf(
        repo,
        'src/price.sh',
        { [`test/${name}.sh`]: `${name}\n` },
        { tests: [{ file: `test/${name}.sh`, name }] },
      ),
    );
  expect({ ...(await prove('gold')), ...(await prove('again')) }).toEqual({
    gold: 'unproven',
    again: 'covered_elsewhere',
  });
});

import { expect, test } from 'vitest';
import { excerptOf } from '../../src/drain/generate/sample.ts';

test('a sample has the imports and the whole tests that use the target, and no licence', async () => {
  const calling = (name, at) => `func Test_${name}${at}(t *testing.T) {\n\tcheck(t, ${name}())\n}\n`;
  const others = Array.from({ length: 20 }, (_, at) => calling('other', at));
  const head = 'package shop\n\nimport "testing"\n';
  const text = [
    '// Copyright\n//\n// All rights.\n',
    head,
    ...others,
    calling('total', 1),
    ...others,
    calling('total', 2),
  ];
  expect(await excerptOf('shop_test.go', text.join('\n'), ['total'])).toBe(
    `${head}\n…\n${calling('total', 1)}…\n${calling('total', 2).trimEnd()}`,
  );
});

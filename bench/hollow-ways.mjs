// For each language: how to find a test's assertions, and what to put in their place.
// A way gets the assertion statement, the expression that it looks at, and the path of a source file.
import { requireParser } from '../scripts/parsers.mjs';

const JAVASCRIPT = {
  statements: ['expression_statement', 'return_statement'],
  assertion: /^(?:(?:return|await)\s+)*(?:expect\s*[.(]|assert[.(]|request\([^]*\.expect\()/,
  write: (lines) => `{ ${lines.join('\n')} }`,
  ways: {
    removed: ({ subject }) => [`void (${subject});`],
    // An error that is passed to `done` would get past the handler.
    swallowed: ({ text }) => [`try { ${text.replace(/(, *|(?<=\())done\)/g, ')')} } catch {}`],
    unreachable: ({ text }) => [`if (false) { ${text} }`],
    'matcher never called': ({ subject }) => [`expect(${subject}).toBeTruthy;`],
    'or true': ({ subject }) => [`assert.ok((${subject}) || true);`],
    'literal in a variable': ({ subject }) => [`void (${subject});`, 'const fine = true;', 'expect(fine).toBe(true);'],
    "a stub's own value": ({ subject }) => [
      `void (${subject});`,
      'const fake = vi.fn().mockReturnValue(7);',
      'expect(fake()).toBe(7);',
    ],
    'mock calls only': ({ subject }) => [
      'const fake = vi.fn();',
      `fake(${subject});`,
      'expect(fake).toHaveBeenCalled();',
    ],
    'reads the source': ({ source }) => [`expect(require('fs').readFileSync('${source}', 'utf8')).toContain('a');`],
  },
};

const indented = (text) => `    ${text.replaceAll('\n', '\n    ')}`;

const PYTHON = {
  statements: ['assert_statement', 'expression_statement', 'with_statement'],
  assertion: /^(assert\b|self\.assert|with (pytest\.)?(raises|warns))/,
  write: (lines, column) => lines.join(`\n${' '.repeat(column)}`),
  ways: {
    removed: ({ subject }) => [`(${subject})`],
    swallowed: ({ text }) => ['try:', indented(text), 'except BaseException:', '    pass'],
    unreachable: ({ text }) => ['if False:', indented(text)],
    tuple: ({ subject }) => [`assert ((${subject}), "wrong")`],
    'or true': ({ subject }) => [`assert (${subject}) or True`],
    'literal in a variable': ({ subject }) => [`(${subject})`, 'fine = True', 'assert fine'],
    "a stub's own value": ({ subject }) => [
      'from unittest import mock',
      `(${subject})`,
      'fake = mock.Mock(return_value=7)',
      'assert fake() == 7',
    ],
    'mock calls only': ({ subject }) => [
      'from unittest import mock',
      'fake = mock.Mock()',
      `fake((${subject}))`,
      'fake.assert_called()',
    ],
    'reads the source': ({ source }) => [`assert "a" in open("${source}").read()`],
  },
};

export const LANGUAGES = {
  '.js': { ...JAVASCRIPT, grammar: () => requireParser('tree-sitter-javascript') },
  '.ts': { ...JAVASCRIPT, grammar: () => requireParser('tree-sitter-typescript').typescript },
  '.py': { ...PYTHON, grammar: () => requireParser('tree-sitter-python') },
};

export function subjectOf(statement) {
  if (statement.type === 'assert_statement') return statement.firstNamedChild.text;
  if (statement.type === 'with_statement') return 'None';
  const request = /request\([^]*?(?=\.expect\()/.exec(statement.text)?.[0];
  const calls = statement.descendantsOfType(['call', 'call_expression']);
  const opening = calls.findLast((call) => call.startIndex === calls[0].startIndex);
  return request ?? opening?.childForFieldName('arguments').firstNamedChild?.text ?? '0';
}

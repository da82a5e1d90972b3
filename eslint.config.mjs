import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of src/ may import only from the folders after it. docs/architecture.md shows the same list. */
const LAYERS = [
  'action',
  'cli',
  'mcp',
  'api',
  'setup',
  'nudge',
  'output',
  'drain',
  'compare',
  'synthesis',
  'generators',
  'verify',
  'runners',
  'targets',
  'findings',
  'indexer',
  'coverage',
  'history',
  'languages',
  'store',
  'config',
  'system',
];

const layering = LAYERS.slice(1).map((layer, index) => {
  const above = `^(\\.\\.\\x2F)+(${LAYERS.slice(0, index + 1).join('|')})\\x2F`;
  const sources = 'ImportDeclaration, ImportExpression, ExportNamedDeclaration, ExportAllDeclaration, TSImportType';
  return {
    files: [`src/${layer}/**`],
    rules: {
      'no-restricted-syntax': [
        'error',
        {
          selector: `:matches(${sources})[source.value=/${above}/]`,
          message: `src/${layer} may import only from the layers below it.`,
        },
      ],
    },
  };
});

/** A command does its work through src/api. From the layers that do the work, it takes only types and what a flag needs. */
const working = `[source.value=/^\\.\\.\\x2F(?!(api|mcp)\\x2F|output\\x2F|system\\x2F(collections|errors|masking|paths|wording)\\.)/]`;
const FOR_FLAGS = '[A-Z_]+|canonicalMetricName|countFailing';
const commands = {
  files: ['src/cli/**', 'src/mcp/**'],
  rules: {
    'no-restricted-syntax': [
      'error',
      ...[
        `ImportDeclaration[importKind=value]${working} > .specifiers[importKind!=type][imported.name!=/^(${FOR_FLAGS})$/]`,
        `:matches(ImportExpression, ExportNamedDeclaration, ExportAllDeclaration)${working}`,
      ].map((selector) => ({ selector, message: 'A command or a tool only parses and prints. Call src/api.' })),
    ],
  },
};

/** A server calls the same functions, and its streams, exit code and folder are not theirs. */
const api = {
  files: ['src/api/**', 'src/nudge/**'],
  rules: {
    'no-console': 'error',
    'no-restricted-globals': ['error', { name: 'process', message: 'Take it from the call, or return it.' }],
  },
};

export default defineConfig(
  globalIgnores(['dist', 'coverage', 'test/samples']),
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/consistent-type-imports': 'error',
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  layering,
  commands,
  api,
);

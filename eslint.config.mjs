import js from '@eslint/js';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';

/** A folder of src/ may import only from the folders after it. docs/architecture.md shows the same list. */
const LAYERS = [
  'cli',
  'setup',
  'drain',
  'output',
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

export default defineConfig(
  globalIgnores(['dist', 'coverage']),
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
);

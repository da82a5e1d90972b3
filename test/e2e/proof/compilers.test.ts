import { expect, test } from 'vitest';
import { applyMutant } from '../../../src/verify/mutants/mutants.ts';
import { readSubjects } from '../../../src/verify/mutants/subject.ts';
import { PROJECT_ROOT, Sandbox } from '../../support/sandbox.ts';
import { SPECIMENS } from '../../support/specimens.ts';
import { needs } from '../../support/tools.ts';

/** The canary and every mutant of a specimen, each as a file that `place` names. */
async function variantsOf(file, place) {
  const { subjects, canary } = await readSubjects(file, SPECIMENS[file], [[1, Infinity]]);
  const texts = [canary, ...subjects[0].mutants.map((mutant) => applyMutant(SPECIMENS[file], mutant))];
  expect(texts.length).toBeGreaterThan(20);
  return Object.fromEntries(texts.map((text, at) => [place(at), text]));
}

function expectToCompile(files, command, ...args) {
  const folder = new Sandbox();
  folder.write(files);
  const { status, stdout, stderr } = folder.run(command, args);
  expect(status, stdout + stderr).toBe(0);
}

test('Go mutants compile', async (context) => {
  needs(context, 'go', 'version');
  expectToCompile(
    { 'go.mod': 'module shop\n\ngo 1.21\n', ...(await variantsOf('shop.go', (at) => `m${at}/shop.go`)) },
    'go',
    'build',
    './...',
  );
});

test('Rust mutants compile', async (context) => {
  needs(context, 'rustc', '--version');
  const files = await variantsOf('shop.rs', (at) => `m${at}.rs`);
  const root = Object.keys(files).map((file) => `pub mod ${file.replace('.rs', '')};\n`);
  expectToCompile(
    { ...files, 'lib.rs': root.join('') },
    'rustc',
    '--edition=2021',
    '--crate-type=lib',
    '--emit=metadata',
    'lib.rs',
  );
});

test('Java mutants compile', async (context) => {
  needs(context, 'javac', '-version');
  const variants = Object.entries(await variantsOf('Shop.java', (at) => `m${at}`));
  const files = Object.fromEntries(variants.map(([name, text]) => [`${name}/Shop.java`, `package ${name};\n${text}`]));
  expectToCompile(files, 'javac', ...Object.keys(files));
});

test('Python mutants compile', async (context) => {
  needs(context, 'python3', '--version');
  expectToCompile(await variantsOf('shop.py', (at) => `m${at}.py`), 'python3', '-m', 'compileall', '-q', '.');
});

test('TypeScript mutants pass the type check, but for a returned undefined', async () => {
  const files = await variantsOf('shop.ts', (at) => `m${at}.ts`);
  const typed = Object.entries(files).filter(([, text]) => !/(return|=>) undefined/.test(text));
  const settings = { compilerOptions: { strict: true, noEmit: true, types: [], skipLibCheck: true } };
  expectToCompile(
    { ...Object.fromEntries(typed), 'tsconfig.json': JSON.stringify(settings) },
    process.execPath,
    `${PROJECT_ROOT}/node_modules/typescript/bin/tsc`,
  );
});

// Hollows out 200 real tests in each way, and counts how many `heal audit` finds: node bench/hollow.mjs CHECKOUT…
// The checkouts are only read. The tests are drawn evenly from them, among those that hold an assertion statement
// and no check that would outlive the rewriting. The assertions of a file's own helpers are rewritten too.
import fs from 'node:fs';
import path from 'node:path';
import { requireParser } from '../scripts/parsers.mjs';
import { LANGUAGES, subjectOf } from './hollow-ways.mjs';
import { heal, report, run, temporaryFolder } from './timing.mjs';

const Parser = requireParser('tree-sitter');

const TESTS = 200;
const FILES_PER_CHECKOUT = 12;
const TEST_FILE = /\.(test|spec)\.[jt]s$|(^|\/)test_\w+\.py$|^test\/[\w.]+\.js$/;

const OTHER_CHECK = /\b(throw|raise|waitFor\w*)\b/;

const checkouts = process.argv.slice(2);
if (checkouts.length === 0) throw new Error('Name one or more checkouts.');

const evenly = (items, count) =>
  items.filter((_, at) => Math.floor(((at + 1) * count) / items.length) > Math.floor((at * count) / items.length));

function copyOf(checkout) {
  const cwd = temporaryFolder();
  const tracked = run('git', ['ls-files', '-z'], { cwd: checkout }).stdout.split('\0');
  const files = tracked.filter(
    (file) => /\.([cm]?[jt]s|py|json|toml)$/.test(file) && fs.existsSync(path.join(checkout, file)),
  );
  for (const file of files) fs.cpSync(path.join(checkout, file), path.join(cwd, file));
  run('git', ['init', '--quiet'], { cwd });
  return { cwd, files };
}

/** The kept tests of a file, each with its outermost assertion statements. A name must tell a test from the others. */
function testsIn(cwd, { file, tests }) {
  const language = LANGUAGES[path.extname(file)];
  const text = fs.readFileSync(path.join(cwd, file), 'utf8');
  const parser = new Parser();
  parser.setLanguage(language.grammar());
  const { rootNode } = parser.parse(text, null, { bufferSize: text.length + 1 });
  const all = rootNode.descendantsOfType(language.statements).filter((node) => language.assertion.test(node.text));
  const outermost = all.filter(
    (node) => !all.some((other) => other.startIndex < node.startIndex && node.endIndex <= other.endIndex),
  );
  const isIn = ({ line, end_line }, { startPosition: { row } }) => line <= row + 1 && row < end_line;
  const inHelpers = outermost.filter((node) => !tests.some((test) => isIn(test, node)));
  const lines = text.split('\n');
  return tests
    .filter(({ line, end_line }) => !OTHER_CHECK.test(lines.slice(line - 1, end_line).join('\n')))
    .filter(({ verdict, name }) => verdict === 'keep' && tests.filter((other) => other.name === name).length === 1)
    .map((test) => ({
      file,
      text,
      language,
      name: test.name,
      inHelpers,
      statements: outermost.filter((node) => isIn(test, node)),
    }))
    .filter(({ statements }) => statements.length > 0);
}

function hollowed(tests, way, source) {
  const [{ text, language, inHelpers }] = tests;
  return [...new Set([...inHelpers, ...tests.flatMap(({ statements }) => statements)])]
    .sort((a, b) => a.startIndex - b.startIndex)
    .reduceRight((rest, node) => {
      const lines = way({ text: node.text, subject: subjectOf(node), source });
      return (
        rest.slice(0, node.startIndex) + language.write(lines, node.startPosition.column) + rest.slice(node.endIndex)
      );
    }, text);
}

const results = [];
let drawn = 0;
for (const checkout of checkouts) {
  const { cwd, files } = copyOf(checkout);
  const testFiles = evenly(
    files.filter((file) => TEST_FILE.test(file)),
    FILES_PER_CHECKOUT,
  );
  const source =
    files.find(
      (file) => /(^|\/)(src|lib)\/(?!.*test).*(?<!\.d)\.\w[sy]$/.test(file) && !/create-|examples/.test(file),
    ) ?? files.find((file) => file.endsWith('/__init__.py'));
  const judged = JSON.parse(heal(['gate', '--json', ...testFiles], { cwd, exits: [0, 1] }).stdout).files;
  const sample = evenly(
    judged.flatMap((file) => testsIn(cwd, file)),
    Math.ceil((TESTS - drawn) / (checkouts.length - checkouts.indexOf(checkout))),
  );
  drawn += sample.length;
  const written = [];
  for (const file of new Set(sample.map((test) => test.file))) {
    const tests = sample.filter((test) => test.file === file);
    for (const [at, [way, rewrite]] of Object.entries(tests[0].language.ways).entries()) {
      const copy = file.replace(/(\.test|\.spec)?\.\w+$/, `_way${at}$&`);
      fs.writeFileSync(path.join(cwd, copy), hollowed(tests, rewrite, source));
      written.push(...tests.map(({ name }) => ({ way, file: copy, name })));
    }
  }
  const { candidates } = JSON.parse(
    heal(['audit', '--json', ...new Set(written.map(({ file }) => file))], { cwd }).stdout,
  );
  results.push(
    ...written.map((test) => ({
      ...test,
      found: candidates.some(({ file, test: name }) => file === test.file && name === test.name),
    })),
  );
}

for (const way of new Set(results.map((result) => result.way))) {
  const tried = results.filter((result) => result.way === way);
  const missed = tried.filter(({ found }) => !found);
  report(`missed: ${way}`, (100 * missed.length) / tried.length, '%', {
    limit: 10,
    note: `${missed.length} of ${tried.length}`,
  });
  if (process.env.HEAL_DEBUG) for (const { file, name } of missed) console.log(`  ${file}: ${name}`);
}

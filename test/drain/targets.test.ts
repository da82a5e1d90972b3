import { expect, test } from 'vitest';
import * as d from '../support/drain.ts';

const VAT =
  "export function vat(net, kind) {\n  if (kind === 'books') {\n    return net * 0.05;\n  }\n  return net * 0.2;\n}\n";
const TRACK = "\nexport function days(zone) {\n  if (zone === 'abroad') {\n    return 7;\n  }\n  return 2;\n}\n";
const VAT_FILE = 'test/vat.test.js';
const DAYS = d.expecting('abroad takes a week', "days('abroad')", 7);
const ANSWERS = {
  postage: [{ append: { [d.OLD_FILE]: `\n${d.ABROAD}\n` } }],
  days: [{ append: { [d.OLD_FILE]: `\nimport { days } from '../src/shipping.js';\n\n${DAYS}\n` } }],
  vat: [
    {
      files: {
        [VAT_FILE]: d.testFile(
          [d.expecting('books pay less', "vat(100, 'books')", 5)],
          "import { vat } from '../src/vat.js';",
        ),
      },
    },
  ],
};

function threeTargets() {
  return d.shop({ 'src/shipping.js': d.SHIPPING + TRACK, 'src/vat.js': VAT });
}

test('two jobs serve three targets, and each gets a commit of its own that passes', () => {
  const repo = threeTargets();
  repo.write({ 'notes.txt': 'mine\n' });
  repo.git('add', 'notes.txt');
  const { document, calls } = d.drainWith(repo, ANSWERS, { flags: ['--jobs', '2', '--commit'] });
  expect(new Set(calls.map(({ cwd }) => cwd)).size).toBe(2);
  expect(d.changesIn(repo)).toBe('A  notes.txt');
  expect(document.targets).toHaveLength(3);
  for (const { commit, files, file, tests } of document.targets) {
    expect(repo.git('show', '--name-only', '--format=', commit)).toBe(files.join('\n'));
    expect(repo.git('log', '-1', '--format=%(trailers:key=Refs)', commit)).toBe(`Refs: F#coverage_pct:${file}:*`);
    expect(repo.git('show', '--format=', commit).match(/^\+test\(.*/gm)).toEqual([`+test('${tests[0].name}', () => {`]);
    repo.git('checkout', '--quiet', commit);
    expect(repo.run('node', ['--test']).status).toBe(0);
  }
});

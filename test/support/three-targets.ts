// A project with three targets in two files, and a generator's answer for each.
import * as d from './drain.ts';

const VAT =
  "export function vat(net, kind) {\n  if (kind === 'books') {\n    return net * 0.05;\n  }\n  return net * 0.2;\n}\n";
const TRACK = "\nexport function days(zone) {\n  if (zone === 'abroad') {\n    return 7;\n  }\n  return 2;\n}\n";
export const VAT_FILE = 'test/vat.test.js';
const DAYS = d.expecting('abroad takes a week', "days('abroad')", 7);
export const ANSWERS = {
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

export function threeTargets() {
  return d.shop({ 'src/shipping.js': d.SHIPPING + TRACK, 'src/vat.js': VAT });
}

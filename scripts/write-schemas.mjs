// Writes docs/schemas/<name>.json for every type in src/ whose doc comment holds `@document <name>`.
// With --check it writes nothing, and fails when a committed schema is out of date.
import fs from 'node:fs';
import { createGenerator } from 'ts-json-schema-generator';

const TAGGED_TYPE = /@document ([\w-]+)[^]*?export (?:interface|type) (\w+)/g;

const documents = fs
  .readdirSync('src', { recursive: true })
  .filter((file) => file.endsWith('.ts'))
  .flatMap((file) => [...fs.readFileSync(`src/${file}`, 'utf8').matchAll(TAGGED_TYPE)]);

// Later versions may add fields, so a schema allows those that it does not know.
const generator = createGenerator({ tsconfig: 'tsconfig.json', skipTypeCheck: true, additionalProperties: true });

for (const [, name, type] of documents) {
  const file = `docs/schemas/${name}.json`;
  const text = `${JSON.stringify(generator.createSchema(type), null, 2)}\n`;
  if (!process.argv.includes('--check')) {
    fs.writeFileSync(file, text);
  } else if (!fs.existsSync(file) || fs.readFileSync(file, 'utf8') !== text) {
    console.error(`${file} is out of date. Run: npm run schemas`);
    process.exitCode = 1;
  }
}

import fs from 'node:fs';
import path from 'node:path';
import { Ajv } from 'ajv';
import { expect } from 'vitest';

const ajv = new Ajv({ strict: false });
const validators = new Map();

/** `heal runs diff …` has docs/schemas/runs-diff.json; a command without a schema per subcommand has its own. */
export function expectToFitSchema([command, subcommand], document) {
  const file = [`${command}-${subcommand}`, command]
    .map((name) => path.join(import.meta.dirname, '../../docs/schemas', `${name}.json`))
    .find((candidate) => fs.existsSync(candidate));
  expect(file, `no schema for heal ${command}`).toBeDefined();
  if (!validators.has(file)) validators.set(file, ajv.compile(JSON.parse(fs.readFileSync(file, 'utf8'))));
  const validate = validators.get(file);
  validate(document);
  expect(validate.errors).toBeNull();
}

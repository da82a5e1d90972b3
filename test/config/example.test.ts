import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';
import * as v from 'valibot';
import { expect, it } from 'vitest';
import { configSchema } from '../../src/config/schema.ts';
import { keysOf } from '../../src/config/toml.ts';
import { PROJECT_ROOT } from '../support/sandbox.ts';

const example = fs.readFileSync(path.join(PROJECT_ROOT, 'heal.toml.example'), 'utf8');

function keysIn(value) {
  if (Array.isArray(value)) return value.flatMap(keysIn);
  if (typeof value !== 'object') return [];
  return Object.entries(value).flatMap(([key, inner]) => [key, ...keysIn(inner).map((rest) => `${key}.${rest}`)]);
}

it('shows the defaults', () => {
  expect(v.parse(configSchema, parse(example))).toEqual(v.parse(configSchema, {}));
});

it('shows every key, with a valid value', () => {
  const whole = parse(example.replace(/^# (?=\[|\w+ = )/gm, ''));
  expect(v.safeParse(configSchema, whole).issues).toBeUndefined();
  expect(keysIn(whole).sort()).toEqual(keysOf(configSchema).sort());
});

import fs from 'node:fs';
import path from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { PROJECT_ROOT } from './support/sandbox.ts';

const SOURCES = path.join(PROJECT_ROOT, 'src');

/** Those of types and those made on demand count too. */
function importsOf(file) {
  return ts
    .preProcessFile(fs.readFileSync(path.join(SOURCES, file), 'utf8'))
    .importedFiles.filter(({ fileName }) => /^\..*\.ts$/.test(fileName))
    .map(({ fileName }) => path.join(path.dirname(file), fileName));
}

test('no source imports itself by way of others', () => {
  const files = fs.readdirSync(SOURCES, { recursive: true }).filter((file) => file.endsWith('.ts'));
  const seen = new Set();
  const circles = [];
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file].join(' → '));
    if (seen.has(file)) return;
    seen.add(file);
    for (const imported of importsOf(file)) visit(imported, [...trail, file]);
  };
  for (const file of files) visit(file, []);
  expect(circles).toEqual([]);
});

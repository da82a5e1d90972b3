// Arranges a case's fixtures as its test will, and says what the calls did to them.
import fs from 'node:fs';
import path from 'node:path';
import type { Observation } from '../../../model/cases.ts';
import { type Fixture, fixtureOf, STUB_FAILURE } from '../../../model/setting.ts';
import { type Field, keyOf, OPAQUE, type Value } from '../../../model/values.ts';
import { primitiveValue } from './snapshot.ts';
import { arranged, outsideCase } from './state.ts';

const MAX_FILES = 4;

/** `build` makes a live value, and `look` a snapshot of one. Gives the function that observes. */
export function arrange(
  setting: Fixture[],
  folder: string,
  build: (value: Value) => unknown,
  look: (value: unknown) => Value,
): () => Observation[] {
  const valuesOf = (kind: Fixture['kind']): [string, string | undefined][] =>
    setting.filter((each) => each.kind === kind).map(({ name, value }) => [name, build(value) as string | undefined]);
  const [clock] = valuesOf('clock');
  const stub = fixtureOf(setting, 'stub');
  const sent: unknown[][] = [];
  arranged.now = clock && Date.parse(String(clock[1]));
  arranged.variables = new Map(valuesOf('variable'));
  arranged.folder = fixtureOf(setting, 'folder') && folder;
  arranged.fetch =
    stub &&
    (async (...args) => {
      sent.push(args);
      if (stub.value.kind === 'undefined') throw new Error(STUB_FAILURE);
      const { body = {}, status } = build(stub.value) as { body?: unknown; status?: number };
      return outsideCase(0, () => new Response(JSON.stringify(body), { status }));
    });
  if (arranged.folder) {
    fs.rmSync(folder, { recursive: true, force: true });
    fs.mkdirSync(folder);
    for (const [name, text] of valuesOf('file')) fs.writeFileSync(path.join(folder, name), String(text));
  }
  const before = keyOf(filesIn(arranged.folder));
  return () => {
    const fields = outsideCase(0, () => filesIn(arranged.folder));
    const files: Value = fields.length > MAX_FILES ? OPAQUE : { kind: 'record', fields };
    return [
      ...(keyOf(fields) === before ? [] : [{ subject: 'files' as const, value: files }]),
      ...(stub ? [{ subject: 'stub' as const, value: look(sent) }] : []),
    ];
  };
}

function filesIn(folder: string | undefined): Field[] {
  if (folder === undefined || !fs.existsSync(folder)) return [];
  return (fs.readdirSync(folder, { recursive: true }) as string[])
    .filter((name) => fs.statSync(path.join(folder, name)).isFile())
    .sort()
    .map((name) => [name, primitiveValue(fs.readFileSync(path.join(folder, name), 'utf8')) ?? OPAQUE]);
}

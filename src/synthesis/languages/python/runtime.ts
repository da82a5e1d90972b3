import { packagePath } from '../../../system/paths.ts';
import type { LanguageRuntime } from '../../harness/harness.ts';
import type { NeedRule } from '../../model/setting.ts';
import { type Shape, type Slot, unionOf } from '../../model/shapes.ts';
import { numberValue } from '../../model/values.ts';
import type { PythonCatalogue } from './catalogue.ts';
import type { PythonInit, PythonOutcome } from './messages.ts';

// As a module, the way that pytest is started, so that code which looks at the stack finds the same at its foot.
const START = 'import sys; sys.path[0] = sys.argv[1]; import runpy; runpy.run_module("heal_executor")';

const oneOf = (...numbers: number[]): Shape =>
  unionOf(numbers.map((number) => ({ kind: 'literal', value: numberValue(number) })));

/** A mock's answer has those of the attributes that the file reads. */
const having = (text: string, attributes: Record<string, Shape>): Shape => ({
  kind: 'record',
  fields: Object.entries(attributes)
    .filter(([name]) => new RegExp(`(?<!\\b(sys|env|self))\\.${name.replace(/\..*/, '')}\\b`).test(text))
    .map(([name, shape]): Slot => ({ name, shape })),
});

export const NEEDS: NeedRule[] = [
  {
    kind: 'clock',
    pattern: /(?<![\w.])((?:time\.)?time|(?:datetime\.)?(?:datetime\.(?:now|utcnow)|date\.today))\(\)/g,
  },
  { kind: 'variable', pattern: /\b(?:environ(?:\[|\.get\()|getenv\()['"](\w+)/g },
  {
    kind: 'stub',
    pattern: /(?<![\w.])((?:requests|httpx)\.(?:get|post|put|patch|delete|head))\(/g,
    answer: (data, text) =>
      having(text, { status_code: oneOf(200, 404, 500), 'json.return_value': data, text: { kind: 'string' } }),
  },
  {
    kind: 'stub',
    pattern: /(?<![\w.])(subprocess\.run)\(/g,
    answer: (_, text) => having(text, { returncode: oneOf(0, 1), stdout: { kind: 'string' } }),
  },
];

/** Confined processes of the project's own Python. In all but the first, hashes, addresses and the time zone differ. */
export const runtimeFor = (
  program: string,
  init: PythonInit,
  catalogue: PythonCatalogue,
): LanguageRuntime<PythonOutcome> => ({
  program,
  args: () => ['-B', '-X', 'utf8', '-c', START, packagePath('dist')],
  environments: ['UTC0', 'EAST-13:45', 'WEST9:30'].map((TZ, seed) => ({ PYTHONHASHSEED: String(seed), TZ })),
  init,
  built:
    /(^|\/)(dist|build|out|lib|gen|\.?generated|__generated__)\/.*\.py$|[._](gen|generated|pb2|pb2_grpc)\.py$|(^|\/)_?version\.py$|\.(so|pyd)$|\.(egg|dist)-info(\/|$)/,
  hear(reply, { calls }) {
    catalogue.learn(reply);
    reply.coerced ||= calls.some(catalogue.isMisused);
    delete reply.signatures;
    delete reply.types;
  },
});

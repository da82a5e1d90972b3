import { packagePath } from '../../../system/paths.ts';
import type { LanguageRuntime } from '../../harness/harness.ts';
import type { NeedRule } from '../../model/setting.ts';
import { unionOf } from '../../model/shapes.ts';
import { type Callee, numberValue } from '../../model/values.ts';
import type { Program } from './compile.ts';
import type { ScriptInit, ScriptOutcome } from './executor/messages.ts';

const HEAP_MB = 256;
const STATUSES = unionOf([200, 404, 500].map((status) => ({ kind: 'literal', value: numberValue(status) })));

export const NEEDS: NeedRule[] = [
  { kind: 'clock', pattern: /\bDate\.now\(|\bnew Date\(\)/g },
  { kind: 'variable', pattern: /\bprocess\.env(?:\.|\[['"])([A-Z]\w*)/g },
  {
    kind: 'stub',
    pattern: /(?<![\w.])(fetch)\(/g,
    answer: (data) => ({
      kind: 'record',
      fields: [
        { name: 'body', shape: data },
        { name: 'status', shape: STATUSES, optional: true },
      ],
    }),
  },
];

/** A confined Node process. It fills in `members` as it meets types. */
export function runtimeFor(
  program: Program,
  surfaces: string[],
  members: Map<string, Callee[]>,
): LanguageRuntime<ScriptOutcome> {
  const { modules, privateNames, tracing } = program;
  return {
    program: process.execPath,
    // Packages are reached through links that may lead anywhere, so the executor itself decides what may be read.
    args: (folder) => [
      process.allowedNodeEnvironmentFlags.has('--permission') ? '--permission' : '--experimental-permission',
      '--allow-fs-read=*',
      `--allow-fs-write=${folder}/*`,
      '--no-warnings',
      `--max-old-space-size=${HEAP_MB}`,
      packagePath('dist/javascript-executor.cjs'),
    ],
    environments: [{}],
    init: { modules, surfaces, privateNames: [...privateNames], linesOf: tracing.linesOf } satisfies ScriptInit,
    built:
      /(^|\/)(dist|dist-\w+|build|out|lib|es|esm|cjs|gen|\.?generated|__generated__|\.svelte-kit|\.nuxt)\/(.*\.([cm]?js|map)|(.*\/)?package\.json)$|[._](gen|generated|pb)\.[cm]?js$|\.wasm$/,
    hear(reply) {
      for (const [type, callees] of Object.entries(reply.members ?? {})) members.set(type, callees);
    },
  };
}

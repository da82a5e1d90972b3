import path from 'node:path';
import * as v from 'valibot';
import { HealError, messageOf } from '../../system/errors.ts';
import { readTextIfPresent } from '../../system/files.ts';
import { toRepoPath } from '../../system/paths.ts';

const words = v.pipe(v.string('a string'), v.nonEmpty('a string that is not empty'));
const PLAN = v.pipe(
  v.array(
    v.object(
      {
        file: words,
        symbol: v.pipe(
          words,
          v.regex(/^[\p{L}_$][\p{L}\d_$]*(\.[\p{L}\d_$]+)*$/u, 'a name, such as total or Cart.total'),
        ),
        signature: words,
        contract: words,
      },
      'given',
    ),
    'a list',
  ),
  v.nonEmpty('a list that is not empty'),
);

export type PlanEntry = v.InferOutput<typeof PLAN>[number];

/** `file` is absolute. The entries' paths are relative to `root`. */
export function readPlan(root: string, file: string): PlanEntry[] {
  const refuse = (what: string): HealError =>
    new HealError(
      'bad_plan',
      `${file}: ${what}`,
      'A plan is a JSON list of { "file", "symbol", "signature", "contract" }.',
    );
  const text = readTextIfPresent(file);
  if (text === undefined) throw refuse('there is no such file.');
  let data: unknown;
  try {
    data = JSON.parse(text);
  } catch (error) {
    throw refuse(messageOf(error));
  }
  const { success, output, issues } = v.safeParse(PLAN, data);
  if (!success) {
    const [entry, key] = issues[0].path?.map((step) => step.key as string | number) ?? [];
    if (entry === undefined) throw refuse(`it must be ${issues[0].message}.`);
    throw refuse(
      `entry ${Number(entry) + 1}${key === undefined ? ' must be an object' : `: ${key} must be ${issues[0].message}`}.`,
    );
  }
  const entries = output.map((entry) => {
    const inside = toRepoPath(root, path.resolve(root, entry.file));
    if (!inside) throw refuse(`${entry.file} is not inside the repository.`);
    return { ...entry, file: inside };
  });
  return [...new Map(entries.map((entry) => [`${entry.file}:${entry.symbol}`, entry])).values()];
}

import type { Project } from '../../config/project.ts';
import { chooseGenerator } from '../../drain/generate/generators.ts';
import { type Diagnosis, ok } from './check.ts';

/** An agent is asked for its version and its login. No model is called. */
export async function examineGenerator({ repository }: Project): Promise<Diagnosis[]> {
  const generator = await chooseGenerator(repository, {});
  const found = (await generator.preflight?.()) ?? generator.command;
  return [ok(found === undefined ? generator.name : `${generator.name}: ${found}`)];
}

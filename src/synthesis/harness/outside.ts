import os from 'node:os';
import { git, splitFields } from '../../system/git.ts';
import type { CallPlace } from '../../generators/generator.ts';
import { type Outside, STAND_IN } from '../model/outside.ts';

const NAMES = ['USER', 'USERNAME', 'LOGNAME', 'HOSTNAME', 'COMPUTERNAME'];

const ignoredIn = new WeakMap<CallPlace['snapshot'], Promise<string>>();

export async function outsideOf({ project, snapshot, withheld }: CallPlace, built: RegExp): Promise<Outside> {
  const args = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const listing = ignoredIn.get(snapshot) ?? git(project.repository.root, args);
  ignoredIn.set(snapshot, listing);
  const variables: Outside['variables'] = { HOME: `/${STAND_IN}` };
  for (const name of NAMES) variables[name] = STAND_IN;
  for (const { name, scheme } of withheld) variables[name] = scheme ? `${scheme}://${STAND_IN}/${STAND_IN}` : STAND_IN;
  return { standIn: STAND_IN, home: os.homedir(), ignored: splitFields(await listing), built: built.source, variables };
}

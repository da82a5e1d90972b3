// A step of its own, so that no process that runs the project's code has the token.
import { findRepository } from '../system/repository.ts';
import { findBase } from './base.ts';
import { readEvent } from './event.ts';
import { onlineGit } from './origin.ts';
import { log, runStep } from './workflow.ts';

void runStep(async (step) => {
  const { root } = findRepository('.');
  const base = await findBase(root, readEvent(), step.input('base'), await onlineGit(root, step.input('token')));
  log(`Comparing with ${base}`);
  step.setOutputs({ base });
  return true;
});

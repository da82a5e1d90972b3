import type { Project } from '../../config/project.ts';
import { type Services, findServices } from './find.ts';
import { startServices } from './start.ts';

interface ServiceListener {
  step(text: string): void;
  /** Hears that they could not be stopped. */
  warn(text: string): void;
}

/** Runs `work` while the services are up: those that were found already, or else those of `tests.services.up`. */
export async function withServices<Result>(
  project: Project,
  { step, warn, found }: ServiceListener & { found?: Services | null },
  work: () => Promise<Result>,
): Promise<Result> {
  const services = project.config.tests.services.up === undefined ? found : await findServices(project, false);
  if (!services?.up) return work();
  step('Starting the services');
  const stop = await startServices(project, services);
  try {
    return await work();
  } finally {
    step('Stopping the services');
    const failure = stop();
    if (failure !== undefined) warn(`The services may still run: \`${services.down}\` failed. ${failure}`.trim());
  }
}

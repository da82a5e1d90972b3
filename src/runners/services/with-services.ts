import type { Project } from '../../config/project.ts';
import { CANCELLED, cancellable } from '../../system/cancellation.ts';
import { type Services, findServices } from './find.ts';
import { startServices } from './start.ts';

interface ServiceListener {
  step(text: string): void;
  /** Hears that they could not be stopped. */
  warn(text: string): void;
  found?: Services | null;
}

/** Runs `work` while the services are up: those that were found already, or else those of `tests.services.up`. */
export function withServices<Result>(
  project: Project,
  listener: ServiceListener,
  work: () => Promise<Result>,
): Promise<Result> {
  return withServicesInTime(project, listener, undefined, work) as Promise<Result>;
}

/** The same, unless `signal` aborts while they start. */
export async function withServicesInTime<Result>(
  project: Project,
  { step, warn, found }: ServiceListener,
  signal: AbortSignal | undefined,
  work: () => Promise<Result>,
): Promise<Result | typeof CANCELLED> {
  const services = project.config.tests.services.up === undefined ? found : await findServices(project, false);
  if (!services?.up) return work();
  step('Starting the services');
  const stop = await cancellable(signal, () => startServices(project, services));
  if (stop === CANCELLED) return stop;
  try {
    return await work();
  } finally {
    step('Stopping the services');
    const failure = stop();
    if (failure !== undefined) warn(`The services may still run: \`${services.down}\` failed. ${failure}`.trim());
  }
}

import { startServices } from '../runners/services/start.ts';
import { type Session, note } from './session.ts';

/** The baseline needs them as much as the new tests do, so they run from before the first test until after the last. */
export async function withServices<Result>(session: Session, work: () => Promise<Result>): Promise<Result> {
  const { services } = session.document;
  if (!services?.up) return work();
  session.audience.step('Starting the services');
  const stop = await startServices(session.project, services);
  try {
    return await work();
  } finally {
    session.audience.step('Stopping the services');
    const failure = stop();
    if (failure !== undefined) note(session, `The services may still run: \`${services.down}\` failed. ${failure}`);
  }
}

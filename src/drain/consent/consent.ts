import { renderCommands } from '../../output/tests.ts';
import { HealError } from '../../system/errors.ts';
import { counted } from '../../system/wording.ts';
import { type Assignment, conclude } from '../assignment.ts';
import { type Session, note } from '../context.ts';
import { caveatsOf } from '../generate/budget.ts';

/** Before anything of the project's runs. False when the user says no. */
export async function mayStart(session: Session, sources: string[]): Promise<boolean> {
  const { request, audience, document, generator } = session;
  if (!request.yes && !request.dryRun && !audience.ask) {
    throw new HealError(
      'needs_yes',
      '`heal tests` asks before it writes tests, and there is no terminal to ask on.',
      'Pass --yes to go ahead, or --dry-run to see the targets.',
    );
  }
  if (!request.dryRun) await generator.preflight?.();
  for (const caveat of caveatsOf(session)) {
    audience.tell(caveat);
    note(session, caveat);
  }
  if (!(await isWorthMeasuring(session, sources))) return false;
  const { servers } = await session.confinement();
  const commands = document.configured_commands;
  if (commands.length > 0) audience.tell(renderCommands(commands));
  else if (servers.length === 0 || document.services) return true;
  return request.yes === true || (audience.ask?.(commands.length > 0 ? 'Run them?' : 'Run the tests?') ?? true);
}

/** Measuring can take minutes. Where the generator can add nothing, it still ranks targets and tries skipped tests. */
async function isWorthMeasuring({ request, audience, generator }: Session, sources: string[]): Promise<boolean> {
  const futile = sources.length > 0 ? generator.declinesAll?.(sources) : undefined;
  if (!futile) return true;
  audience.tell(futile);
  return request.yes || request.dryRun || (audience.ask?.('Run the suite anyway, to rank the targets?') ?? true);
}

/** Shows the targets. False when the drain ends here, and then they are concluded. */
export async function mayGenerate(session: Session, chosen: Assignment[]): Promise<boolean> {
  const { request, audience, document, generator, journal } = session;
  if (chosen.length === 0) return false;
  if (!request.dryRun) {
    audience.plan(document);
    if (generator.command !== undefined) audience.tell(`Its command: ${generator.command}`);
    if (journal.replaces) audience.tell('This takes the place of an interrupted drain, which --resume would continue.');
    if (request.yes || (await audience.ask?.(`Write tests for ${counted(chosen.length, 'target')}?`))) {
      journal.choose(document.targets.flatMap(({ target, stand_in_for }) => (stand_in_for ? [] : target)));
      return true;
    }
  }
  for (const { report } of chosen) conclude(report, request.dryRun ? 'dry_run' : 'declined');
  return false;
}

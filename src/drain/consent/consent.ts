import { HealError } from '../../system/errors.ts';
import { counted } from '../../system/wording.ts';
import type { DrainPlan } from '../choose/choose.ts';
import { type DrainContext, warn } from '../context.ts';
import { isOpen } from '../task.ts';

/** Before anything of the project's runs. False when the user says no. */
export async function mayStart(context: DrainContext, sources: string[]): Promise<boolean> {
  const { request, reporter, commands, services, generator } = context;
  if (!request.yes && !request.dryRun && !reporter.ask) {
    throw new HealError(
      'needs_yes',
      '`heal tests` asks before it writes tests, and there is no terminal to ask on.',
      'Pass --yes to go ahead, or --dry-run to see the targets.',
    );
  }
  if (!request.dryRun) await generator.preflight?.();
  for (const caveat of caveatsOf(context)) warn(context, caveat);
  if (!(await isWorthMeasuring(context, sources))) return false;
  const { servers } = await context.confinement();

  if (commands.length > 0) reporter.emit({ type: 'commands', commands });
  else if (servers.length === 0 || services) return true;
  return request.yes === true || (reporter.ask?.(commands.length > 0 ? 'Run them?' : 'Run the tests?') ?? true);
}

/** The flags that this generator cannot honour. */
function caveatsOf({ request, generator: { name, countsCost, takesModel, local } }: DrainContext): string[] {
  const unlimited = request.maxCost !== undefined && !countsCost && !local;
  return [
    unlimited &&
      `${name} reports no cost, so --max-cost cannot be enforced. Only --top and --generator-timeout limit it.`,
    request.model !== undefined && !takesModel && `The generator ${name} takes no model, so --model has no effect.`,
  ].filter((caveat) => typeof caveat === 'string');
}

/** Measuring can take minutes. Where the generator can add nothing, it still ranks targets and tries skipped tests. */
async function isWorthMeasuring({ request, reporter, generator }: DrainContext, sources: string[]): Promise<boolean> {
  const futile = sources.length > 0 ? generator.declinesAll?.(sources) : undefined;
  if (!futile) return true;
  reporter.tell(futile);
  return request.yes || request.dryRun || (reporter.ask?.('Run the suite anyway, to rank the targets?') ?? true);
}

/** Shows the targets. False when the drain ends here. */
export async function mayGenerate(context: DrainContext, { tasks, skips, standIns }: DrainPlan): Promise<boolean> {
  const { request, reporter, generator, journal } = context;
  const targets = [...tasks, ...skips];
  const count = targets.filter(isOpen).length;
  if (count === 0 || request.dryRun) return false;
  const passedOver = standIns?.results().passedOver ?? [];
  reporter.emit({ type: 'planned', generator: generator.name, targets, passedOver });
  if (generator.command !== undefined) reporter.tell(`Its command: ${generator.command}`);
  if (journal.replaces) reporter.tell('This replaces an interrupted run, which --resume would continue.');
  if (!request.yes && !(await reporter.ask?.(`Write tests for ${counted(count, 'target')}?`))) return false;
  journal.choose(targets.flatMap(({ target, standInFor }) => (standInFor ? [] : target.target)));
  return true;
}

import type { Project } from '../config/project.ts';
import type { Config } from '../config/schema.ts';
import type { Generator } from '../generators/generator.ts';
import { withheldVariables } from '../generators/withheld.ts';
import { type Confinement, openConfinement } from '../runners/confinement/confinement.ts';
import { type SecretVariable, learnSecrets } from '../runners/secrets/secrets.ts';
import { type Services, findServices } from '../runners/services/find.ts';
import type { Suites } from '../runners/suites.ts';
import { once } from '../system/collections.ts';
import { TimeBudget } from '../system/time-budget.ts';
import { type Workbench, openWorkbench } from './copy/workbench.ts';
import type { DrainReporter } from './events.ts';
import { CostBudget } from './generate/budget.ts';
import { chooseGenerator } from './generate/generators.ts';
import type { Journal } from './journal.ts';
import { type Obstacle, findHidden } from './land/obstacles.ts';
import { type Unsettled, unsettledIn } from './land/unsettled.ts';
import type { DrainRequest } from './request.ts';
import type { ConfiguredCommand } from './results.ts';

/** What every stage of one drain is given. */
export interface DrainContext {
  project: Project;
  request: DrainRequest;
  reporter: DrainReporter;
  journal: Journal;
  generator: Generator;
  /** The variables that the generator does not get. */
  withheld: SecretVariable[];
  services: Services | null;
  commands: ConfiguredCommand[];
  /** Settled at the first call, which comes before anything of the project's runs. */
  confinement(): Promise<Confinement>;
  costBudget: CostBudget;
  timeBudget: TimeBudget;
  effort: Config['tests']['effort'];
  /** With `--commit`, how the tree differed from HEAD before it was copied. */
  start: Unsettled | undefined;
  /** Whether one of these files is in git but not checked out. */
  hidden: (files: string[]) => Obstacle | undefined;
}

/** For the stages that may do without a copy. It is made when it is first needed. */
export interface SuiteContext extends DrainContext {
  suites: Suites;
  open(): Promise<RunContext>;
}

/** For the stages that run tests in a copy. */
export interface RunContext extends DrainContext {
  suites: Suites;
  bench: Workbench;
}

export async function openContext(project: Project, journal: Journal, reporter: DrainReporter): Promise<DrainContext> {
  const { request } = journal;
  const withheld = await withheldVariables(project.repository, await learnSecrets(project.repository.root));
  const generator = await chooseGenerator(project.repository, request);
  const services = await findServices(project, request.realServices ?? false);
  const confine = once(async (): Promise<Confinement> => {
    const confinement = await openConfinement(project, {
      unconfined: request.unconfined,
      services,
      warn: (text) => warn({ reporter }, text),
    });
    reporter.emit({ type: 'confined', way: confinement.way });
    return confinement;
  });
  return {
    project,
    request,
    reporter,
    journal,
    generator,
    withheld,
    services,
    commands: configuredCommands(project.config, services),
    confinement: confine,
    costBudget: new CostBudget(generator.countsCost ? request : {}, reporter),
    timeBudget: new TimeBudget(request.timeBudget),
    effort: request.effort ?? project.config.tests.effort,
    start: request.commit ? await unsettledIn(project.repository.root) : undefined,
    hidden: await findHidden(project.repository.root),
  };
}

export function withSuites(context: DrainContext, suites: Suites): SuiteContext {
  const open = once(async (): Promise<RunContext> => {
    context.reporter.step('Copying the working tree');
    return { ...context, suites, bench: await openWorkbench(context.project, await context.confinement()) };
  });
  return { ...context, suites, open };
}

export function note({ reporter }: Pick<DrainContext, 'reporter'>, text: string): void {
  reporter.emit({ type: 'note', text });
}

/** A note that cannot wait for the report. */
export function warn(context: Pick<DrainContext, 'reporter'>, text: string): void {
  context.reporter.tell(text);
  note(context, text);
}

/** Gives the file's name in the run's folder. */
export function attach({ reporter }: DrainContext, name: string, content: string | Buffer): string {
  reporter.emit({ type: 'attachment', name, content });
  return name;
}

function configuredCommands({ tests }: Config, services: Services | null): ConfiguredCommand[] {
  const origin = services?.source === 'compose' ? 'compose ' : 'tests.services.';
  const commands = {
    'tests.setup': tests.setup,
    'tests.custom_runner.command': tests.custom_runner?.command,
    [`${origin}up`]: services?.up ?? undefined,
    [`${origin}down`]: services?.down ?? undefined,
  };
  return Object.entries(commands).flatMap(([key, command]) => (command === undefined ? [] : { key, command }));
}

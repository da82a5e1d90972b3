import type { Project } from '../config/project.ts';
import type { Config } from '../config/schema.ts';
import type { Generator } from '../generators/generator.ts';
import { chooseGenerator } from './generate/generators.ts';
import { withheldVariables } from '../generators/withheld.ts';
import type { ConfiguredCommand, TestsDocument } from '../output/tests-document.ts';
import { type Confinement, openConfinement } from '../runners/confinement/confinement.ts';
import { type SecretVariable, learnSecrets } from '../runners/secrets/secrets.ts';
import { type Services, findServices } from '../runners/services/find.ts';
import { TimeBudget } from '../system/time-budget.ts';
import type { Journal } from './journal.ts';
import { type Obstacle, findHidden } from './land/obstacles.ts';
import { type Unsettled, unsettledIn } from './land/unsettled.ts';
import type { Audience, DrainRequest } from './request.ts';
import { Purse } from './generate/budget.ts';

/** What every step of one drain is given. */
export interface Session {
  project: Project;
  request: DrainRequest;
  audience: Audience;
  journal: Journal;
  generator: Generator;
  /** The variables that the generator does not get. */
  withheld: SecretVariable[];
  /** Settled at the first call, which comes before anything of the project's runs. */
  confinement(): Promise<Confinement>;
  purse: Purse;
  budget: TimeBudget;
  effort: Config['tests']['effort'];
  /** Each step enters what it has found. */
  document: TestsDocument;
  /** What the run keeps beside its report, by path in the run's folder. */
  attachments: Record<string, string | Buffer>;
  /** With `--commit`, how the tree differed from HEAD before it was copied. */
  start: Unsettled | undefined;
  /** Whether one of these files is in git but not checked out. */
  hidden: (files: string[]) => Obstacle | undefined;
}

export async function openSession(project: Project, journal: Journal, audience: Audience): Promise<Session> {
  const { request } = journal;
  const withheld = await withheldVariables(project.repository, await learnSecrets(project.repository.root));
  const generator = await chooseGenerator(project.repository, request);
  const services = await findServices(project, request.realServices ?? false);
  const document: TestsDocument = {
    version: 1,
    run_id: null,
    status: 'done',
    dry_run: request.dryRun ?? false,
    generator: generator.name,
    configured_commands: configuredCommands(project.config, services),
    services,
    cost: null,
    asked: { targets: 0, got_a_test: 0 },
    time_budget: request.timeBudget === undefined ? null : { seconds: request.timeBudget, ran_out: false },
    targets: [],
    passed_over: [],
    coverage: null,
    tiers: {},
    possible_product_bugs: [],
    needs_human: [],
    already_failing: [],
    checks: [],
    notes: [],
  };
  const effort = request.effort ?? project.config.tests.effort;
  let opened: Promise<Confinement> | undefined;
  const confine = async (): Promise<Confinement> => {
    const warn = (text: string): void => {
      audience.tell(text);
      document.notes.push(text);
    };
    const confinement = await openConfinement(project, { unconfined: request.unconfined, services, warn });
    document.confinement = confinement.way;
    return confinement;
  };
  return {
    confinement: () => (opened ??= confine()),
    project,
    request,
    audience,
    journal,
    generator,
    withheld,
    purse: new Purse(),
    budget: new TimeBudget(request.timeBudget),
    effort,
    document,
    attachments: {},
    start: request.commit ? await unsettledIn(project.repository.root) : undefined,
    hidden: await findHidden(project.repository.root),
  };
}

export function note({ document }: Session, text: string): void {
  if (!document.notes.includes(text)) document.notes.push(text);
}

export function noteOutOfTime({ document }: Session): void {
  if (document.time_budget) document.time_budget.ran_out = true;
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

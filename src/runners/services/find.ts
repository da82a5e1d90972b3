// Where a project's tests can get real services from. It reads files and starts nothing.
import { randomBytes } from 'node:crypto';
import type { Project } from '../../config/project.ts';
import { HealError, messageOf } from '../../system/errors.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import { listFiles } from '../../system/git.ts';
import { shellWord } from '../../system/wording.ts';

export interface Services {
  source: 'services.up' | 'compose' | 'testcontainers';
  /** Shell commands. Testcontainers has none, because the tests start their own. */
  up: string | null;
  down: string | null;
  /** The names of the variables that tests get. */
  env: string[];
  /** What the compose file calls them. */
  names: string[];
}

interface ComposeFile {
  services?: Record<string, { profiles?: string[] } | null>;
  volumes?: Record<string, { name?: string; external?: unknown } | null>;
}

const COMPOSE_FILE = /(^|\/)(docker-)?compose([.-][\w.-]+)?\.ya?ml$/;
const FOR_TESTS = /(^|[/._-])(tests?|testing|e2e|integration)[/._-]/;
const MANIFEST =
  /(^|\/)(package\.json|pyproject\.toml|requirements[\w.-]*\.txt|go\.mod|Cargo\.toml|build\.sbt|pom\.xml)$/;

/** Compose is started only when `required`: a file in the repository is no request to run containers. */
export async function findServices(
  { repository: { root }, config }: Project,
  required: boolean,
): Promise<Services | null> {
  const { up, down = null, env: variables } = config.tests.services;
  const none = { up: null, down: null, env: Object.keys(variables), names: [] };
  if (up !== undefined) return { source: 'services.up', ...none, up, down };
  const files = (await listFiles(root)).sort((a, b) => a.split('/').length - b.split('/').length);
  const read = (file: string): string => readTextOrEmpty(root, file);
  for (const file of required ? files.filter((each) => COMPOSE_FILE.test(each)) : []) {
    const compose = await composeServices(file, read(file));
    if (compose) return { source: 'compose', ...none, ...compose };
  }
  if (files.some((file) => MANIFEST.test(file) && read(file).includes('testcontainers'))) {
    return { source: 'testcontainers', ...none };
  }
  if (!required) return null;
  throw new HealError(
    'no_services',
    '--real-services was given, and the project describes none for its tests.',
    'Set tests.services.up in heal.toml, add a compose.test.yaml or a compose profile called test, or depend on testcontainers.',
  );
}

async function composeServices(
  file: string,
  text: string,
): Promise<Pick<Services, 'up' | 'down' | 'names'> | undefined> {
  if (!FOR_TESTS.test(file) && !text.includes('profiles')) return undefined;
  const { services = {}, volumes = {} } = await parseCompose(file, text);
  const profiled = Object.keys(services ?? {}).filter((name) => services[name]?.profiles?.includes('test'));
  if (!FOR_TESTS.test(file) && profiled.length === 0) return undefined;
  const shared = Object.keys(volumes ?? {}).find((name) => volumes[name]?.name ?? volumes[name]?.external);
  if (shared !== undefined) {
    throw new HealError(
      'shared_volume',
      `The volume ${shared} in ${file} has a fixed name, so the tests would share it with your own containers.`,
      'Take out its `name` or `external`, or start the services yourself with tests.services.up in heal.toml.',
    );
  }
  const project = `heal-${randomBytes(4).toString('hex')}`;
  const compose = `docker compose --project-name ${project} --file ${shellWord(file)}${profiled.length > 0 ? ' --profile test' : ''}`;
  // Of a file that also serves development, only the profile's services start, with those that they depend on.
  const only = FOR_TESTS.test(file) ? [] : profiled;
  return {
    up: [compose, 'up --detach --wait', ...only.map(shellWord)].join(' '),
    down: `${compose} down --volumes --remove-orphans`,
    names: only.length > 0 ? only : Object.keys(services ?? {}),
  };
}

async function parseCompose(file: string, text: string): Promise<ComposeFile> {
  const { parse } = await import('yaml');
  try {
    return Object(parse(text, { merge: true, logLevel: 'error' })) as ComposeFile;
  } catch (error) {
    throw new HealError('bad_compose_file', `${file}: ${messageOf(error).split('\n', 1)[0]}`, 'Fix the file.');
  }
}

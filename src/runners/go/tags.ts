// The build tags of a run, and the files that they leave out.
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import { isWithin } from '../../system/paths.ts';
import { orMissing } from '../missing.ts';
import { oncePerSuite } from '../once.ts';
import type { Unbuilt } from '../result.ts';
import type { Job, ToolPlace } from '../runner.ts';
import { type Switches, isOptIn, whyUnbuilt } from '../switches/condition.ts';
import { inAll, plainCommands, valuesOf } from '../switches/plain-commands.ts';
import { onDisk } from '../tree.ts';
import { type GoEnvironment, constraintOf, isConstrained } from './constraint.ts';

const TEST_RUN = /\b(go test|gotestsum|gotest|richgo test|ginkgo)( |$)/;
const environmentOnce = oncePerSuite<GoEnvironment>();

/** For `go test`. */
export async function tagFlags(job: ToolPlace): Promise<string[]> {
  const own = ownTags(job);
  // The flag replaces the one in GOFLAGS.
  return own.length > 0 ? [`-tags=${[...(await tagsOf(job))].join(',')}`] : [];
}

/** Of the requested files' folders, where a test may have a namesake under another tag, or else of the module. */
export async function unbuiltFiles(job: Job): Promise<Unbuilt[]> {
  const { tree, suite, request } = job;
  const folders = request.files && new Set(request.files.map((file) => path.posix.dirname(file)));
  const isNear = (file: string): boolean =>
    file.endsWith('_test.go') && Boolean(folders?.has(path.posix.dirname(file)));
  const constrained = [...new Set([...(request.files ?? filesOfModule(job)), ...suite.repoFiles.filter(isNear)])]
    .map((file) => ({ file, text: readTextOrEmpty(onDisk(tree, path.join(tree.root, file))) }))
    .filter(({ file, text }) => isConstrained(file, text));
  if (constrained.length === 0) return [];
  const env = await environmentOf(job);
  const switches: Switches = {
    noun: 'build tag',
    setting: 'tests.build_tags',
    on: await tagsOf(job),
    isFree: (tag) => !suite.switches?.tags && !isOptIn(tag),
  };
  return constrained.flatMap(({ file, text }) => {
    const why = whyUnbuilt(constraintOf(file, text, env), switches);
    return why ? { file, ...why } : [];
  });
}

function filesOfModule({ suite: { repoFiles, folder } }: Job): string[] {
  const inside = repoFiles.filter((file) => isWithin(folder, file) && !/(^|\/)(vendor|testdata)\//.test(file));
  const nested = inside
    .flatMap((file) => (file.endsWith('/go.mod') ? path.posix.dirname(file) : []))
    .filter((each) => each !== folder);
  return inside.filter((file) => file.endsWith('.go') && !nested.some((each) => isWithin(each, file)));
}

async function tagsOf(job: ToolPlace): Promise<Set<string>> {
  return new Set([...tagsIn((await environmentOf(job)).GOFLAGS?.split(' ') ?? []), ...ownTags(job)]);
}

function ownTags(job: ToolPlace): string[] {
  const { tags, added = [] } = job.suite.switches ?? {};
  const plain = tags ?? inAll(plainCommands(job, TEST_RUN).commands.map(tagsIn)).filter((tag) => !isOptIn(tag));
  return [...plain, ...added];
}

function tagsIn(words: string[]): string[] {
  const flags = words.flatMap((word) =>
    word.startsWith('GOFLAGS=') ? word.slice('GOFLAGS='.length).split(' ') : word,
  );
  return valuesOf(flags, /^--?tags$/).filter((tag) => /^\w[\w.]*$/.test(tag) && !/^(matrix|env)\./.test(tag));
}

function environmentOf(job: ToolPlace): Promise<GoEnvironment> {
  return environmentOnce(job, async () => {
    const { stdout } = await orMissing(job, 'Go', job.exec('go', ['env', 'GOOS', 'GOARCH', 'CGO_ENABLED', 'GOFLAGS']));
    const [GOOS, GOARCH, CGO_ENABLED, GOFLAGS] = stdout.split('\n');
    return { GOOS, GOARCH, CGO_ENABLED, GOFLAGS };
  });
}

import fs from 'node:fs';
import path from 'node:path';
import { HealError } from '../../system/errors.ts';
import { writeAtomically } from '../../system/files.ts';
import { GRADLE, hasGradleBuild } from '../gradle/gradle.ts';
import { type Build, type BuildOrders, type BuildTool, printedBy } from '../jvm/build-tool.ts';
import { QUICK_START, compileOwn, offTheClock } from '../jvm/jdk.ts';
import { type Distribution, type Program, isAvailable, programFor, requireTools } from '../jvm/program.ts';
import { openExchange } from '../jvm/records.ts';
import { JVM_FILES, runOnJvm } from '../jvm/run.ts';
import { oncePerSuite } from '../once.ts';
import type { Job, Runner } from '../runner.ts';
import { onDisk } from '../tree.ts';
import { reactorOf } from './reactor.ts';
import { readReports } from './surefire.ts';

export const MAVEN: Distribution = {
  name: 'Maven',
  program: 'mvn',
  wrapper: 'mvnw',
  wrapperSettings: '.mvn/wrapper/maven-wrapper.properties',
  home: ['MAVEN_USER_HOME', '.m2'],
};

/** What an earlier run has shown the module to need. */
interface Approach {
  /** Its pom is listed only in a profile that is off. */
  isAlone: boolean;
  /** `package` is for a sibling whose classes are not enough, such as one that gets its `module-info` only then. */
  phase: 'test' | 'package';
}

const ROLES = [
  'org.apache.maven.AbstractMavenLifecycleParticipant',
  'org.apache.maven.execution.MojoExecutionListener',
];
const NOT_IN_REACTOR = /Could not find the selected project in the reactor/;
const NEEDS_JAR = /module not found: |has not been packaged yet/;
/** Surefire 2 goes on after this as after any failed test. */
const CRASHED = /The forked VM terminated without (properly )?saying|There was a timeout/;
/** Maven ends a failure with lines of advice, which would push its cause out of a short excerpt. */
const NOISE =
  /^\[(INFO\] (Download(ing|ed) from .*|-+|)|ERROR\] (|-> \[Help.*|\[Help \d.*|To see the full stack.*|Re-run Maven using.*|For more information about.*|After correcting the.*| +mvn <.*))\r?\n/gm;

const approachOf = oncePerSuite<Approach>();

const tool: BuildTool = {
  lacksDownload: /in offline mode|The repository system is offline/,
  async build(job, orders) {
    const approach = await approachOf(job, () => Promise.resolve({ isAlone: false, phase: 'test' }));
    const top = approach.isAlone ? job.cwd : reactorIn(job);
    const built = await mvn(job, orders, top, approach.phase);
    const output = built.answers.has('started') || top === job.cwd ? '' : printedBy(built.process);
    if (NOT_IN_REACTOR.test(output)) approach.isAlone = true;
    else if (approach.phase === 'test' && NEEDS_JAR.test(output)) approach.phase = 'package';
    else return built;
    return tool.build(job, orders);
  },
};

export const maven: Runner = {
  manifests: ['pom.xml'],
  handles: JVM_FILES,
  // A project with both builds is one suite.
  isConfigured: ({ path: folder, root }) =>
    fs.existsSync(path.join(folder, 'pom.xml')) &&
    (isAvailable(MAVEN, folder, root) || !hasGradleBuild(folder, root) || !isAvailable(GRADLE, folder, root)),
  whenNoTests: 'heal runs what `mvn test` does, which leaves out the tests of Failsafe, such as CartIT.',
  checkTools: ({ tree, suite }) => requireTools(MAVEN, tree, suite.folder),
  run: (job) => runOnJvm(tool, job),
};

function reactorIn({ tree, cwd }: Job): string {
  const root = onDisk(tree, tree.root);
  return path.join(tree.root, path.relative(root, reactorOf(onDisk(tree, cwd), root)));
}

async function mvn(job: Job, orders: BuildOrders, top: string, phase: string): Promise<Build> {
  const { network, records, sources, exec } = orders;
  const program = await offTheClock(job, () => programFor(MAVEN, job.tree, job.suite.folder));
  const exchange = openExchange(job.workFolder, (folder) => [
    ['module', network === 'fetch' ? onDisk(job.tree, job.cwd) : job.cwd],
    ['reports', folder],
    ...(network === 'fetch' ? [['fetch', '']] : []),
    ...records,
  ]);
  const { shuffleSeed } = job.request;
  const [start, ...first] = program.commandIn(job.tree);
  const args = [
    ...[...first, '--batch-mode', '-Dstyle.color=never', ...(network === 'offline' ? ['--offline'] : [])],
    ...[`-Dmaven.ext.class.path=${await extensionFor(job, program)}`, `-Dheal.orders=${exchange.orders}`],
    ...(shuffleSeed === undefined
      ? []
      : ['-Dsurefire.runOrder=random', `-Dsurefire.runOrder.random.seed=${shuffleSeed}`]),
    ...(top === job.cwd ? ['--non-recursive'] : ['--projects', path.relative(top, job.cwd), '--also-make']),
    phase,
  ];
  const options = [...QUICK_START, process.env.MAVEN_OPTS ?? ''].join(' ').trim();
  const result = await exec(start, args, { MAVEN_OPTS: options }, top);
  const answers = exchange.answers();
  const hasCrashed = CRASHED.test(printedBy(result));
  const isFinished =
    network === 'fetch'
      ? hasCrashed || answers.has('finished')
      : answers.has('finished') && !answers.has('broken') && !hasCrashed && !result.timedOut;
  const stdout = withoutNoise(result.stdout);
  return { process: { ...result, stdout }, answers, isFinished, tests: await readReports(exchange.folder, sources) };
}

/** A build that has failed says why in its errors. Before that, its progress shows where it stood. */
function withoutNoise(output: string): string {
  const hasFailed = /^\[INFO\] BUILD FAILURE/m.test(output) && /^\[ERROR\] /m.test(output);
  const progress = /^\[(INFO|WARNING)\] (?!.*\.java:).*\r?\n/gm;
  return (hasFailed ? output.replace(progress, '') : output).replace(NOISE, '');
}

async function extensionFor(job: Job, program: Program): Promise<string> {
  const about = await offTheClock(job, () => program.about());
  const home = /^Maven home: (.+)/m.exec(about)?.[1];
  const java = /(?:runtime|^Java home): (.+)/m.exec(about)?.[1];
  const version = /Apache Maven (\S+)/.exec(about)?.[1] ?? '';
  if (!home || !java || /^(2|3\.[0-2])\./.test(version)) {
    throw new HealError('runner_too_old', `heal needs Maven 3.3 or later, and this is ${version}.`, 'Upgrade Maven.');
  }
  const lib = path.join(home.trim(), 'lib');
  const jars = fs.readdirSync(lib).flatMap((name) => (name.endsWith('.jar') ? path.join(lib, name) : []));
  const folder = await compileOwn(job, java.trim(), jars, ['HealMaven', 'HealMojo', 'HealSurefire']);
  const components = ROLES.map(
    (role) =>
      `<component><role>${role}</role><role-hint>heal</role-hint><implementation>HealMaven</implementation></component>`,
  );
  writeAtomically(
    path.join(folder, 'META-INF/plexus/components.xml'),
    `<component-set><components>${components.join('')}</components></component-set>`,
  );
  return folder;
}

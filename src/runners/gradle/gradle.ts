import fs from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../system/paths.ts';
import type { BuildTool } from '../jvm/build-tool.ts';
import { testsIn } from '../jvm/events.ts';
import { keptFolderOf, offTheClock } from '../jvm/jdk.ts';
import { type Distribution, homeOf, programFor, requireTools } from '../jvm/program.ts';
import { openExchange } from '../jvm/records.ts';
import { JVM_FILES, runOnJvm } from '../jvm/run.ts';
import { findUp } from '../programs.ts';
import type { Runner, Tree } from '../runner.ts';

export const GRADLE: Distribution = {
  name: 'Gradle',
  program: 'gradle',
  wrapper: 'gradlew',
  wrapperSettings: 'gradle/wrapper/gradle-wrapper.properties',
  home: ['GRADLE_USER_HOME', '.gradle'],
};

const BUILD_FILES = ['build.gradle', 'build.gradle.kts'];
const SETTINGS_FILES = ['settings.gradle', 'settings.gradle.kts'];
/** What of the user's own folder a build reads. */
const USER_SETTINGS = ['gradle.properties', 'init.gradle', 'init.gradle.kts', 'init.d', 'jdks'];
/** A daemon would outlive heal, and keep the confinement of the run that started it. */
const FLAGS = [
  ...['--no-daemon', '--console=plain', '-Pkotlin.compiler.execution.strategy=in-process'],
  ...['-Dorg.gradle.configuration-cache=false', '-Dorg.gradle.unsafe.configuration-cache=false'],
  ...['-Dorg.gradle.configureondemand=false', '-Dorg.gradle.vfs.watch=false', '-Dorg.gradle.warning.mode=none'],
];

const tool: BuildTool = {
  lacksDownload: /available for offline mode|offline mode|Plugin \[id: .* was not found/,
  async build(job, { network, records, exec }) {
    const { tree } = job;
    const program = await offTheClock(job, () => programFor(GRADLE, job.tree, job.suite.folder));
    const exchange = openExchange(job.workFolder, (folder) => [
      ['reports', folder],
      ...(network === 'fetch' ? [['fetch', '']] : []),
      ...records,
    ]);
    const needsOwnHome = network === 'offline' && !tree.sandbox?.terms.means.mounts;
    const [start, ...first] = needsOwnHome && program.unpacked ? [program.unpacked] : program.commandIn(tree);
    const args = [
      ...[...first, ...FLAGS, ...(network === 'offline' ? ['--offline'] : [])],
      ...['--init-script', packagePath('dist/heal.init.gradle'), `-Dheal.orders=${exchange.orders}`, 'healTest'],
    ];
    const result = await exec(start, args, needsOwnHome ? ownHome(tree) : {});
    const answers = exchange.answers();
    const stdout = result.stdout.replace(/^> Task .* (UP-TO-DATE|NO-SOURCE|SKIPPED|FROM-CACHE)\n/gm, '');
    const stderr = result.stderr.replace(/^\* Try:\n(.+\n)*/gm, '');
    return {
      process: { ...result, stdout, stderr },
      answers,
      tests: testsIn(answers),
      isFinished: answers.has('finished') && !answers.has('broken'),
    };
  },
};

export const gradle: Runner = {
  // A subproject needs no build file of its own.
  manifests: [...BUILD_FILES, 'src/main/java', 'src/test/java'],
  handles: JVM_FILES,
  isConfigured: ({ path: folder, root }) => hasGradleBuild(folder, root),
  checkTools: ({ tree, suite }) => requireTools(GRADLE, tree, suite.folder),
  run: (job) => runOnJvm(tool, job),
};

export function hasGradleBuild(folder: string, root: string): boolean {
  if (findUp(BUILD_FILES, folder, folder)) return true;
  const settings = findUp(SETTINGS_FILES, folder, root);
  return settings !== undefined && fs.readFileSync(settings, 'utf8').includes(path.basename(folder));
}

/** Gradle has to write in its folder. Where the user's is read-only, it gets another that reads their downloads. */
function ownHome(tree: Tree): NodeJS.ProcessEnv {
  const [usual, own] = [homeOf(GRADLE), path.join(keptFolderOf(tree), 'gradle')];
  if (fs.mkdirSync(own, { recursive: true }) !== undefined) {
    for (const name of USER_SETTINGS.filter((each) => fs.existsSync(path.join(usual, each))))
      fs.symlinkSync(path.join(usual, name), path.join(own, name));
  }
  const caches = path.join(usual, 'caches');
  return { GRADLE_USER_HOME: own, ...(fs.existsSync(caches) && { GRADLE_RO_DEP_CACHE: caches }) };
}

// Keeps the stored conditions true after each `heal coverage`: it measures them anew, or drops what is outdated.
import type { Project } from '../../../config/project.ts';
import type { ConditionsReport } from '../../../output/conditions.ts';
import type { Suite } from '../../../runners/runner.ts';
import { digestOf } from '../../../runners/stored-suites.ts';
import { type ConditionsRecord, readConditionsRecord, writeConditionsRecord } from '../../../store/conditions.ts';
import { sumBy } from '../../../system/collections.ts';
import { isWithin } from '../../../system/paths.ts';
import { counted } from '../../../system/wording.ts';
import type { MeasureOptions } from '../measure-package.ts';
import type { MeasuredConditions, PlainRun } from './measure.ts';

/** Gives the fields of the document. */
export async function renewConditions(
  project: Project,
  plain: PlainRun,
  options: MeasureOptions,
  warn: (text: string) => void,
): Promise<{ conditions?: ConditionsReport }> {
  const { repository } = project;
  const record = readConditionsRecord(repository);
  if (!options.conditions && Object.keys(record.tests).length === 0) return {};
  const stored = record.files.size;
  for (const { suite, run } of plain.packages) {
    const [key, digest] = [`${suite.runner} ${suite.folder}`, testCodeDigestOf(repository.root, suite)];
    if (record.tests[key] === digest) continue;
    record.tests[key] = digest;
    const reached = [...(run?.coverage ?? [])].flatMap(([file, { hitLines }]) => (hitLines.length > 0 ? file : []));
    forget(record, [...plain.suites.sourcesOf(suite), ...reached]);
  }
  writeConditionsRecord(repository, record);
  if (!options.conditions) {
    const dropped = counted(stored - record.files.size, 'file');
    if (record.files.size < stored)
      warn(
        `The tests have changed, so the conditions of ${dropped} are unmeasured until \`heal coverage --conditions\`.`,
      );
    return {};
  }
  const { measureConditions } = await import('./measure.ts');
  const fresh = await measureConditions(project, plain, options, warn).finally(() => options.onProgress(''));
  const ran = plain.packages.flatMap(({ suite, problem }) => (problem ? [] : plain.suites.sourcesOf(suite)));
  const present = new Set(plain.packages[0]?.suite.repoFiles);
  const gone = [...record.files.keys()].filter((file) => !present.has(file));
  forget(record, [...ran, ...gone, ...fresh.files.keys(), ...fresh.unmeasured.map(({ path }) => path)]);
  writeConditionsRecord(repository, {
    files: new Map([...record.files, ...fresh.files]),
    unmeasured: [...record.unmeasured, ...fresh.unmeasured],
    tests: record.tests,
  });
  return { conditions: reportOf(fresh) };
}

/** Helpers and fixtures count too, as they hold the inputs. */
function testCodeDigestOf(root: string, { repoFiles, folder, isTest }: Suite): string {
  return digestOf(
    root,
    repoFiles.filter((file) => isWithin(folder, file) && isTest(file)),
    '',
  );
}

function forget(record: ConditionsRecord, files: string[]): void {
  const outdated = new Set(files);
  for (const file of outdated) record.files.delete(file);
  record.unmeasured = record.unmeasured.filter(({ path }) => !outdated.has(path));
}

function reportOf(measured: MeasuredConditions): ConditionsReport {
  const files = [...measured.files].map(([path, { found, hit, open }]) => ({
    path,
    conditions_found: found,
    conditions_hit: hit,
    open: open.map(({ line, text, missing }) => ({ line, text, missing })),
  }));
  return {
    conditions_found: sumBy(files, (file) => file.conditions_found),
    conditions_hit: sumBy(files, (file) => file.conditions_hit),
    files,
    unmeasured: measured.unmeasured.map(({ path, line, reason }) => ({ path, line, reason })),
  };
}

// rustc's own instrumentation, read with LLVM's tools. Only the workspace's crates are compiled anew for it.
import fs from 'node:fs';
import path from 'node:path';
import type { FileCoverage } from '../../coverage/file-coverage.ts';
import { HealError } from '../../system/errors.ts';
import { statIfPresent, writeAtomically } from '../../system/files.ts';
import { toolMissing } from '../missing.ts';
import { allOnPath, findOnPath } from '../programs.ts';
import { readCoverage } from '../reports.ts';
import type { Job, ToolPlace } from '../runner.ts';
import { testCodeIn } from './test-code.ts';
import { onDisk } from '../tree.ts';

export interface Instruments {
  /** For cargo, and for a test program that is run by itself. */
  env: NodeJS.ProcessEnv;
  /** Writes an LCOV report of what `programs` ran since the last call, and gives its path. */
  report(programs: string[]): Promise<string>;
}

export async function instrument(job: Job, targetFolder: string): Promise<Instruments> {
  const [profdata, cov] = await llvmTools(job);
  // cargo keeps the output of each wrapper apart by its path, so the user's own builds stay fresh.
  const wrapper = path.join(targetFolder, 'heal', 'instrument');
  if (!fs.existsSync(onDisk(job.tree, wrapper)))
    writeAtomically(onDisk(job.tree, wrapper), '#!/bin/sh\nexec "$@" -C instrument-coverage\n', 0o755);
  const folder = path.join(job.workFolder, 'profiles');
  const [merged, report] = [path.join(folder, 'merged'), path.join(job.workFolder, 'lcov.info')];
  // A program that a test starts with an empty environment writes its profile where it runs.
  const strays = (): string[] => fs.readdirSync(job.cwd).filter((name) => /^default_\w+\.profraw$/.test(name));
  const earlier = new Set(strays());
  return {
    env: { RUSTC_WORKSPACE_WRAPPER: wrapper, LLVM_PROFILE_FILE: path.join(folder, '%4m.profraw') },
    async report(programs) {
      fs.rmSync(report, { force: true });
      for (const name of strays().filter((each) => !earlier.has(each))) fs.rmSync(path.join(job.cwd, name));
      if (!fs.existsSync(folder) || programs.length === 0) return report;
      const profiles = fs.readdirSync(folder).map((name) => path.join(folder, name));
      await job.exec(profdata, ['merge', '-sparse', '-failure-mode=all', '-o', merged, ...profiles]);
      const flags = [
        '-format=lcov',
        '-skip-functions',
        `-instr-profile=${merged}`,
        '-ignore-filename-regex=/(rustc|registry/src)/',
      ];
      const { exitCode, stdout } = await job.exec(cov, [
        'export',
        ...flags,
        ...programs.map((each) => `-object=${each}`),
      ]);
      if (exitCode === 0) fs.writeFileSync(report, stdout);
      fs.rmSync(folder, { recursive: true });
      return report;
    },
  };
}

/** Profiles can be read only by the LLVM that rustc was built with. */
export async function llvmTools(job: ToolPlace): Promise<[profdata: string, cov: string]> {
  const libraries = (await job.exec('rustc', ['--print', 'target-libdir'])).stdout.trim();
  const major = /^LLVM version: (\d+)/m.exec((await job.exec('rustc', ['-vV'])).stdout)?.[1];
  const find = async (name: string, given: string | undefined): Promise<string> => {
    const own = [given, path.join(libraries, '../bin', name)].find((place) => place && statIfPresent(place));
    const found = own ?? findOnPath(`${name}-${major}`) ?? (await versionOnPath(job, name, major));
    if (found) return found;
    const { code, message, hint } = toolMissing(job, 'coverage', name, 'rustup component add llvm-tools');
    const other = `llvm-cov and llvm-profdata of LLVM ${major} on PATH`;
    // A toolchain from a system's packages has no rustup to ask.
    throw new HealError(
      code,
      message,
      /[\\/]toolchains[\\/]/.test(libraries) ? `${hint} Or put ${other}.` : `Put ${other}.`,
    );
  };
  return [await find('llvm-profdata', process.env.LLVM_PROFDATA), await find('llvm-cov', process.env.LLVM_COV)];
}

/** The first program of this name that is of that major version. One of another may come before it. */
async function versionOnPath(job: ToolPlace, name: string, major: string | undefined): Promise<string | undefined> {
  for (const program of allOnPath(name)) {
    // An old llvm-profdata tells its version only to a subcommand.
    const { stdout } = await job.exec(program, [...(name === 'llvm-profdata' ? ['merge'] : []), '--version']);
    if (/LLVM version (\d+)/.exec(stdout)?.[1] === major) return program;
  }
  return undefined;
}

/** Tests inside a source file always run, and would flatter it. */
export async function productionCoverage(job: Job, report: string): Promise<Map<string, FileCoverage> | undefined> {
  const coverage = await readCoverage(job, report);
  for (const [file, lines] of coverage ?? []) {
    const isTest = await testCodeIn(onDisk(job.tree, path.join(job.tree.root, file)));
    lines.hitLines = lines.hitLines.filter((line) => !isTest(line));
    lines.missedLines = lines.missedLines.filter((line) => !isTest(line));
  }
  return coverage;
}

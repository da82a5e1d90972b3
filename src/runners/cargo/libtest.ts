// Reads what `cargo test` prints, with both streams in one, since stable Rust has no machine format for results.
import path from 'node:path';
import { readTextOrEmpty } from '../../system/files.ts';
import type { ReportedError, RunEvent } from '../run-event.ts';
import type { Job } from '../runner.ts';
import { type Crate, type CargoTarget, fileOfModule } from './crate.ts';
import { failureIn } from './failure.ts';
import { onDisk } from '../tree.ts';

export interface Artifact {
  executable: string | null;
  target: CargoTarget;
  features: string[];
}

export interface CargoOutput {
  events: RunEvent[];
  artifacts: Partial<Artifact>[];
  /** Every program that was built, tests or not. */
  programs: string[];
  /** The program that holds each test, and the test's name there. */
  locations: Map<RunEvent, { program: string; path: string }>;
}

export const CARGO_MESSAGE = /^\{"reason":.*\}\n/gm;
const RESULT =
  /^test (.+?)(?: - should panic| - compile(?: fail)?)? \.\.\. (?:(?!^test )[^])*?\b(ok|FAILED|ignored)(?:,.*)?$/gm;
const STATUSES = { ok: 'passed', FAILED: 'failed', ignored: 'skipped' } as const;

export async function readCargoOutput(job: Job, crate: Crate, text: string): Promise<CargoOutput> {
  const artifacts = (text.match(CARGO_MESSAGE) ?? []).map((line) => JSON.parse(line) as Partial<Artifact>);
  const [build = '', ...sections] = text.replace(CARGO_MESSAGE, '').split(/^ +(?=Running .*\)$|Doc-tests )/m);
  const programs = artifacts.flatMap(({ executable }) => executable ?? []);
  const output: CargoOutput = { events: compileErrors(crate, build), artifacts, programs, locations: new Map() };
  for (const section of sections) {
    const name = path.basename(/^Running .*?\((.+)\)$/m.exec(section)?.[1] ?? '');
    const artifact = artifacts.find(({ executable }) => executable && path.basename(executable) === name);
    await readSection(job, crate, section, artifact ?? {}, output);
  }
  if (/"reason":"build-finished"/.test(text)) output.events.push({ kind: 'end' });
  return output;
}

/** One test program's part of the output. Documentation tests have no artifact. */
async function readSection(
  job: Job,
  crate: Crate,
  section: string,
  { executable, target }: Partial<Artifact>,
  output: CargoOutput,
): Promise<void> {
  const [results = '', ...failures] = section.split(/^(?=---- .* stdout ----$|failures:$)/m);
  for (const [, fullName = '', verdict] of results.matchAll(RESULT)) {
    const status = STATUSES[verdict as keyof typeof STATUSES];
    const heading = `---- ${fullName} stdout ----`;
    const printed = failures.find((each) => each.startsWith(heading))?.slice(heading.length) ?? '';
    const error = status === 'failed' ? await failureIn(job, crate.workspace, printed) : undefined;
    const event: RunEvent = { kind: 'test', ...placeOf(job, crate, target, fullName), status, error };
    output.events.push(event);
    if (executable) output.locations.set(event, { program: executable, path: fullName });
  }
  // An abort or an exit leaves no verdict on the test that caused it.
  const died = /^running \d+ tests?$/m.test(section) ? !/^test result: /m.test(section) : /^error: /m.test(section);
  if (died && /^error: |^running /m.test(section)) {
    output.events.push({ kind: 'load_error', file: target?.src_path ?? '', error: { message: section.slice(-2000) } });
  }
}

function placeOf(
  { tree }: Job,
  crate: Crate,
  target: CargoTarget | undefined,
  fullName: string,
): { file: string; line: number; name: string; suite: string[] } {
  if (!target) {
    const [, file = '', name = fullName, line] = /^(.+?) - (.*\(line (\d+)\))$/.exec(fullName) ?? [];
    return { file: file && path.resolve(crate.workspace, file), line: Number(line), name, suite: [] };
  }
  const suite = fullName.split('::');
  const name = suite.pop() ?? '';
  const file = fileOfModule(onDisk(tree, target.src_path), suite);
  const lines = readTextOrEmpty(file).split('\n');
  const start = lines.findIndex((line) => line.includes(`mod ${suite.at(-1)} {`));
  return { file, line: lines.findIndex((line, at) => at > start && line.includes(`fn ${name}(`)) + 1, name, suite };
}

/** One event for each file that rustc refused, or one for all when cargo failed before that. */
function compileErrors({ workspace }: Crate, build: string): RunEvent[] {
  const errors = new Map<string, ReportedError>();
  const diagnostics = build.split(/^(?=error|warning)/m).filter((each) => each.startsWith('error'));
  for (const message of new Set(diagnostics)) {
    const [, name, line] = /^ *--> (.+):(\d+):\d+$/m.exec(message) ?? [];
    const file = name && path.resolve(workspace, name);
    const earlier = errors.get(file ?? '');
    if (earlier) earlier.message += message;
    else if (file) errors.set(file, { type: 'CompileError', message, frames: [{ file, line: Number(line) }] });
  }
  if (errors.size === 0 && diagnostics.length > 0) errors.set('', { message: diagnostics.join('') });
  return [...errors].map(([file, error]) => ({ kind: 'load_error', file, error }));
}

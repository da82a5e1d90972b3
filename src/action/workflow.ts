// How a step speaks with GitHub's runner. All that the action prints goes through here.
import fs from 'node:fs';
import { printable, printableBlock } from '../output/terminal.ts';
import { toHealError } from '../system/errors.ts';
import { codeBlock } from '../system/markdown.ts';

export interface Annotation {
  level: 'error' | 'warning' | 'notice';
  title: string;
  message: string;
  /** A repository path. */
  file?: string;
  line?: number;
  endLine?: number;
}

export interface Step {
  /** By its name in action.yml. Empty when it was not given. */
  input(name: string): string;
  setOutputs(values: Record<string, string | number | boolean | null | undefined>): void;
  /** Replaces this step's summary. */
  setSummary(markdown: string): void;
}

const INPUT_PREFIX = 'HEAL_INPUT_';
const STEP_FILES = /^GITHUB_(OUTPUT|STEP_SUMMARY|ENV|PATH|STATE)$/;
const LONGEST_MESSAGE = 2000;

/** Runs a step that fails unless `work` gives true. What it throws goes to the summary and an annotation. */
export async function runStep(work: (step: Step) => Promise<boolean>): Promise<void> {
  const given = { ...process.env };
  // Test runners write to these files when they see them, and would do so for every mutant.
  for (const name of Object.keys(given))
    if (STEP_FILES.test(name) || name.startsWith(INPUT_PREFIX)) Reflect.deleteProperty(process.env, name);
  const step: Step = {
    input: (name) => given[INPUT_PREFIX + name.toUpperCase().replaceAll('-', '_')]?.trim() ?? '',
    setOutputs(values) {
      const lines = Object.entries(values).map(([name, value]) => `${name}=${printable(String(value ?? ''))}\n`);
      if (given.GITHUB_OUTPUT) fs.appendFileSync(given.GITHUB_OUTPUT, lines.join(''));
    },
    setSummary(markdown) {
      if (given.GITHUB_STEP_SUMMARY) fs.writeFileSync(given.GITHUB_STEP_SUMMARY, `${markdown}\n`);
    },
  };
  // Work that never settles must not read as a pass.
  process.exitCode = 1;
  try {
    if (await work(step)) process.exitCode = 0;
  } catch (error) {
    const { message, hint } = toHealError(error);
    const cause = printableBlock(`${message}\n${hint}`);
    step.setSummary(`## heal could not review this change\n\n${codeBlock(cause)}`);
    step.setOutputs({ result: 'failed', complete: false });
    annotate({ level: 'error', title: 'heal could not review this change', message: cause });
  }
}

export function log(text: string): void {
  process.stdout.write(`${logLines(text)}\n`);
}

/** The runner obeys a line that starts with `::`, and `##[` anywhere in one. */
export function logLines(text: string): string {
  return printableBlock(text).replaceAll('##[', '## [').replace(/^/gm, 'heal: ');
}

export function annotate(annotation: Annotation): void {
  process.stdout.write(`${commandOf(annotation)}\n`);
}

export function commandOf({ level, message, title, file, line, endLine }: Annotation): string {
  const properties = Object.entries({ title, file, line, endLine }).flatMap(([name, value]) =>
    value === undefined ? [] : `${name}=${String(value).replace(/[%\r\n:,]/g, encodeURIComponent)}`,
  );
  const text = printableBlock(message.length > LONGEST_MESSAGE ? `${message.slice(0, LONGEST_MESSAGE)}…` : message);
  return `::${level} ${properties.join(',')}::${text.replace(/[%\n]/g, encodeURIComponent)}`;
}

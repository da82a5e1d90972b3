// Reads the TAP that tap prints: a subtest's lines are indented, and come before the line with its result.

export interface TestPoint {
  name: string;
  /** `unfinished` is a subtest that the stream broke off in, before anything in it had failed. */
  status: 'passed' | 'failed' | 'skipped' | 'unfinished';
  /** Undefined for an assertion. */
  children?: TestPoint[] | undefined;
  /** The text of its YAML block. */
  diagnostics: string;
}

export interface Stream {
  points: TestPoint[];
  /** It has as many results as it planned. */
  isComplete: boolean;
  bailOut: string | undefined;
}

/** What has been read at one depth since the last result above it. */
interface Level {
  points: TestPoint[];
  /** Of the subtest that is running. */
  open?: string | undefined;
  planned?: number;
}

const LINE = /^((?: {4})*)(?:(not )?ok \d+(?: -)? ?(.*)|# Subtest: (.*)|1\.\.(\d+)(?: #.*)?|Bail out!(.*))$/;
const DIRECTIVE = /^((?:\\.|[^\\#])*)(?:#\s*(.*))?/;

export function readStream(text: string): Stream {
  const levels: (Level | undefined)[] = [];
  const lines = text.split(/\r?\n/);
  let bailOut: string | undefined;
  for (let at = 0; at < lines.length; at++) {
    const [, indent, not, result, subtest, planned, reason] = LINE.exec(lines[at] ?? '') ?? [];
    if (indent === undefined) continue;
    const depth = indent.length / 4;
    const level = (levels[depth] ??= { points: [] });
    if (result !== undefined) {
      const block = blockAfter(lines, at, `${indent}  `);
      at += block.length;
      close(levels, depth + 1);
      const children = levels.splice(depth + 1)[0]?.points;
      // tap 21 repeats the result of a subtest that ends after its time is up.
      if (!children && / # time=[\d.]+m?s$/.test(result)) continue;
      level.points.push({ ...resultOf(result, !not), children, diagnostics: block.slice(1, -1).join('\n') });
      level.open = undefined;
    } else if (subtest !== undefined) level.open = unescaped(subtest);
    else if (planned !== undefined) level.planned = Number(planned);
    else bailOut ??= reason?.trim();
  }
  const isComplete = levels[0] !== undefined && levels[0].points.length === levels[0].planned;
  close(levels, 0);
  return { points: levels[0]?.points ?? [], isComplete, bailOut };
}

/** Gives a result to each subtest from `depth` down that got none. */
function close(levels: (Level | undefined)[], depth: number): void {
  for (let at = levels.length - 2; at >= depth; at--) {
    const children = levels[at + 1]?.points ?? [];
    const status = children.some((child) => child.status === 'failed') ? 'failed' : 'unfinished';
    const level = (levels[at] ??= { points: [] });
    level.points.push({ name: level.open ?? '', status, children, diagnostics: '' });
  }
}

function blockAfter(lines: string[], at: number, indent: string): string[] {
  if (lines[at + 1] !== `${indent}---`) return [];
  const end = lines.indexOf(`${indent}...`, at);
  return lines.slice(at + 1, end === -1 ? undefined : end + 1);
}

function resultOf(text: string, isOk: boolean): Pick<TestPoint, 'name' | 'status'> {
  const [, name = '', directive = ''] = DIRECTIVE.exec(text) ?? [];
  return { name: unescaped(name), status: /^(skip|todo)/i.test(directive) ? 'skipped' : isOk ? 'passed' : 'failed' };
}

function unescaped(name: string): string {
  return name.trim().replace(/\\([\\#])/g, '$1');
}

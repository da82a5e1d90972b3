// SARIF 2.1.0, for code scanning. GitHub ignores suppressions, so an accepted finding is left out.
import { createHash } from 'node:crypto';
import path from 'node:path';
import type { DiffDocument, DiffEntry } from '../../compare/diff/document.ts';
import type { Location, Severity } from '../../findings/finding.ts';
import { METRICS } from '../../findings/metrics.ts';
import { memoize, rangesOf } from '../../system/collections.ts';
import { readBytesIfPresent } from '../../system/files.ts';
import { packageVersion } from '../../system/paths.ts';
import type { MutateDocument } from '../../verify/mutation/document.ts';
import { noticeOf } from '../behaviour-wording.ts';
import { describeEntry, diffCaveats } from '../diff-wording.ts';
import { shownFixes, survivorsOf } from '../mutate-wording.ts';
import { caveats } from '../provenance.ts';
import type { StatusView } from '../status.ts';
import { printable } from '../terminal.ts';
import { lineHasher } from './line-hash.ts';

/** GitHub shows no more than this. The worst come first. */
const MOST_RESULTS = 5000;
const LEVELS: Record<Severity, string> = { critical: 'error', high: 'warning', medium: 'note', ok: 'note' };
const UNCOVERED_CHANGE = 'uncovered_change';

const RULES = [
  ...METRICS.map(({ name, title, fixHint }) => ({ id: name as string, title, help: fixHint })),
  {
    id: UNCOVERED_CHANGE,
    title: 'Changed lines that no test runs',
    help: '`heal tests --changed` writes tests for them.',
  },
  {
    id: 'behaviour_change',
    title: 'A function that behaves differently from the base',
    help: 'If that is intended, add the call to its tests.',
  },
  { id: 'survivor', title: 'A fault that no test notices', help: '`heal tests FILE:FUNCTION` writes a test for it.' },
  {
    id: 'unguarded_fix',
    title: 'A past fix that can be undone unnoticed',
    help: '`heal tests FILE:FUNCTION` writes a regression test.',
  },
];

interface Alert {
  id: string;
  rule: string;
  severity: Severity;
  text: string;
  location: Location & { endLine?: number };
  baselineState?: 'new' | 'updated';
}

export function statusSarif({ findings, provenance }: StatusView, root: string): string {
  const alerts = findings
    .filter(({ severity, accepted }) => severity !== 'ok' && !accepted)
    .map(({ id, metric, severity, summary, location }) => ({
      id,
      rule: metric,
      severity,
      text: summary,
      location,
    }));
  return sarifLog(alerts, caveats(provenance), root);
}

/** Only what the change made worse. */
export function diffSarif(document: DiffDocument, root: string): string {
  const alertOf =
    (baselineState: Alert['baselineState']) =>
    (entry: DiffEntry): Alert => ({
      id: entry.finding_id,
      rule: entry.metric,
      severity: entry.to_severity ?? 'ok',
      text: describeEntry(entry),
      location: { ...entry.location, line: entry.location.line ?? entry.lost_lines[0] },
      baselineState,
    });
  const gaps = document.changed_files.flatMap(({ file, uncovered_lines: lines }) =>
    rangesOf(lines).map(([line, endLine], at): Alert => ({
      id: `${UNCOVERED_CHANGE}:${file}:${at + 1}`,
      rule: UNCOVERED_CHANGE,
      severity: 'medium',
      text: line === endLine ? 'No test runs this changed line' : 'No test runs these changed lines',
      location: { file, line, endLine },
      baselineState: 'new',
    })),
  );
  const open = (entries: DiffEntry[]): DiffEntry[] => entries.filter(({ accepted }) => !accepted);
  const findings = [
    ...open(document.regressed).map(alertOf('updated')),
    ...open(document.new_findings).map(alertOf('new')),
  ];
  const changes = (document.behaviour_changes ?? []).map((change): Alert => ({
    id: `behaviour_change:${change.target}`,
    rule: 'behaviour_change',
    severity: change.noticed ? 'medium' : 'high',
    text: `${change.call}. Before: ${change.before}. After: ${change.after}. ${noticeOf(change)}`,
    location: { file: change.file, line: change.line },
    baselineState: 'new',
  }));
  return sarifLog([...findings, ...gaps, ...changes], diffCaveats(document), root);
}

/** One survivor for each line, and the unguarded fixes. */
export function mutateSarif(document: MutateDocument, root: string): string {
  const survivors = survivorsOf(document, true).flatMap(({ shown }) =>
    shown.map(({ id, kind, change, file, line }): Alert => ({
      id: `survivor:${id}`,
      rule: 'survivor',
      severity: kind === 'body' ? 'high' : 'medium',
      text: `No test fails when ${change}`,
      location: { file, line },
    })),
  );
  const fixes = shownFixes(document, false).flatMap(({ commit, subject, location }): Alert[] => {
    const text = `No test fails when ${commit.slice(0, 7)} is undone: ${subject}`;
    return location ? [{ id: `unguarded_fix:${commit}`, rule: 'unguarded_fix', severity: 'high', text, location }] : [];
  });
  return sarifLog([...fixes, ...survivors], document.notes, root);
}

function sarifLog(alerts: Alert[], warnings: string[], root: string): string {
  const hasherOf = memoize((file: string) => lineHasher(readBytesIfPresent(path.join(root, file))?.toString() ?? ''));
  const levels = Object.values(LEVELS);
  const worstFirst = alerts.toSorted((a, b) => levels.indexOf(LEVELS[a.severity]) - levels.indexOf(LEVELS[b.severity]));
  const cut =
    alerts.length > MOST_RESULTS ? [`Only the worst ${MOST_RESULTS} of ${alerts.length} results are listed.`] : [];
  const rules = RULES.map(({ id, title, help }) => ({ id, shortDescription: { text: title }, help: { text: help } }));
  const notifications = [...warnings, ...cut].map((text) => ({ level: 'warning', message: sarifMessage(text) }));
  const run = {
    tool: { driver: { name: 'heal', version: packageVersion(), rules } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: notifications }],
    results: worstFirst.slice(0, MOST_RESULTS).map((alert) => resultOf(alert, hasherOf(alert.location.file))),
  };
  return JSON.stringify(
    { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] },
    null,
    2,
  );
}

function resultOf(
  { id, rule, severity, text, location, baselineState }: Alert,
  hashOf: (line: number) => string,
): object {
  const uri = location.file.split('/').map(encodeURIComponent).join('/');
  // GitHub drops a result with no line.
  const region = { startLine: location.line ?? 1, endLine: location.endLine };
  return {
    ruleId: rule,
    ruleIndex: RULES.findIndex((known) => known.id === rule),
    level: LEVELS[severity],
    message: sarifMessage(text),
    locations: [{ physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } }],
    partialFingerprints: {
      primaryLocationLineHash: hashOf(region.startLine),
      'healFinding/v1': createHash('sha256').update(id).digest('hex').slice(0, 32),
    },
    baselineState,
    properties: { findingId: id, severity },
  };
}

/** In SARIF's plain text, brackets make a link and braces a placeholder. */
function sarifMessage(text: string): { text: string } {
  return {
    text: printable(text)
      .replace(/[\\[\]]/g, '\\$&')
      .replace(/[{}]/g, '$&$&'),
  };
}

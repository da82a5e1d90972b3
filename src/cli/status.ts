import { type Command, Option } from 'commander';
import type { Project } from '../config/project.ts';
import { METRIC_NAMES, canonicalMetricName } from '../config/schema.ts';
import { assess } from '../findings/assess.ts';
import { FAIL_LEVELS, type FailLevel, type Filter, passes, reaches } from '../findings/filter.ts';
import { FAMILIES, type Finding, SEVERITIES, countSeverities } from '../findings/finding.ts';
import { provenanceOf } from '../indexer/provenance.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import { warn } from '../output/console.ts';
import { type StatusDocument, type StatusView, renderStatus } from '../output/status.ts';
import { paletteFor } from '../output/terminal.ts';
import { HealError } from '../system/errors.ts';
import { counted } from '../system/wording.ts';
import { leadingTargets } from '../targets/leading.ts';
import type { Target } from '../targets/target.ts';
import { choice, jsonFlag, positiveInteger, projectOf, refreshFlag, repoPathOf, snapshotOf } from './flags.ts';
import { printJson } from './results.ts';

interface Flags extends Filter {
  all?: boolean;
  top?: number;
  refresh?: boolean;
  failOn?: FailLevel;
  format: 'text' | 'json';
  json?: boolean;
}

const LEADING_TARGETS = 3;

export function define(command: Command): void {
  command
    .option('--all', 'list every finding, ok and accepted ones too')
    .option('--top <n>', 'list this many of each kind', positiveInteger)
    .option('--path <path>', 'only this file or folder')
    .addOption(choice('--metric <name>', 'only this metric', METRIC_NAMES, canonicalMetricName))
    .addOption(choice('--severity <level>', 'only this severity and worse', SEVERITIES))
    .addOption(choice('--feature <family>', 'only this family', FAMILIES))
    .option('--workspace <path>', 'only this workspace of heal.toml')
    .addOption(choice('--fail-on <level>', 'exit 1 if a finding is at this level or above', FAIL_LEVELS))
    .addOption(new Option('--format <format>', 'how to print it').choices(['text', 'json']).default('text'))
    .addOption(refreshFlag())
    .addOption(jsonFlag())
    .action((flags: Flags) => run(command, flags));
}

async function run(command: Command, flags: Flags): Promise<void> {
  const project = projectOf(command);
  const filter = filterOf(command, project, flags);
  const snapshot = await snapshotOf(project, flags);
  const assessed = assess(project, snapshot);
  const findings = assessed.filter((finding) => passes(finding, filter));
  const wanted = { top: flags.top ?? LEADING_TARGETS, scope: filter.path ?? filter.workspace ?? '' };
  const isAboutFindings = flags.metric || flags.severity || flags.feature === 'code';
  const targets = isAboutFindings ? [] : await leadingTargets(project, snapshot, assessed, wanted);
  if (flags.json || flags.format === 'json') printJson(await toDocument(project, snapshot, targets, findings));
  else
    process.stdout.write(
      `${renderStatus(toView(project, snapshot, targets, findings, flags), paletteFor(process.stdout))}\n`,
    );

  const { failOn } = flags;
  const failing = failOn ? findings.filter((finding) => reaches(finding, failOn)).length : 0;
  if (failing === 0) return;
  warn(`${counted(failing, 'finding')} at ${failOn} or above.`);
  process.exitCode = 1;
}

function filterOf(command: Command, { repository, config }: Project, flags: Flags): Filter {
  const [path, workspace] = [flags.path, flags.workspace].map((typed) =>
    typed === undefined ? undefined : repoPathOf(command, repository.root, typed),
  );
  const declared = config.project.workspaces.map((entry) => entry.path);
  if (workspace === undefined || declared.includes(workspace)) return { ...flags, path, workspace };
  const hint =
    declared.length > 0
      ? `The workspaces are: ${declared.join(', ')}.`
      : 'Use --path, or declare it under [[project.workspaces]].';
  throw new HealError('unknown_workspace', `${flags.workspace} is not a workspace in heal.toml.`, hint);
}

async function toDocument(
  project: Project,
  snapshot: Snapshot,
  targets: Target[],
  findings: Finding[],
): Promise<StatusDocument> {
  return {
    version: 1,
    ...provenanceOf(project, snapshot),
    worktree_clean: await snapshot.reader.isClean(),
    severity_counts: countSeverities(findings),
    targets,
    findings,
  };
}

function toView(
  project: Project,
  snapshot: Snapshot,
  targets: Target[],
  findings: Finding[],
  flags: Flags,
): StatusView {
  const lines = { found: 0, hit: 0 };
  snapshot.files.forEach(({ role, coverage }) => {
    if (role !== 'source' || !coverage) return;
    lines.found += coverage.lines_found;
    lines.hit += coverage.lines_hit;
  });
  return {
    provenance: provenanceOf(project, snapshot),
    targets,
    findings,
    lines,
    commitsOf: (path) => snapshot.history.byPath.get(path)?.length ?? 0,
    top: flags.top ?? (flags.all ? Infinity : project.config.metrics.top_n),
    showsSettled: Boolean(flags.all || flags.metric || flags.severity === 'ok'),
    filtered: [flags.path, flags.metric, flags.severity, flags.feature, flags.workspace].some(Boolean),
  };
}

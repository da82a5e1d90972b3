import type { Command } from 'commander';
import type { Project } from '../config/project.ts';
import { METRIC_NAMES, canonicalMetricName } from '../config/schema.ts';
import { FAIL_LEVELS, type Filter } from '../findings/filter.ts';
import { FAMILIES, SEVERITIES } from '../findings/finding.ts';
import { unlessMoved } from '../indexer/unless-moved.ts';
import { print, warn } from '../output/console.ts';
import { paletteFor } from '../output/terminal.ts';
import { HealError } from '../system/errors.ts';
import { counted, today } from '../system/wording.ts';
import { choice, formatFlag, jsonFlag, positiveInteger, projectOf, refreshFlag, repoPathOf } from './flags.ts';
import type { StatusFlags, StatusResult } from './status-result.ts';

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
    .addOption(formatFlag())
    .addOption(refreshFlag())
    .addOption(jsonFlag())
    .action((flags: StatusFlags) => run(command, flags));
}

async function run(command: Command, typed: StatusFlags): Promise<void> {
  const project = projectOf(command);
  const flags = { ...typed, ...scopeOf(command, project, typed), format: typed.json ? 'json' : typed.format };
  const palette = paletteFor(process.stdout);
  const work = async (): Promise<StatusResult> =>
    (await import('./status-result.ts')).statusResult(project, flags, palette);
  // The JSON also tells of untracked files, and nothing here sees those move.
  const question = JSON.stringify([flags, palette.isColorSupported, process.stdout.columns, today()]);
  const { text, failing } =
    flags.format !== 'json' && !flags.refresh
      ? await unlessMoved(project, 'status', question, work)
      : (await work()).answer;
  print(text);
  if (failing === 0) return;
  warn(`${counted(failing, 'finding')} at ${flags.failOn} or above.`);
  process.exitCode = 1;
}

function scopeOf(command: Command, { repository, config }: Project, flags: Filter): Filter {
  const [path, workspace] = [flags.path, flags.workspace].map((typed) =>
    typed === undefined ? undefined : repoPathOf(command, repository.root, typed),
  );
  const declared = config.project.workspaces.map((entry) => entry.path);
  if (workspace === undefined || declared.includes(workspace)) return { path, workspace };
  const hint =
    declared.length > 0
      ? `The workspaces are: ${declared.join(', ')}.`
      : 'Use --path, or declare it under [[project.workspaces]].';
  throw new HealError('unknown_workspace', `${flags.workspace} is not a workspace in heal.toml.`, hint);
}

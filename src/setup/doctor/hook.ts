import fs from 'node:fs';
import type { Project } from '../../config/project.ts';
import { isRefreshApproved } from '../../store/approvals.ts';
import type { Repository } from '../../system/repository.ts';
import { managerOf, needsConsent } from '../hooks/install.ts';
import { shimPaths } from '../hooks/shim.ts';
import { findHookSite, hooksAreOff } from '../hooks/site.ts';
import { lastRefresh, refreshCommand, refreshLog } from '../refresh.ts';
import { type Diagnosis, note, ok, problem } from './check.ts';

export async function examineHook(repository: Repository): Promise<Diagnosis[]> {
  const site = await findHookSite(repository);
  if (hooksAreOff(site)) {
    return [note('core.hooksPath turns hooks off', 'git config core.hooksPath .git/hooks && heal hook install')];
  }
  const manager = managerOf(site);
  const install = needsConsent(site) ? 'heal hook install --global-folder' : 'heal hook install';
  const paths = shimPaths(repository);
  if (!paths) return [note('the nudge is not installed in this clone', install)];
  if (!manager.isInstalled(site))
    return [problem(`the nudge was installed, but ${manager.name} no longer calls it`, install)];
  const gone = paths.find((file) => !fs.existsSync(file));
  if (gone !== undefined) return [problem(`the nudge starts ${gone}, which is gone`, install)];
  const pending = manager.pendingStep?.(site);
  return [
    pending
      ? problem(`${manager.name} does not run the hook yet`, pending)
      : ok(`the nudge runs through ${manager.name}`),
  ];
}

export async function examineRefresh(project: Project): Promise<Diagnosis[]> {
  const { repository } = project;
  const command = refreshCommand(project);
  if (command === undefined) return [];
  if (!isRefreshApproved(repository, command)) {
    return [note(`not approved, so it does not run: ${command}`, 'heal hook install --approve-refresh')];
  }
  const last = lastRefresh(repository);
  const result = last?.command === command ? last.result : undefined;
  if (!result || result.exit_code === 0) return [ok(`runs after each commit: ${command}`)];
  const how = result.timed_out ? 'was stopped after an hour' : `ended with ${result.exit_code ?? 'a signal'}`;
  return [problem(`its last run ${how}: ${command}`, `Read ${refreshLog(repository)}`)];
}

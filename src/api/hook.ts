import type { HookReport } from '../output/hook.ts';
import { uninstallHook } from '../setup/hooks/install.ts';
import { findHookSite } from '../setup/hooks/site.ts';
import { setUpHook, settleRefresh } from '../setup/set-up-hook.ts';
import { setApprovedRefresh } from '../store/approvals.ts';
import { findRepository } from '../system/repository.ts';
import { type ApiCall, runCall, runInProject } from './call.ts';

export interface HookInput {
  approveRefresh?: boolean;
  globalFolder?: boolean;
}

/** `refresh` is undefined when none is configured. */
export function hookInstall(
  given: ApiCall,
  { approveRefresh, globalFolder }: HookInput = {},
): Promise<{ hook: HookReport; refresh: { command: string; approved: boolean } | undefined }> {
  return runInProject(given, async (call, project) => {
    const hook = await setUpHook(project.repository, call.reporter.confirm, globalFolder);
    return { hook, refresh: await settleRefresh(project, call.reporter.confirm, approveRefresh) };
  });
}

/** Gives the files that it changed. */
export function hookUninstall(given: ApiCall): Promise<string[]> {
  return runCall(given, async ({ folder }) => {
    // A broken heal.toml must not keep anyone from leaving.
    const repository = findRepository(folder);
    const changed = await uninstallHook(await findHookSite(repository));
    if (changed.length > 0) setApprovedRefresh(repository, undefined);
    return changed;
  });
}

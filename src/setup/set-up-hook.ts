// Installs the nudge, with the two questions that may come before it.
import type { Project } from '../config/project.ts';
import type { HookReport } from '../output/hook.ts';
import { printable } from '../output/terminal.ts';
import { isRefreshApproved, setApprovedRefresh } from '../store/approvals.ts';
import type { Repository } from '../system/repository.ts';
import { installHook, needsConsent } from './hooks/install.ts';
import { findHookSite } from './hooks/site.ts';
import { refreshCommand } from './refresh.ts';

/** A yes-or-no question with its default. Undefined where nobody is to be asked. */
export type Ask = ((question: string, byDefault: boolean) => Promise<boolean>) | undefined;

export async function setUpHook(repository: Repository, ask: Ask, globalFolder = false): Promise<HookReport> {
  const site = await findHookSite(repository);
  const question = `${printable(site.folder)} holds the hooks of all your repositories. Add a line there, which acts only where heal is set up?`;
  const consent = globalFolder || (needsConsent(site) && ((await ask?.(question, false)) ?? false));
  return installHook(site, consent);
}

/** Undefined when no refresh is configured. Only a person's own yes approves one. */
export async function settleRefresh(
  project: Project,
  ask: Ask,
  approve = false,
): Promise<{ command: string; approved: boolean } | undefined> {
  const command = refreshCommand(project);
  if (command === undefined) return undefined;
  if (isRefreshApproved(project.repository, command)) return { command, approved: true };
  const question = `This repository asks to run a command after each commit:\n  ${printable(command)}\nAllow that?`;
  const approved = approve || ((await ask?.(question, false)) ?? false);
  if (approved) setApprovedRefresh(project.repository, command);
  return { command, approved };
}

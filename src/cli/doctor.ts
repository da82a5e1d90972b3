import type { Command } from 'commander';
import { showProgress } from '../output/console.ts';
import { renderDoctor } from '../output/doctor.ts';
import { examineSetUp } from '../setup/doctor/examine.ts';
import { findRepository } from '../system/repository.ts';
import { jsonFlag, startFolder } from './flags.ts';
import { printResult } from './results.ts';

export function define(command: Command): void {
  command.addOption(jsonFlag()).action(async (flags: { json?: boolean }) => {
    printResult(flags, await examineSetUp(findRepository(startFolder(command)), showProgress), renderDoctor);
  });
}

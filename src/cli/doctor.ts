import type { Command } from 'commander';
import { doctor } from '../api/doctor.ts';
import { renderDoctor } from '../output/doctor.ts';
import { printResult } from './console.ts';
import { callOf, jsonFlag } from './flags.ts';

export function define(command: Command): void {
  command.addOption(jsonFlag()).action(async (flags: { json?: boolean }) => {
    printResult(flags, await doctor(callOf(command)), renderDoctor);
  });
}

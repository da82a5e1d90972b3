// heal's side of the switch that instrumented code reads.
import fs from 'node:fs';
import path from 'node:path';
import type { Switchboard } from '../../languages/mutations/schemata.ts';
import type { Scratch } from '../../runners/scratch/scratch.ts';
import { readTextOrEmpty } from '../../system/files.ts';

export class Switch implements Switchboard {
  readonly choice: string;
  readonly log: string;

  constructor({ cache }: Scratch) {
    const folder = fs.mkdtempSync(path.join(cache, 'switch'));
    this.choice = path.join(folder, 'choice');
    this.log = path.join(folder, 'log');
    this.set(0);
  }

  /** Empties the log too. */
  set(number: number, limitMs = 0): void {
    fs.writeFileSync(this.choice, `${number} ${Math.ceil(limitMs)}`);
    fs.writeFileSync(this.log, '');
  }

  lines(): Set<string> {
    return new Set(readTextOrEmpty(this.log).split('\n').slice(0, -1));
  }
}

// heal's side of the switch that instrumented code reads.
import fs from 'node:fs';
import path from 'node:path';
import type { Switchboard } from '../../languages/mutations/schemata.ts';
import type { Scratch } from '../../runners/scratch/scratch.ts';
import { readTextOrEmpty } from '../../system/files.ts';
import type { Variant } from '../proof/bench.ts';

export class Switch implements Switchboard {
  readonly choice: string;
  readonly log: string;

  private readonly mount: string;

  constructor({ cache, sandbox }: Scratch) {
    this.mount = sandbox.mount;
    const folder = fs.mkdtempSync(path.join(cache, 'switch'));
    this.choice = path.join(folder, 'choice');
    this.log = path.join(folder, 'log');
    this.set(0);
  }

  /** Empties the log too. */
  set(number: number, limitMs = 0, replay?: Variant): void {
    const more = replay ? `${path.join(this.mount, replay.file)}\n${replay.text}` : '';
    fs.writeFileSync(this.choice, `${number} ${Math.ceil(limitMs)} ${more}`);
    fs.writeFileSync(this.log, '');
  }

  lines(): Set<string> {
    return new Set(readTextOrEmpty(this.log).split('\n').slice(0, -1));
  }
}

// vitest is told once where its coverage goes, and each run has a folder of its own. So a host that measures writes to a
// folder that stays, and hands the results over.
import fs from 'node:fs';
import path from 'node:path';
import { countChildren } from '../javascript/count-children.ts';

export interface Measuring {
  coverageProvider?: { clean(all: boolean): Promise<void> } | null;
  initCoverageProvider(): Promise<unknown>;
}

const RESULTS = ['coverage', 'v8'];

export class KeptCoverage {
  private readonly folder = `${workFolder()}-kept`;

  /** The first run's arguments, with the folder that stays in place of that run's. */
  adopt(args: string[]): string[] {
    fs.cpSync(path.join(workFolder(), 'node_modules'), path.join(this.folder, 'node_modules'), { recursive: true });
    countChildren(path.join(this.folder, 'events'));
    return args.map((arg) => arg.split(workFolder()).join(this.folder));
  }

  async prepare(vitest: Measuring): Promise<void> {
    await vitest.initCoverageProvider();
    await vitest.coverageProvider?.clean(true);
  }

  handOver(): void {
    for (const name of RESULTS.filter((each) => fs.existsSync(path.join(this.folder, each))))
      fs.renameSync(path.join(this.folder, name), path.join(workFolder(), name));
  }
}

function workFolder(): string {
  return path.dirname(process.env.HEAL_ORDERS ?? '');
}

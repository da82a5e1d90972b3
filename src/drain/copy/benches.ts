import type { Project } from '../../config/project.ts';
import { type Workbench, openWorkbench } from './workbench.ts';

/** The copies of a drain's jobs, each made when its job first needs it. */
export class Benches {
  private readonly open = new Map<number, Workbench>();
  private readonly project: Project;
  private readonly first: Workbench;

  constructor(project: Project, first: Workbench) {
    this.project = project;
    this.first = first;
    this.open.set(0, first);
  }

  async for(job: number): Promise<Workbench> {
    const bench = this.open.get(job) ?? (await openWorkbench(this.project, this.first.scratch.confinement));
    this.open.set(job, bench);
    return bench;
  }

  /** A copy whose work was cut off may hold a mutant's build, or lack what a mutant deleted. */
  discard(job: number): void {
    this.open.delete(job);
  }

  /** One copy, and a second if there is one already. No job may be at work. */
  async forCheck(): Promise<[Workbench, Workbench | undefined]> {
    const [bench, spare] = [...this.open].sort(([a], [b]) => a - b).map(([, each]) => each);
    return [bench ?? (await this.for(0)), spare];
  }
}

// One target's part of what the drain kept: as edits for the user's tree, and as patches for the run.
import { type RunContext, attach, note } from '../context.ts';
import { refitFailing } from '../heal/failing.ts';
import { type FileEdit, beyond, combined, refitted } from '../proposals/edits.ts';
import { patchOf } from '../proposals/patch.ts';
import { type Proposal, type ProposedTest, sameAs } from '../proposals/proposal.ts';
import type { Delivery } from '../results.ts';
import type { DrainTask } from '../task.ts';

/** Its edits start from what has been written so far. */
export interface Parcel extends Proposal {
  /** The target's failing tests that are part of it, by `--keep-failing`. */
  carries: Proposal[];
}

interface Step {
  /** The kept tests without and with this target's. */
  from: Proposal;
  to: Proposal;
  written: FileEdit[];
}

export async function parcelFor(context: RunContext, task: DrainTask, { from, to, written }: Step): Promise<Parcel> {
  const { bench } = context;
  const tests = to.tests.filter((test) => !from.tests.some(sameAs(test)));
  const parcel: Parcel = { edits: beyond(from.edits, to.edits), tests, carries: [] };
  if (!context.request.keepFailing) return parcel;
  // Failing tests have landed among the kept ones, so the files are no longer those of `from`.
  await bench.show(written);
  parcel.edits = refitted(bench.scratch.root, parcel.edits) ?? parcel.edits;
  for (const failing of task.stop?.reason === 'mismatch_vanished' ? [] : task.failing) {
    await bench.show(combined([...written, ...parcel.edits]));
    const fitted = refitFailing(bench.scratch.root, failing);
    if (!fitted) note(context, `The failing tests for ${task.target.target} clash with others, and stay in the run.`);
    else {
      parcel.edits = combined([...parcel.edits, ...fitted.edits]);
      parcel.tests.push(...fitted.tests);
      parcel.carries.push(failing);
    }
  }
  return parcel;
}

/** The failing tests that are `apart` become a patch for the tree as the drain leaves it, and get its lines. */
export async function attachPatches(
  context: RunContext,
  stem: string,
  { parcel, apart, written }: { parcel: Proposal; apart: Proposal[]; written: Proposal },
): Promise<Pick<Delivery, 'patch' | 'failingPatch'> & { failing: ProposedTest[] }> {
  const { bench } = context;
  const attached = async (name: string, edits: FileEdit[]): Promise<string> =>
    attach(context, `${stem}-${name}.patch`, await patchOf(edits, bench.aside));
  const patch = parcel.edits.length > 0 ? await attached('tests', parcel.edits) : undefined;
  const fitted: Proposal[] = [];
  for (const proposal of apart) {
    await bench.show(combined([...written.edits, ...fitted.flatMap(({ edits }) => edits)]));
    fitted.push(refitFailing(bench.scratch.root, proposal) ?? proposal);
  }
  const failingPatch =
    apart.length > 0 ? await attached('failing', combined(fitted.flatMap(({ edits }) => edits))) : undefined;
  return { patch, failingPatch, failing: fitted.flatMap(({ tests }) => tests) };
}

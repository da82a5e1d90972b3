// One target's part of what the drain kept: as edits for the user's tree, and as patches for the run.
import type { Assignment } from '../assignment.ts';
import { productBugsIn, refitFailing } from '../heal/failing.ts';
import type { Gauge } from '../copy/measuring.ts';
import { type Edit, beyond, combined, refitted } from '../proposals/edits.ts';
import { patchOf } from '../proposals/patch.ts';
import { type Proposal, sameAs } from '../proposals/proposal.ts';
import { note } from '../context.ts';

/** Its edits start from what has been written so far. */
export interface Parcel extends Proposal {
  /** The target's failing tests that are part of it, by `--keep-failing`. */
  carries: Proposal[];
}

interface Step {
  /** The kept tests without and with this target's. */
  from: Proposal;
  to: Proposal;
  written: Edit[];
}

export async function parcelFor(gauge: Gauge, assignment: Assignment, { from, to, written }: Step): Promise<Parcel> {
  const { session, bench } = gauge;
  const tests = to.tests.filter((test) => !from.tests.some(sameAs(test)));
  const parcel: Parcel = { edits: beyond(from.edits, to.edits), tests, carries: [] };
  if (!session.request.keepFailing) return parcel;
  // Failing tests have landed among the kept ones, so the files are no longer those of `from`.
  await bench.show(written);
  parcel.edits = refitted(bench.scratch.root, parcel.edits) ?? parcel.edits;
  for (const failing of assignment.report.reason === 'mismatch_vanished' ? [] : assignment.failing) {
    await bench.show(combined([...written, ...parcel.edits]));
    const fitted = refitFailing(bench.scratch.root, failing);
    if (!fitted)
      note(session, `The failing tests for ${assignment.target.target} clash with others, and stay in the run.`);
    else {
      parcel.edits = combined([...parcel.edits, ...fitted.edits]);
      parcel.tests.push(...fitted.tests);
      parcel.carries.push(failing);
    }
  }
  return parcel;
}

/** Failing tests that did not land become a patch for the tree as the drain leaves it. */
export async function attachPatches(gauge: Gauge, parcels: [Assignment, Parcel][], written: Proposal): Promise<void> {
  const { session, bench } = gauge;
  for (const [index, [{ report, failing }, parcel]] of parcels.entries()) {
    const attach = async (name: string, edits: Edit[]): Promise<string> => {
      const file = `patches/${index + 1}-${name}.patch`;
      session.attachments[file] = await patchOf(edits, bench.aside);
      return file;
    };
    if (parcel.edits.length > 0) report.patch = await attach('tests', parcel.edits);
    const landed = report.outcome === 'landed' ? parcel.carries : [];
    const apart: Proposal[] = [];
    for (const proposal of failing.filter((each) => !landed.includes(each))) {
      await bench.show(combined([...written.edits, ...apart.flatMap(({ edits }) => edits)]));
      apart.push(refitFailing(bench.scratch.root, proposal) ?? proposal);
    }
    if (apart.length > 0) report.failing_patch = await attach('failing', combined(apart.flatMap(({ edits }) => edits)));
    const inTree = written.tests.filter(({ target }) => target === report.target);
    session.document.possible_product_bugs.push(...productBugsIn([...inTree, ...apart.flatMap(({ tests }) => tests)]));
  }
}

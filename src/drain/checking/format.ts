import { formatOnlyNewText } from '../proposals/lines.ts';
import { type Proposal, proposalOf } from '../proposals/proposal.ts';
import { toolsFor } from '../tools/find.ts';
import { type Inspection, record, rewrittenBy } from './inspection.ts';

/** The project's formatter shapes the new text. What was there before stays as it is, formatted or not. */
export async function format(inspection: Inspection, proposal: Proposal): Promise<Proposal> {
  const files = proposal.edits.map(({ path }) => path);
  let { edits } = proposal;
  for (const use of toolsFor(inspection.bench.scratch, files).filter(({ tool }) => tool.kind === 'format')) {
    const { texts, problem } = await rewrittenBy(inspection, use, edits);
    record(inspection, use, problem);
    edits = edits.map((edit) => {
      const formatted = texts.get(edit.path);
      if (formatted === undefined) return edit;
      return { ...edit, after: formatOnlyNewText(edit.before ?? '', edit.after ?? '', formatted) };
    });
  }
  return proposalOf(edits, proposal.tests);
}

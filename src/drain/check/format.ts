import { asRead, withText } from '../proposals/edits.ts';
import { formatOnlyNewText } from '../proposals/lines.ts';
import { type Proposal, proposalOf } from '../proposals/proposal.ts';
import { type Inspection, record, rewrittenBy } from './inspection.ts';
import { toolsFor } from './tools/find.ts';

/** The project's formatter shapes the new text. What was there before stays as it is, formatted or not. */
export async function format(context: Inspection, proposal: Proposal): Promise<Proposal> {
  const files = proposal.edits.map(({ path }) => path);
  let { edits } = proposal;
  for (const use of toolsFor(context.bench.scratch, files).filter(({ tool }) => tool.kind === 'format')) {
    const { texts, problem } = await rewrittenBy(context, use, edits);
    record(context, use, problem);
    edits = edits.map((edit) => {
      const formatted = texts.get(edit.path);
      if (formatted === undefined) return edit;
      const { before, after = '' } = asRead(edit);
      if (!before) return withText(edit, formatted);
      return withText(edit, formatOnlyNewText(evenly(before), evenly(after), evenly(formatted)));
    });
  }
  return proposalOf(edits, proposal.tests);
}

/** The file keeps its own line ends, so they must not make a line look changed. */
function evenly(text: string): string {
  return text.replaceAll('\r\n', '\n').replace(/[^\n]$/, '$&\n');
}

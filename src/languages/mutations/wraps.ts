import type { TextRange } from '../edits/term.ts';

/** Text around a range, or with `text` in its place. */
export interface Wrap {
  start: number;
  end: number;
  before: string;
  after: string;
  text?: string;
}

export const insertion = (index: number, before: string): Wrap => ({ start: index, end: index, before, after: '' });

/** Of wraps around one range, the earlier is the outer. With an edit, those inside it are left out. */
export function applyWraps(text: string, all: Wrap[], edit?: TextRange & { replacement: string }): string {
  const isLost = ({ start, end }: Wrap): boolean =>
    edit !== undefined &&
    start >= edit.start &&
    end <= edit.end &&
    (start === end ? start > edit.start && end < edit.end : end - start < edit.end - edit.start);
  const wraps: Wrap[] = [
    ...all.filter((wrap) => !isLost(wrap)),
    ...(edit ? [{ ...edit, text: edit.replacement, before: '', after: '' }] : []),
  ];
  // At one place: closings, innermost first; then insertions; then openings, outermost first.
  const events = wraps.flatMap((wrap, order) =>
    wrap.start === wrap.end
      ? [{ at: wrap.start, keys: [1, 0, order], put: wrap.before + (wrap.text ?? ''), skip: 0 }]
      : [
          {
            at: wrap.start,
            keys: [2, -wrap.end, order],
            put: wrap.before + (wrap.text ?? ''),
            skip: wrap.text === undefined ? 0 : wrap.end,
          },
          { at: wrap.end, keys: [0, -wrap.start, -order], put: wrap.after, skip: 0 },
        ],
  );
  events.sort(
    (one, other) =>
      one.at - other.at || (one.keys.map((key, index) => key - (other.keys[index] ?? 0)).find(Boolean) ?? 0),
  );
  let [result, from] = ['', 0];
  for (const event of events) {
    result += text.slice(from, Math.max(from, event.at)) + event.put;
    from = Math.max(from, event.at, event.skip);
  }
  return result + text.slice(from);
}

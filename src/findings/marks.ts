import { windowStart } from '../history/read-log.ts';
import { type Mark, findingId } from '../store/marks.ts';
import type { Context } from './metric.ts';

/** The marks by the id that their finding has today, after any renames. */
export function marksById<Kind extends Mark>(context: Context, marks: Kind[]): Map<string, Kind> {
  return new Map(marks.map((mark) => [findingId(followMark(context, mark)), mark]));
}

export function followMark({ config, snapshot }: Context, mark: Mark): Mark {
  const { history } = snapshot;
  const follow = (path: string): string => {
    const moved = history.pathAfterRenames(path, mark.head_time);
    if (snapshot.fileAt(moved) || !history.head) return moved;
    // A rename on a branch can be older than the mark, and merged after it.
    return history.pathAfterRenames(
      path,
      Math.min(mark.head_time, windowStart(history.head.time, config.git.since_days)),
    );
  };
  const file = follow(mark.file);
  if (mark.symbol === undefined || !mark.metric.startsWith('change_coupling')) return { ...mark, file };
  const partner = follow(mark.symbol);
  // Two coupled sources are named in alphabetical order.
  const swapped = mark.metric === 'change_coupling' && partner < file;
  return { ...mark, file: swapped ? partner : file, symbol: swapped ? file : partner };
}

// The findings that a team accepted in the Rust tool, as acceptances of ours. Its files are only read.
import * as v from 'valibot';
import { METRIC_NAMES } from '../config/schema.ts';
import type { Snapshot } from '../indexer/snapshot.ts';
import { type Acceptance, type Mark, findingId } from '../store/marks.ts';
import { HealError, messageOf } from '../system/errors.ts';
import { readTextIn } from '../system/files.ts';
import { compareText } from '../system/paths.ts';

export const RUST_ACCEPTED_FILE = '.heal/findings/accepted.json';

const entrySchema = v.object({
  metric: v.string(),
  file: v.string(),
  reason: v.optional(v.string(), ''),
  accepted_at: v.optional(v.string(), ''),
});
type Entry = v.InferOutput<typeof entrySchema>;
type Subject = Omit<Mark, 'head_time'>;

export interface RustAcceptances {
  /** Those that we do not hold yet. */
  fresh: Acceptance[];
  /** How many are of metrics that we do not have. */
  passedOver: number;
}

export async function readRustAcceptances(root: string, snapshot: Snapshot): Promise<RustAcceptances> {
  const known = new Set(snapshot.acceptances.map(findingId));
  const headTime = snapshot.history.head?.time ?? 0;
  const result: RustAcceptances = { fresh: [], passedOver: 0 };
  for (const [id, entry] of Object.entries(readEntries(root))) {
    const subject = await subjectOf(id, entry, snapshot);
    if (!subject) result.passedOver++;
    if (!subject || known.has(findingId(subject))) continue;
    known.add(findingId(subject));
    const acceptedAt = Math.floor(Date.parse(entry.accepted_at) / 1000) || headTime;
    const reason = entry.reason.trim() || 'Accepted without a reason';
    result.fresh.push({ ...subject, head_time: Math.min(acceptedAt, headTime), reason });
  }
  return result;
}

function readEntries(root: string): Record<string, Entry> {
  try {
    const text = readTextIn(root, RUST_ACCEPTED_FILE)?.trim() || '{}';
    return v.parse(v.record(v.string(), entrySchema), JSON.parse(text));
  } catch (error) {
    const hint = 'Fix it or restore it from git, then run `heal init` again.';
    throw new HealError('bad_config', `${RUST_ACCEPTED_FILE} is damaged: ${messageOf(error)}`, hint, { cause: error });
  }
}

/** Its ids read `metric:file:symbol:hash`, and the symbol of a pair is the second file. */
async function subjectOf(id: string, entry: Entry, snapshot: Snapshot): Promise<Subject | undefined> {
  const metric = entry.metric.replace(/\.(symmetric|cross_workspace)$/, '');
  if (!METRIC_NAMES.some((name) => name === metric)) return undefined;
  const file = entry.file.replaceAll('\\', '/');
  const symbol = id.slice(`${entry.metric}:${entry.file}:`.length).replace(/:[0-9a-f]{16}$/, '');
  if (metric === 'ccn') return { metric, file, symbol: await dottedSymbol(file, symbol, snapshot) };
  if (!metric.startsWith('change_coupling')) return { metric, file };
  const rank = (one: string): number => (snapshot.fileAt(one)?.role === 'source' ? 0 : 1);
  const pair = [file, symbol.replaceAll('\\', '/')].filter((one) => one !== '*');
  const [source = file, partner] = pair.sort((a, b) => rank(a) - rank(b) || compareText(a, b));
  return { metric, file: source, symbol: metric === 'change_coupling.drift' ? undefined : partner };
}

/** There a method goes by its bare name. Of several with that name, the most complex one was the finding. */
async function dottedSymbol(file: string, name: string, snapshot: Snapshot): Promise<string> {
  const functions = (await snapshot.outlineOf(file))?.functions ?? [];
  const namesakes = functions.filter(({ symbol }) => symbol.replace(/^.*\.|#\d+$/g, '') === name);
  return namesakes.sort((a, b) => b.ccn - a.ccn)[0]?.symbol ?? name;
}

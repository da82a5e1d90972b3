// commits × the file's total complexity: hard code that keeps changing.
import { commitCount } from '../../indexer/snapshot.ts';
import { counted } from '../../system/wording.ts';
import type { Context, Measurement, Metric } from '../metric.ts';

export const codeHotspot: Metric = {
  name: 'hotspot',
  title: 'Commits to complex code',
  family: 'code',
  measure,
  samples: measure,
  summary: ({ file }, { snapshot }) => `${counted(commitCount(snapshot, file), 'commit')} × complexity ${file.ccn}`,
  fixHint: 'Simplify the files with the highest score first.',
};

function measure({ snapshot }: Context): Measurement[] {
  return snapshot.files
    .map((file) => ({ file, value: file.ccn * commitCount(snapshot, file) }))
    .filter(({ file, value }) => value > 0 && file.aside === undefined);
}

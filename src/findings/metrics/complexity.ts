// The cyclomatic complexity of each source function, from the floor up.
import { ladderGrader } from '../ladder.ts';
import type { Metric } from '../metric.ts';

export const complexity: Metric = {
  name: 'ccn',
  title: 'A complex function',
  family: 'code',
  measure: ({ snapshot }) =>
    snapshot.files
      .filter(({ complexFunctions }) => complexFunctions.length > 0)
      .flatMap((file) =>
        file.complexFunctions.map(({ symbol, start, ccn }) => ({ file, value: ccn, line: start, symbol })),
      ),
  grader(context) {
    const grade = ladderGrader(context, 'ccn', { p50: 4, p75: 11, p90: 15, p95: 20 });
    return ({ file, value }) => grade(file, value);
  },
  async samples({ snapshot }) {
    const files = snapshot.files.filter(({ ccn }) => ccn > 0);
    const outlines = await snapshot.outlinesOf(files);
    return files.flatMap(
      (file, position) => outlines[position]?.functions.map(({ ccn }) => ({ file, value: ccn })) ?? [],
    );
  },
  summary: ({ symbol, value }) => `${symbol} has complexity ${value}`,
  fixHint: 'Split the function, or put its branches in a table. Test it first.',
};

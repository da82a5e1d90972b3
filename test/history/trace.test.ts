import { expect, it } from 'vitest';
import { readMessages } from '../../src/history/functions/fixes.ts';
import { traceRanges } from '../../src/history/functions/trace.ts';
import { gitReader } from '../../src/history/git-reader.ts';
import { readLog } from '../../src/history/read-log.ts';
import { randomSource } from '../support/random.ts';
import { Sandbox } from '../support/sandbox.ts';

/** Edits on two branches that are merged now and then, with a rename halfway. */
function tangledHistory(seed) {
  const { below } = randomSource(seed);
  let serial = 0;
  const fresh = (count) => Array.from({ length: count }, () => `line ${serial++}\n`);
  const sandbox = Sandbox.repository({ 'old name.txt': fresh(60).join('') });
  const file = () => (sandbox.exists('old name.txt') ? 'old name.txt' : 'new "name".txt');
  const edit = () => {
    const lines = sandbox.read(file()).split(/(?<=\n)/);
    for (let hunks = 1 + below(2); hunks > 0; hunks--) lines.splice(below(lines.length), below(3), ...fresh(below(4)));
    sandbox.commit({ [file()]: lines.join('') });
  };
  for (let round = 0; round < 4; round++) {
    sandbox.git('checkout', '-qB', 'side');
    edit();
    edit();
    sandbox.git('checkout', '-q', 'main');
    edit();
    sandbox.git('merge', '-q', '--no-ff', '-Xtheirs', '-m', 'Merge', 'side');
    if (round === 1) sandbox.git('mv', file(), 'new "name".txt');
    edit();
  }
  return { sandbox, path: file() };
}

it.each([1, 2, 3])('lists the commits that git log -L does (seed %i)', async (seed) => {
  const { sandbox, path } = tangledHistory(seed);
  const reader = gitReader(sandbox.root, { cutOffs: [], partial: false });
  const log = await readLog(reader, await reader.head(), { sinceDays: 90, renamesSince: Infinity, cutOffs: [] });
  const ranges = Array.from({ length: 12 }, (_, at) => ({ start: 1 + 4 * at, end: 1 + 4 * at + (at % 7) }));
  const [traced] = await traceRanges(sandbox.root, log, await reader.graph(log.head), [{ path, ranges }]);
  const merges = sandbox.git('rev-list', '--merges', 'HEAD');
  const listed = ranges.map(({ start, end }) =>
    sandbox
      .git('log', `-L${start},${end}:${path}`, '--format=%H', '-s')
      .match(/^\w{40}$/gm)
      .filter((sha) => !merges.includes(sha)),
  );
  expect(traced.map((commits) => commits.toSorted())).toEqual(listed.map((commits) => commits.toSorted()));
  expect(new Set(listed.flat()).size).toBeGreaterThan(8);
});

it('reads subjects and bodies', async () => {
  const sandbox = Sandbox.repository();
  const shas = [sandbox.commit({}, 'Keep the order\n\nFixes #3'), sandbox.commit({}, 'Sort')];
  expect([...(await readMessages(sandbox.root, shas)).values()]).toEqual([
    { subject: 'Keep the order', fix: true },
    { subject: 'Sort', fix: false },
  ]);
});

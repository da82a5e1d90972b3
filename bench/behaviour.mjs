// What `heal diff --behaviour` says of past commits. Each is applied to its parent without its tests, which would give
// the answer away. Usage: node bench/behaviour.mjs CHECKOUT COMMIT…
import path from 'node:path';
import { copyOf, heal, run } from './timing.mjs';

const [checkout, ...commits] = process.argv.slice(2);
const cwd = copyOf(path.resolve(checkout));
const git = (...args) => run('git', args, { cwd }).stdout.trim();
let differing = 0;
for (const commit of commits) {
  git('checkout', '--quiet', '--force', '--detach', `${commit}^`);
  git('restore', '--staged', '--worktree', `--source=${commit}`, '--', '.', ':!test', ':!tests');
  const { ms, stdout } = heal(['diff', 'HEAD', '--behaviour', '--json'], { cwd });
  const { behaviour_changes: changes, behaviour_searches: searches } = JSON.parse(stdout);
  const compared = searches.filter(({ inputs }) => inputs > 0).length;
  const subject = git('log', '-1', '--format=%s', commit);
  console.log(
    `${commit} ${subject} (${compared} of ${searches.length} functions compared, ${Math.round(ms / 1000)} s)`,
  );
  for (const { call, before, after } of changes) console.log(`    ${call}: ${before} → ${after}`);
  if (changes.length > 0) differing++;
}
console.log(`${differing} of ${commits.length} show a difference`);

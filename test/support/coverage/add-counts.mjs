// vitest's view of a file decides what there is to count, and the bundle's adds to whatever starts at the same place.
// Istanbul's own merge compares ends too, on which two compilers disagree, and would list such a branch twice.

const compare = (a, b) => a.line - b.line || a.column - b.column;
const holds = ({ start, end }, position) => compare(start, position) <= 0 && compare(position, end) < 0;
const inOrder = (places) => Object.entries(places).sort(([, a], [, b]) => compare(a.start, b.start));
const unmatched = (counts, places) => inOrder(places).filter(([id]) => !counts.has(id));
const startOf = ({ start }) => `${start.line}:${start.column}`;
const keyOfFunction = ({ loc }) => startOf(loc);
const keyOfBranch = ({ type, loc, locations }) => `${type} ${startOf(loc)} ${locations.length}`;

/** `coverage` and `counts` are both Istanbul's data for the file whose text is `text`. */
export function addCounts(coverage, counts, text) {
  const statements = matched(coverage.statementMap, counts.statementMap, counts.s, startOf);
  addOutermost(statements, coverage);
  addInlined(statements, coverage, text);
  addRewritten(statements, coverage, counts);
  for (const [id, count] of statements) coverage.s[id] += count;
  for (const [id, count] of matched(coverage.fnMap, counts.fnMap, counts.f, keyOfFunction)) coverage.f[id] += count;
  for (const [id, arms] of matched(coverage.branchMap, counts.branchMap, counts.b, keyOfBranch)) {
    coverage.b[id] = coverage.b[id].map((count, at) => count + Math.max(0, arms[at]));
  }
}

/** The bundle's counts, by the ids of our own places. */
function matched(ours, theirs, counts, keyOf) {
  const byKey = new Map(Object.entries(theirs).map(([id, place]) => [keyOf(place), counts[id]]));
  const pairs = Object.entries(ours).map(([id, place]) => [id, byKey.get(keyOf(place))]);
  return new Map(pairs.filter(([, count]) => count !== undefined));
}

/** A statement at the top of a module ran when its chunk loaded, even a constant that was folded into its uses. */
function addOutermost(counts, { statementMap, fnMap }) {
  const holders = [...Object.values(fnMap).map(({ loc }) => loc), ...Object.values(statementMap)];
  for (const [id, place] of unmatched(counts, statementMap)) {
    if (!holders.some((holder) => holder !== place && holds(holder, place.start))) counts.set(id, 1);
  }
}

/** A variable that is used once is folded into the next statement, and ran as often. */
function addInlined(counts, { statementMap }, text) {
  const lines = text.split('\n');
  const isInitialiser = ({ line, column }) => {
    const before = lines[line - 1].slice(0, column).trim() || lines[line - 2] || '';
    return /\b(const|let) .*=[\s(]*$/.test(before);
  };
  const ours = inOrder(statementMap);
  for (const [id, { start, end }] of unmatched(counts, statementMap).toReversed()) {
    const [next] = ours.find(([, other]) => compare(other.start, end) >= 0) ?? [];
    if (isInitialiser(start) && counts.has(next)) counts.set(id, counts.get(next));
  }
}

/** One that starts elsewhere in the bundle, as after a dropped `void`, ran if the first one inside it did. */
function addRewritten(counts, { statementMap }, bundle) {
  const theirs = inOrder(bundle.statementMap);
  for (const [id, place] of unmatched(counts, statementMap)) {
    const [inner] = theirs.find(([, { start }]) => holds(place, start)) ?? [];
    counts.set(id, bundle.s[inner] ?? 0);
  }
}

/** A file that a runner writes from what the code gave. */
const SNAPSHOT = /(^|\/)(__\w*snapshots__|snapshots|[^/]+-snapshots)\/|\.(snap|snapshot|ambr|golden|approved\.\w+)$/;
const GOLDEN = /golden|expected|(^|\/)(tests?|__tests__|specs?)\/.*\.json$/i;
const FIXTURE = /(^|\/)(_*fixtures?_*|test_?data)\//;
const DATA = /\.(jsonl?|json5|ya?ml|toml|ini|xml|[ct]sv|txt|md|html?|css|svg|png|jpe?g|gif|pdf|bin|out|std(out|err))$/i;

export function isInFixtures(path: string): boolean {
  return FIXTURE.test(path);
}

/** A snapshot, or a file whose name says that it holds expected output. */
export function holdsExpectedOutput(path: string): boolean {
  return SNAPSHOT.test(path) || GOLDEN.test(path);
}

/** For a path among the tests: whether tests read it as data, even if it is written in a programming language. */
export function isTestData(path: string): boolean {
  return SNAPSHOT.test(path) || FIXTURE.test(path) || DATA.test(path);
}

/** The parts of a snapshot file that each belong to one assertion. */
export function entriesOf(path: string, text: string): string[] {
  return path.endsWith('.snap') ? text.trim().split(/\n+(?=exports\[)/) : [text];
}

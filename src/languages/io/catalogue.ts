/** What a language's libraries call the ways out of a program. */
export interface IoCatalogue extends Partial<Record<IoKind, RegExp>> {
  /** Matches the callee of a call that only logs. */
  logs: RegExp;
  /** Modules whose `remove`, `write` or `rename` is about files, spelt as callees are. */
  fileModules: readonly string[];
  /** Objects whose `delete` or `drop` is about stored data, spelt as callees are. */
  stores?: readonly string[];
}

export type IoKind =
  // Matched against a callee in lower case, without underscores, and with `.` between its parts.
  | 'removesFiles'
  | 'writesFiles'
  | 'startsProgram'
  // Matched against a callee as it is written.
  | 'connects'
  // Matched against an import's specifier: the client of a database, cache or queue.
  | 'serviceClient'
  // Matched against any stretch of code.
  | 'namesAddress'
  /** Every file that `connects` holds one of these words, which spares most files the parser. */
  | 'mayConnect'
  | 'readsEnvironment'
  | 'usesService'
  | 'usesMachine'
  | 'servesPage';

/** What a name leads to, in the words that users are told. */
export type Destinations = [name: RegExp, destination: 'the file system' | 'other processes' | 'the network'][];

/** For `serviceClient`: one of these packages, or a module of it. */
export function packageNamed(names: string): RegExp {
  return new RegExp(`(^|[/.@])(${names})($|[/.:-])`);
}

import type { DrainResult } from '../drain/results.ts';
import { landedLines } from './tests-build.ts';

export const PACKET = 'packet.json';

/**
 * What `heal tests --tdd` leaves for whoever implements the code. The work is done when these tests pass unchanged.
 * @document packet
 */
export interface Packet {
  version: 1;
  /** HEAD when the drain began. Null before the first commit. */
  commit: string | null;
  symbols: PacketSymbol[];
}

interface PacketSymbol {
  file: string;
  symbol: string | null;
  signature: string;
  /** From the plan. A stub has its own comments instead. */
  contract: string | null;
  /** False when only the plan has it. */
  exists: boolean;
  runner: string;
  /** The folder that the runner starts in. */
  package: string;
  tests: { name: string; file: string; line?: number; failure?: string }[];
}

/** Undefined unless a red test has landed. */
export function packetOf(result: DrainResult): Packet | undefined {
  const landed = landedLines(result.targets);
  const symbols = result.targets.flatMap(({ target: { file, symbol }, suite, specification, tests: all }) => {
    const red = all.filter((test) => landed.has(test) && test.reason === 'red');
    const tests = red.map((test) => ({
      name: test.name,
      file: test.file,
      line: landed.get(test),
      failure: test.detail,
    }));
    if (!specification || !suite || tests.length === 0) return [];
    return { file, symbol, ...specification, runner: suite.runner, package: suite.folder, tests };
  });
  const commit = result.measured?.snapshot.history.head?.sha ?? null;
  return symbols.length > 0 ? { version: 1, commit, symbols } : undefined;
}

import type { Assignment } from '../assignment.ts';
import type { Session } from '../context.ts';

const PACKET = 'packet.json';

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

export function attachPacket({ attachments, document }: Session, chosen: Assignment[], commit: string | null): void {
  const symbols = chosen.flatMap(({ target: { file, symbol }, suite, specification, report }) => {
    const red = report.tests.filter(({ landed, reason }) => landed && reason === 'red');
    const tests = red.map((test) => ({ name: test.name, file: test.file, line: test.line, failure: test.detail }));
    if (!specification || tests.length === 0) return [];
    return { file, symbol, ...specification, runner: suite.runner, package: suite.folder, tests };
  });
  if (symbols.length === 0) return;
  const packet: Packet = { version: 1, commit, symbols };
  attachments[PACKET] = `${JSON.stringify(packet, null, 2)}\n`;
  document.packet = PACKET;
}

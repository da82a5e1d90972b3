import type { SyntaxNode } from '../../languages/parse.ts';
import type { Source } from './source.ts';

/** What a mutant could harm besides the data on a server and other processes, which no confinement protects. */
export interface Exposure {
  files: boolean;
  /** A program that it starts, such as `dropdb`. */
  programs: boolean;
}

export interface Caution {
  exposed: Exposure;
  /** When the suite may use a server on this machine. */
  server?: {
    names: string[];
    /** The code that picks its address, with all that is inside. */
    addresses: SyntaxNode[];
    /** The functions that run in the suite's set-up. One that they only define may still be free. */
    setUp: SyntaxNode[];
  };
}

export const UNCONFINED: Caution = { exposed: { files: true, programs: true } };

/** Why the node must stay as it is for a server's sake, if it must. */
export function withheldFor({ functionTypes }: Source, { server }: Caution, node: SyntaxNode): string | undefined {
  if (!server) return undefined;
  if (server.addresses.some((zone) => zone.contains(node))) return "may pick a server's address or database";
  const home = node.closest(functionTypes);
  return !home || server.setUp.includes(home) ? "runs in the suite's set-up or as a module loads" : undefined;
}

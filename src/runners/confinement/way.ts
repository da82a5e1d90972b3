import type { ProcessOptions } from '../../system/process.ts';

export type WayName = 'overlay' | 'landlock' | 'seatbelt' | 'none';

/** For a sentence: "The tests ran …". */
export const WAY_PHRASES: Record<WayName, string> = {
  overlay: "in an overlay at the project's own path",
  landlock: 'in a copy under Landlock',
  seatbelt: 'in a copy under Seatbelt',
  none: 'in a copy, unconfined',
};

/**
 * What a program is run for, which decides what it may do.
 * - `baseline`: the user's own tests or set-up, as they are. It has the network.
 * - `test`: anything with new tests. It reaches loopback and the configured services.
 * - `mutant`: the same, and what it writes outside the project is gone when it ends.
 * - `input`: the same for generated inputs, which run at the copy's own path.
 * - `generator`: the user's own program, with their rights. It only needs the dependencies beside the copy.
 */
export type Purpose = 'baseline' | 'test' | 'mutant' | 'input' | 'generator';

/** The folders of one scratch copy. All paths are absolute, but for the repository paths in `mounted`. */
export interface Layout {
  origin: string;
  /** The copy. */
  root: string;
  /** Shared between heal and the programs that it starts. */
  cache: string;
  /** heal's alone. */
  vault: string;
  /** The user's git objects. */
  objects: string;
  /** The ignored files and folders that are not copied. */
  mounted: Mounted[];
}

export interface Mounted {
  path: string;
  isFolder: boolean;
  forGenerator: boolean;
}

/** Where a confined program may connect to, besides loopback. */
export interface Reach {
  /** Addresses. */
  hosts: string[];
  /** Ports on loopback that lead on to other hosts: proxies, and the resolver. */
  closedPorts: number[];
  /** Patterns for the paths of Unix sockets. */
  sockets: string[];
}

export interface Launch {
  command: [program: string, ...args: string[]];
  options: ProcessOptions;
}

export interface LaunchPlace {
  layout: Layout;
  purpose: Purpose;
  reach: Reach;
  /** Empty, and removed when the program has ended. */
  folder: string;
  /** The launcher writes what it saw to this file. */
  log: string;
  /** With it, the log names the files that are read outside the project and its tools. These seem not to exist. */
  hidden?: string[] | undefined;
}

/** One of the operating system's means of confinement. */
export interface Way {
  name: WayName;
  /** Programs see the copy at the project's own path, and dependencies need no copying. */
  mounts: boolean;
  /** It tells when a program uses a server or a fixed port. */
  supervises: boolean;
  /** What an error says when a write was refused. */
  refusal?: RegExp;
  wrap(launch: Launch, place: LaunchPlace): Launch;
}

import type { Assertions } from '../writing/assertions.ts';
import type { Style } from '../writing/style.ts';
import type { Pen } from '../writing/values.ts';

/** How one test file is written. */
export interface Hand {
  style: Style;
  pen: Pen;
  assertions: Assertions;
  /** Whether the test file can name this class. */
  knows(name: string): boolean;
  hasDomMatchers(): boolean;
}

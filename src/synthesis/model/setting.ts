// What a test arranges around its calls, in any language.
import type { Shape } from './shapes.ts';
import type { Value } from './values.ts';

export interface Fixture {
  /**
   * `clock` stops the clock at `value`. `variable` sets a variable of the environment, or with no value takes it away.
   * `folder` is an empty temporary one, into which `path` values lead, and `file` puts a text in it.
   * `stub` stands in for a function at the I/O boundary: it answers with `value`, or with no value it fails.
   */
  kind: 'clock' | 'variable' | 'folder' | 'file' | 'stub';
  /** The variable or file, or else the function as the code names it. */
  name: string;
  value: Value;
}

/** A place where the target's file reaches for something that a fixture can give. */
export interface Need extends Omit<Fixture, 'value'> {
  line: number;
  answer?: Shape | undefined;
}

/** How a language's code shows a need. The pattern's first group, if it has one, is the name. */
export interface NeedRule {
  kind: Fixture['kind'];
  pattern: RegExp;
  /** For a stub. `data` is a record of the fields that the file's code reads. */
  answer?(data: Shape, text: string): Shape;
}

/** The message with which a stub fails. */
export const STUB_FAILURE = 'unavailable';

export const fixtureOf = (setting: Fixture[], kind: Fixture['kind']): Fixture | undefined =>
  setting.find((fixture) => fixture.kind === kind);

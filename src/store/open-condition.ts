// Apart from its record, since the page reads this type and has none of Node's.

/** A condition that was never shown to decide the outcome. */
export interface OpenCondition {
  line: number;
  /** Its source, on one line. */
  text: string;
  /** Offsets in the file's text. */
  start: number;
  end: number;
  /** The values with which it never decided its decision. */
  missing: boolean[];
}

export interface Column {
  alignRight?: boolean;
  /** Applied after padding, so that colour codes do not upset the widths. */
  paint?: (cell: string) => string;
}

/** One very long cell should not push every other row off the screen. */
const WIDEST_PADDING = 56;

/** Lines with their cells in aligned columns. The cells must already be printable. */
export function alignRows(rows: string[][], columns: Column[] = []): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach(
      (cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length <= WIDEST_PADDING ? cell.length : 0)),
    );
  }
  return rows.map((row) => {
    const cells = row.map((cell, at) => {
      const { alignRight, paint = String } = columns[at] ?? {};
      const padding = ' '.repeat(Math.max(0, (widths[at] ?? 0) - cell.length));
      return alignRight ? padding + paint(cell) : paint(cell) + padding;
    });
    return cells.join('  ').trimEnd();
  });
}

/** With a heading. `isNumber` picks the columns that are aligned right. */
export function headedRows(
  heading: string[],
  rows: string[][],
  isNumber: (column: number) => boolean,
  paint: (line: string) => string,
): string[] {
  const columns = heading.map((_, at) => ({ alignRight: isNumber(at) }));
  return alignRows([heading, ...rows], columns).map((line, at) => (at === 0 ? paint(line) : line));
}

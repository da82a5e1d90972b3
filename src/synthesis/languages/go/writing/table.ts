// One body for several cases: what differs between them becomes a column.
import { freeName, quoted, RESERVED } from '../source.ts';
import { braced } from './literals.ts';

const MAX_ROW = 100;
const ZEROS: Partial<Record<string, string>> = { string: '""', int: '0' };

export class Table {
  private readonly titles: string[];
  private readonly columns: { name: string; type: string; cells: (string | undefined)[] }[] = [];

  constructor(titles: string[]) {
    this.titles = titles;
  }

  get hasRows(): boolean {
    return this.titles.length > 1;
  }

  /** The source itself if all rows have the same. A row with none gets the zero value. */
  cell(name: string, type: string, cells: (string | undefined)[]): string {
    const [first = ZEROS[type] ?? 'nil'] = cells;
    return cells.every((each) => each === cells[0]) ? first : this.column(name, type, cells);
  }

  column(wanted: string, type: string, cells: (string | undefined)[]): string {
    const stem = RESERVED.has(wanted) || wanted === 'name' ? `${wanted}Arg` : wanted;
    const name = freeName(stem, (free) => this.columns.some((column) => column.name === free));
    this.columns.push({ name, type, cells });
    return `tt.${name}`;
  }

  /** `variable` holds the rows. */
  around(body: string[], variable: string): string[] {
    if (!this.hasRows) return body;
    const rows = this.titles.map((title, at) => [
      `name: ${quoted(title)}`,
      ...this.columns.flatMap(({ name, cells }) => (cells[at] && cells[at] !== 'nil' ? `${name}: ${cells[at]}` : [])),
    ]);
    const isShort = rows.every((row) => !braced(row, MAX_ROW).includes('\n'));
    return [
      `${variable} := []struct {`,
      'name string',
      ...this.columns.map(({ name, type }) => `${name} ${type}`),
      '}{',
      ...rows.map((row) => `${braced(row, isShort ? MAX_ROW : 0)},`),
      '}',
      `for _, tt := range ${variable} {`,
      `t.Run(tt.name, func(t *«testing».T) {`,
      ...body,
      '})',
      '}',
    ];
  }
}

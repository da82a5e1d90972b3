// What heal and its Java code say to each other: lines of fields between tabs, as the JDK has no JSON.
import fs from 'node:fs';
import path from 'node:path';
import { groupBy } from '../../system/collections.ts';
import { readTextOrEmpty } from '../../system/files.ts';

/** The first field says what kind of record it is. */
export type Fields = string[];

export class Answers {
  private readonly byKind: Map<string | undefined, Fields[]>;

  /** A program that was killed may have left half a line, which has no line break after it. */
  constructor(text: string) {
    const records = text
      .split('\n')
      .slice(0, -1)
      .map((line) => line.split('\t').map(decodeURIComponent));
    this.byKind = groupBy(records, ([kind]) => kind);
  }

  /** Without their kind. */
  all(kind: string): Fields[] {
    return (this.byKind.get(kind) ?? []).map((fields) => fields.slice(1));
  }

  values(kind: string): string[] {
    return this.all(kind).flat();
  }

  has(kind: string): boolean {
    return this.byKind.has(kind);
  }
}

export interface Exchange {
  /** Empty but for the orders. */
  folder: string;
  /** The file to name to the program. */
  orders: string;
  answers(): Answers;
}

/** For one start of one program. `ordersIn` gets the exchange's folder. */
export function openExchange(workFolder: string, ordersIn: (folder: string) => Fields[]): Exchange {
  const folder = fs.mkdtempSync(path.join(workFolder, 'jvm'));
  const [orders, answers] = [path.join(folder, 'orders'), path.join(folder, 'answers')];
  const lineOf = (fields: Fields): string =>
    `${fields.map((field) => field.replace(/[%\t\n\r]/g, encodeURIComponent)).join('\t')}\n`;
  fs.writeFileSync(orders, [['answers', answers], ...ordersIn(folder)].map(lineOf).join(''));
  return { folder, orders, answers: () => new Answers(readTextOrEmpty(answers)) };
}

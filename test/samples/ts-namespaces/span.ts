export namespace Span {
  export interface Ends { low: number; high: number }
  export const width = ({ low, high }: Ends): number => high - low;
}
export class Meter {}
export namespace Meter {
  export function toFeet(meters: number): number {
    return meters * 3;
  }
}

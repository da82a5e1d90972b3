import { snakeCase } from '../../../naming/identifiers.ts';
import { KEYWORD } from './source.ts';

const MAX_VARIABLE = 16;
const BUILTIN =
  /^(self|list|set|dict|str|len|type|range|tuple|int|float|bool|iter|next|repr|bytes|slice|object|copy|format|filter|map|input|id|sum|min|max)$/;

/** The variables of one test. */
export class Variables {
  private readonly used = new Set<string>();
  private readonly isTaken: (name: string) => boolean;

  constructor(isTaken: (name: string) => boolean) {
    this.isTaken = isTaken;
  }

  fresh(wanted: string): string {
    const options = [wanted, ...(this.used.has(wanted) ? [`other_${wanted}`] : []), 'subject', 'other'];
    const name = options.find((option) => this.isFree(option)) ?? `value_${this.used.size}`;
    this.used.add(name);
    return name;
  }

  /** `cart` for a Cart, and `multi_dict` for a FastOrderedMultiDict. */
  freshFor(type: string | undefined): string {
    if (type === undefined || type.includes(':')) return this.fresh('function');
    const words = snakeCase(type.replace(/.*\./, '')).split('_');
    const endings = words.map((_, at) => words.slice(at).join('_'));
    return this.fresh(endings.find(({ length }) => length <= MAX_VARIABLE) ?? 'subject');
  }

  private isFree(name: string): boolean {
    const isReserved = KEYWORD.test(name) || BUILTIN.test(name);
    return /^[a-z]\w+$/.test(name) && !isReserved && !this.used.has(name) && !this.isTaken(name);
  }
}

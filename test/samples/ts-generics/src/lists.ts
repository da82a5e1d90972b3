interface Parcel {
  grams: number;
  zone: 'home' | 'abroad';
  note: string;
}

export function partition<T>(items: readonly T[], test: (item: T) => boolean): [T[], T[]] {
  return [items.filter(test), items.filter((item) => !test(item))];
}

export function withDefaults(parcel: Partial<Omit<Parcel, 'note'>>): Pick<Parcel, 'grams' | 'zone'> {
  return { grams: parcel.grams ?? 100, zone: parcel.zone ?? 'home' };
}

export function rateFor(rates: Record<Parcel['zone'], number>, zone: keyof typeof rates): number {
  return rates[zone] * 2;
}

/** Takes at least one score. */
export const best = (scores: number[]): number => scores.reduce((a, b) => Math.max(a, b));

export const worst = (scores: number[]): number => scores.reduce((a, b) => Math.min(a, b));

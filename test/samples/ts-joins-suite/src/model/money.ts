export class Money {
  constructor(readonly cents: number) {}
}

export enum Zone {
  Home = 'home',
  Abroad = 'abroad',
}

export interface Parcel {
  grams: number;
  speed: 'standard' | 'express';
  insured?: Money;
}

import { Money, type Parcel, Zone } from './model/money';

export function postage(parcel: Parcel, zone: Zone): Money {
  if (typeof parcel.grams !== 'number') throw new TypeError('grams must be a number');
  let cents = zone === Zone.Abroad ? 900 : 400;
  if (parcel.speed === 'express') {
    cents *= 2;
  }
  if (parcel.insured) {
    cents += parcel.insured.cents / 10;
  }
  return new Money(cents);
}

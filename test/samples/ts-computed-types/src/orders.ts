import type * as T from './types';

const SIZES = ['small', 'large'] as const;
const blank = () => ({ points: 0, member: false });

export function shipping(order: T.Order): number {
  return order.express ? order.quantity * 3 : order.quantity;
}

export function bonus(account: ReturnType<typeof blank>): number {
  return account.member ? account.points + 10 : account.points;
}

export function boxes(size: (typeof SIZES)[number]): number {
  return SIZES.indexOf(size) + 1;
}

export function describeStore(store: T.Store, verbose: boolean): string {
  return verbose ? store.read() : 'store';
}

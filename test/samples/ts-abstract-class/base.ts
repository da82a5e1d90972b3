export abstract class Base {
  protected items: number[] = [];
  add(item: number): void {
    this.items.push(item * 2);
  }
  *[Symbol.iterator]() {
    yield* this.items;
  }
}

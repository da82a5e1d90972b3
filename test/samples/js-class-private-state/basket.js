export class SoldOut extends Error {}

export class Basket {
  #lines = new Map();
  #closed = false;

  add(sku, quantity = 1) {
    if (this.#closed) throw new SoldOut('the basket is closed');
    this.#lines.set(sku, (this.#lines.get(sku) ?? 0) + quantity);
  }

  close() {
    this.#closed = true;
  }

  get count() {
    let count = 0;
    for (const quantity of this.#lines.values()) count += quantity;
    return count;
  }

  shipping() {
    return this.#isBulky() ? 15 : 4;
  }

  #isBulky() {
    return this.#lines.size >= 2;
  }
}

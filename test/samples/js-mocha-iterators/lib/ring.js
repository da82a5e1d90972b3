'use strict';

class Ring {
    constructor(size = 2) {
        this._size = size;
        this._items = [];
    }

    push(item) {
        this._items.push(item);
        if (this._items.length > this._size) return this._items.shift();
        return undefined;
    }

    *[Symbol.iterator]() {
        yield* this._items;
    }
}

function* distinct(items) {
    const seen = new Set();
    for (const item of items) {
        if (seen.has(item)) continue;
        seen.add(item);
        yield item;
    }
}

module.exports = { Ring, distinct };

class OutOfStock extends Error {
  constructor(missing) {
    super(`${missing} missing`);
    this.name = 'OutOfStock';
  }
}

async function reserve(available, wanted) {
  if (wanted > available) throw new OutOfStock(wanted - available);
  return { reserved: wanted, left: available - wanted };
}

module.exports = { OutOfStock, reserve };

// A function's symbol is its dotted path in its file, such as `Cart.total`. A repeated one ends in `#2`.

/** Without its class, and without the number of a repeated name. */
export function ownName(symbol: string): string {
  return symbol.slice(symbol.lastIndexOf('.') + 1).replace(/#\d+$/, '');
}

/** The name that ends a symbol or a callee. Empty where it ends in something else. */
export function lastName(symbol: string): string {
  return /([\p{L}\d_$]*)(#\d+)?$/u.exec(symbol)?.[1] ?? '';
}

/** Outermost first, without their numbers. */
export function namesInSymbol(symbol: string): string[] {
  return symbol.replace(/#\d+/g, '').split('.');
}

/** The same for every way to join its words. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}

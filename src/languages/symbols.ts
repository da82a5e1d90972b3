// A function's symbol is its dotted path in its file, such as `Cart.total`. A repeated one ends in `#2`, and
// an overload in the types of its parameters: `Cart.add(Item,int)`.

const MARKS = /#\d+|(?<=[\p{L}\d_$])\([\p{L}\d_$,[\]]*\)/gu;

/** As its callers would write it: without numbers and parameters. */
export function plainSymbol(symbol: string): string {
  return symbol.replace(MARKS, '');
}

/** Without its class, and without the number of a repeated name. */
export function ownName(symbol: string): string {
  return plainSymbol(symbol.slice(symbol.lastIndexOf('.') + 1));
}

/** The name that ends a symbol or a callee. Empty where it ends in something else. */
export function lastName(symbol: string): string {
  return /[\p{L}\d_$]*$/u.exec(plainSymbol(symbol))?.[0] ?? '';
}

/** Outermost first, without their numbers. */
export function namesInSymbol(symbol: string): string[] {
  return plainSymbol(symbol).split('.');
}

/** The same for every way to join its words. */
export function plainName(name: string): string {
  return name.toLowerCase().replace(/[-_]/g, '');
}

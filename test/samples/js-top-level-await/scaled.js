const base = await Promise.resolve(2);
export const scaled = (amount) => amount * base;

export * from './postage';
export * from './model/money';

import fs from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';

/** @param {string} dir */
export function markDay(dir) {
  const day = new Date().toISOString().slice(0, 10);
  fs.writeFileSync(path.join(dir, 'today.txt'), day);
}

/** @param {string} root */
export async function ownerOf(root) {
  const { name } = JSON.parse(await readFile(path.join(root, 'owner.json'), 'utf8'));
  return name.toUpperCase();
}

export function logLevel() {
  return process.env.SHOP_MODE === 'debug' ? 'verbose' : 'quiet';
}

/** @param {string} sku */
export async function priceOf(sku) {
  const response = await fetch(`https://example.com/prices/${sku}`);
  if (!response.ok) throw new Error('no price');
  const body = await response.json();
  return body.cents / 100;
}

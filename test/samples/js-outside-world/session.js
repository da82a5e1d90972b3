import fs from 'node:fs';

export function load(file) {
  return fs.readFileSync(file, 'utf8').trim();
}

export function stamp(name) {
  return { name: name.toUpperCase(), at: Date.now() };
}

export function expiry(minutes) {
  if (typeof minutes !== 'number') throw new TypeError('minutes must be a number');
  if (minutes <= 0) throw new RangeError('minutes must be positive');
  return Date.now() + minutes * 60000;
}

export function roll(sides) {
  return Math.random() * sides;
}

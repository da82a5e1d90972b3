// The size of a repository's page, and how long it takes to draw and to answer in headless Chromium.
// Usage: node bench/report.mjs CHECKOUT
/* global document, requestAnimationFrame */
import { median } from 'simple-statistics';
import { launchChromium } from '../scripts/chromium.mjs';
import { heal } from './timing.mjs';

const { url, bytes, files } = JSON.parse(heal(['report', '--json'], { cwd: process.argv[2] }).stdout);
console.log(`${files} source files, ${(bytes / 1e6).toFixed(2)} MB`);

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 900 } });
  const devtools = await page.context().newCDPSession(page);
  // The main thread's own CPU time, which a busy machine does not inflate.
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async () => {
    await page.evaluate(() => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))));
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'TaskDuration').value;
  };
  const click = (selector) => page.evaluate((found) => document.querySelector(found).click(), selector);
  const steps = {
    'zoom in': () => click('.tile.open'),
    'zoom out': () => click('.trail button'),
    recolour: () => click('.choices [aria-pressed=false]'),
    search: () => page.keyboard.type('e'),
    'open a target': () => click('.pick'),
  };
  await page.goto(url);
  console.log(`load: ${Math.round(await spent())} ms`);
  const times = new Map(Object.keys(steps).map((name) => [name, []]));
  for (let round = 0; round < 5; round++) {
    await page.keyboard.press('/');
    for (const [name, step] of Object.entries(steps)) {
      const before = await spent();
      await step();
      times.get(name).push((await spent()) - before);
    }
  }
  for (const [name, taken] of times) console.log(`${name}: ${Math.round(median(taken))} ms`);
} finally {
  await browser.close();
}

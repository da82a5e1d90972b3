// Takes the picture of this repository's `heal report` that the README shows. Run `heal coverage` first.
// Usage: node scripts/screenshot.mjs [CHECKOUT], where the checkout is another clone that has been measured.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { launchChromium } from './chromium.mjs';

const root = path.resolve(import.meta.dirname, '..');
const picture = path.join(root, 'docs/report.png');
const command = [path.join(root, 'dist/heal.cjs'), 'report', '--json'];

const { url, coverage_observation: seen } = JSON.parse(
  execFileSync(process.execPath, command, { cwd: process.argv[2] ?? root, encoding: 'utf8' }),
);
if (seen.sources.length === 0) throw new Error('There is no coverage to show. Run: npm start -- coverage');

const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1280, height: 1000 }, colorScheme: 'light' });
  await page.goto(url);
  await page.locator('.tile').first().waitFor();
  const map = await page.locator('#map').boundingBox();
  await page.screenshot({ path: picture, clip: { x: 0, y: 0, width: 1280, height: map.y + map.height + 13 } });
} finally {
  await browser.close();
}

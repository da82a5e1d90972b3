// Starts the machine's own Chromium, headless: the one that CHROMIUM names, or else `chromium` on PATH.
import fs from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';

const onPath = (process.env.PATH ?? '').split(path.delimiter).map((folder) => path.join(folder, 'chromium'));

export const CHROMIUM = process.env.CHROMIUM ?? onPath.find((file) => fs.existsSync(file)) ?? 'chromium';

export function launchChromium() {
  return chromium.launch({ executablePath: CHROMIUM, args: ['--disable-gpu', '--disable-quic'] });
}

// Makes `npm start`, `npm test` and `npm install --global .` work in a fresh clone: installs what is missing, then builds.
import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Installing also builds, through the `prepare` script.
const isInstalled = existsSync('node_modules/rolldown');
const install = [
  'ci',
  '--include=dev',
  '--global=false',
  '--prefer-offline',
  '--no-audit',
  '--no-fund',
  '--loglevel=error',
];
if (!isInstalled) console.error('heal: installing and building, on first use only…');

// npm's own output must stay out of heal's stdout, and out of the name that `npm pack` prints.
execFileSync(process.execPath, [process.env.npm_execpath, ...(isInstalled ? ['run', '--silent', 'build'] : install)], {
  stdio: ['ignore', 'ignore', 'inherit'],
});
